// Pair energy and virial, in a pass of their own: asking for them cannot change the trajectory.
#include "md/pair.h"
#include "md/totals.h"

enum { COLUMNS = MD_COULOMB_COUNT ? MD_CHARGED_SUMS : MD_PAIR_SUMS };

// A macro, since only plain variables can be those of a YOKE_SUM_LOOP.
#define ADD_TERM(term)                                                                             \
  do {                                                                                             \
    const md_real x = (term).separation.x, y = (term).separation.y, z = (term).separation.z;       \
    xx += (term).force * x * x, yy += (term).force * y * y, zz += (term).force * z * z;            \
    xy += (term).force * x * y, xz += (term).force * x * z, yz += (term).force * y * z;            \
    energy += (term).energy, coulomb += (term).coulomb_energy;                                     \
  } while (0)

YOKE_FUNCTION void add_atom(const md_site_frame *frame, const md_pair_data *data,
                            const md_site *sites, int32_t atom, yoke_list_reader list,
                            double sums[MD_CHARGED_SUMS]) {
  const md_site site = sites[atom];
  const md_pair_row row = md_pair_row_of(data, &site, atom);
  md_real xx = 0, yy = 0, zz = 0, xy = 0, xz = 0, yz = 0, energy = 0, coulomb = 0;
  while (yoke_list_next(&list)) {
    md_site batch[YOKE_LIST_BATCH];
    md_load_batch(&list, sites, batch);
    YOKE_SUM_LOOP(xx, yy, zz, xy, xz, yz, energy, coulomb)
    for (int k = 0; k < yoke_list_size(&list); k++) {
      const int32_t j = list.entries[k];
      const md_pair_term term = md_chosen_between(frame, &row, &site, &batch[k], j,
                                                  md_plain_choice(MD_ALL_STYLES, j != atom));
      ADD_TERM(term);
    }
  }
  for (int k = 0; k < md_weighed_count(frame, data->specials, atom); k++) {
    const md_pair_term term = md_special_between(
        frame, &row, sites, &site, md_specials_of(frame, data->specials, atom), k, MD_ALL_STYLES);
    ADD_TERM(term);
  }
  const md_real own[MD_CHARGED_SUMS] = {xx, yy, zz, xy, xz, yz, energy, coulomb};
  YOKE_UNROLL
  for (int c = 0; c < COLUMNS; c++) sums[c] += 0.5 * own[c]; // each pair is listed twice
}

YOKE_TEAM(sum_pairs, (int64_t, stretch), (int64_t, count), (md_site_frame, frame),
          (const md_pair_entry *, table), (const int32_t *, neighbours),
          (const int32_t *, neighbour_count), (const md_site *, sites), (const md_real *, charges),
          (const int32_t *, specials), (double, g_ewald), (double *, partials)) {
  const md_pair_data data = {table, charges, specials, g_ewald};
  double sums[MD_CHARGED_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    add_atom(&frame, &data, sites, (int32_t)i,
             md_neighbours(&frame, neighbours, neighbour_count, (int32_t)i), sums);
  }
  md_store_sums(sums, COLUMNS, partials + yoke_team(0) * COLUMNS);
}

YOKE_FLAT(share_pairs, (md_site_frame, frame), (const md_pair_entry *, table),
          (const int32_t *, neighbours), (const int32_t *, neighbour_count),
          (const md_site *, sites), (const md_real *, charges), (const int32_t *, specials),
          (double, g_ewald), (double *, shares)) {
  const md_pair_data data = {table, charges, specials, g_ewald};
  const int32_t i = (int32_t)yoke_item(0);
  double sums[MD_CHARGED_SUMS] = {0};
  add_atom(&frame, &data, sites, i, md_neighbours(&frame, neighbours, neighbour_count, i), sums);
  if (MD_COULOMB_COUNT) sums[MD_PAIR_ENERGY] += sums[MD_COULOMB_ENERGY];
  YOKE_UNROLL
  for (int c = 0; c < MD_PAIR_SUMS; c++) shares[(int64_t)i * MD_PAIR_SUMS + c] = sums[c];
}
