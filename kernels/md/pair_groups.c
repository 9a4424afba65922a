// Some pair styles' force on one group from another, and their energy between the two.
#include "md/pair.h"
#include "md/totals.h"

YOKE_FUNCTION void add_term(md_pair_term term, bool comes_twice, double sums[MD_CHARGED_SUMS]) {
  const double share = comes_twice ? 0.5 : 1;
  sums[0] += term.force * term.separation.x;
  sums[1] += term.force * term.separation.y;
  sums[2] += term.force * term.separation.z;
  sums[MD_PAIR_ENERGY] += share * term.energy;
  sums[MD_COULOMB_ENERGY] += share * term.coulomb_energy;
}

YOKE_FUNCTION bool is_wanted(const md_pair_selection *wanted, const uint32_t *groups,
                             const int64_t *molecules, int64_t i, int32_t j) {
  if (j == i || !(groups[j] & wanted->other)) return false;
  if (!wanted->skips_within && !wanted->skips_across) return true;
  return molecules[i] == molecules[j] ? !wanted->skips_within : !wanted->skips_across;
}

YOKE_TEAM(sum_between, (int64_t, stretch), (int64_t, count), (md_site_frame, frame),
          (const md_pair_entry *, table), (const int32_t *, neighbours),
          (const int32_t *, neighbour_count), (const md_site *, sites), (const md_real *, charges),
          (const int32_t *, specials), (double, g_ewald), (const uint32_t *, groups),
          (const int64_t *, molecules), (md_pair_selection, wanted), (double *, partials)) {
  const md_pair_data data = {table, charges, specials, g_ewald};
  const uint32_t styles = wanted.styles, group = wanted.group, other = wanted.other;
  double sums[MD_CHARGED_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    const uint32_t own = groups[i];
    if (!(own & group)) continue;
    const md_site site = sites[i];
    const md_pair_row row = md_pair_row_of(&data, &site, (int32_t)i);
    yoke_list_reader list = md_neighbours(&frame, neighbours, neighbour_count, (int32_t)i);
    while (yoke_list_next(&list))
      for (int k = 0; k < yoke_list_size(&list); k++) {
        const int32_t j = list.entries[k];
        if (!is_wanted(&wanted, groups, molecules, i, j)) continue;
        add_term(
            md_chosen_between(&frame, &row, &site, &sites[j], j, md_plain_choice(styles, true)),
            own & other && groups[j] & group, sums);
      }
    for (int k = 0; k < md_weighed_count(&frame, specials, (int32_t)i); k++) {
      const int32_t *partners = md_specials_of(&frame, specials, i);
      const int32_t j = md_special_atom(partners, k);
      if (is_wanted(&wanted, groups, molecules, i, j))
        add_term(md_special_between(&frame, &row, sites, &site, partners, k, styles),
                 own & other && groups[j] & group, sums);
    }
  }
  md_store_sums(sums, MD_CHARGED_SUMS, partials + yoke_team(0) * MD_CHARGED_SUMS);
}
