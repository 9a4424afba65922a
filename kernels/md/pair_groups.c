// Some pair styles' force on one group from another, and their energy between the two.
#include "md/pair.h"
#include "md/totals.h"

YOKE_TEAM(sum_between, (int64_t, stretch), (int64_t, count), (md_site_frame, frame),
          (const md_pair_entry *, table), (const int32_t *, neighbours),
          (const int32_t *, neighbour_count), (const md_site *, sites), (const uint32_t *, groups),
          (uint32_t, styles), (uint32_t, group), (uint32_t, other), (double *, partials)) {
  double sums[MD_PAIR_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    const uint32_t own = groups[i];
    if (!(own & group)) continue;
    const md_site site = sites[i];
    const md_pair_row row = md_pair_row_of(table, &site);
    yoke_list_reader list = md_neighbours(&frame, neighbours, neighbour_count, (int32_t)i);
    while (yoke_list_next(&list))
      for (int k = 0; k < yoke_list_size(&list); k++) {
        const int32_t j = list.entries[k];
        if (j == i || !(groups[j] & other)) continue;
        const md_pair_term term =
            md_some_pairs_between(&frame, &row, &site, &sites[j], styles, true);
        const bool comes_twice = own & other && groups[j] & group;
        sums[0] += term.force * term.separation.x;
        sums[1] += term.force * term.separation.y;
        sums[2] += term.force * term.separation.z;
        sums[MD_PAIR_ENERGY] += comes_twice ? 0.5 * term.energy : term.energy;
      }
  }
  md_store_sums(sums, MD_PAIR_SUMS, partials + yoke_team(0) * MD_PAIR_SUMS);
}
