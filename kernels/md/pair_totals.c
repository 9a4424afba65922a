// Pair energy and virial, in a pass of their own: asking for them cannot change the trajectory.
#include "md/pair.h"
#include "md/totals.h"

YOKE_FUNCTION void add_atom(const md_site_frame *frame, const md_pair_entry *table,
                            const md_site *sites, int32_t atom, yoke_list_reader list,
                            double sums[MD_PAIR_SUMS]) {
  const md_site site = sites[atom];
  const md_pair_row row = md_pair_row_of(table, &site);
  md_real xx = 0, yy = 0, zz = 0, xy = 0, xz = 0, yz = 0, energy = 0;
  while (yoke_list_next(&list)) {
    md_site batch[YOKE_LIST_BATCH];
    md_load_batch(&list, sites, batch);
    YOKE_SUM_LOOP(xx, yy, zz, xy, xz, yz, energy)
    for (int k = 0; k < yoke_list_size(&list); k++) {
      const md_pair_term term =
          md_pair_between(frame, &row, &site, &batch[k], list.entries[k] == atom);
      const md_real x = term.separation.x, y = term.separation.y, z = term.separation.z;
      xx += term.force * x * x, yy += term.force * y * y, zz += term.force * z * z;
      xy += term.force * x * y, xz += term.force * x * z, yz += term.force * y * z;
      energy += term.energy;
    }
  }
  const md_real own[MD_PAIR_SUMS] = {xx, yy, zz, xy, xz, yz, energy};
  YOKE_UNROLL
  for (int c = 0; c < MD_PAIR_SUMS; c++) sums[c] += 0.5 * own[c]; // each pair is listed twice
}

YOKE_TEAM(sum_pairs, (int64_t, stretch), (int64_t, count), (md_site_frame, frame),
          (const md_pair_entry *, table), (const int32_t *, neighbours),
          (const int32_t *, neighbour_count), (const md_site *, sites), (double *, partials)) {
  double sums[MD_PAIR_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    add_atom(&frame, table, sites, (int32_t)i,
             md_neighbours(&frame, neighbours, neighbour_count, (int32_t)i), sums);
  }
  md_store_sums(sums, MD_PAIR_SUMS, partials + yoke_team(0) * MD_PAIR_SUMS);
}

YOKE_FLAT(share_pairs, (md_site_frame, frame), (const md_pair_entry *, table),
          (const int32_t *, neighbours), (const int32_t *, neighbour_count),
          (const md_site *, sites), (double *, shares)) {
  const int32_t i = (int32_t)yoke_item(0);
  double sums[MD_PAIR_SUMS] = {0};
  add_atom(&frame, table, sites, i, md_neighbours(&frame, neighbours, neighbour_count, i), sums);
  YOKE_UNROLL
  for (int c = 0; c < MD_PAIR_SUMS; c++) shares[(int64_t)i * MD_PAIR_SUMS + c] = sums[c];
}
