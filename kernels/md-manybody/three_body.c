// The kernels of a three-body potential.
#include "md/fixed.h"

// Each defines add_terms.
#ifdef STILLINGER_WEBER
#include "md-manybody/sw.h"
#else
#include "md-manybody/tersoff.h"
#endif

#ifndef TYPES
#define TYPES 0 // all types are one element, and all pairs of them act
#endif

// `partners` has, for each ordered pair of types, the second's element or NOT_ACTING, and then each
// type's own element. Returns false if the atom has too many bonds.
YOKE_FUNCTION bool find_bonds(const md_site_frame *frame, const md_site *sites, int32_t i,
                              yoke_list_reader list, md_real cutoff2, const int32_t *partners,
                              cluster *atom, int32_t *indices, int32_t *elements) {
  const md_site site = sites[i];
  atom->element = TYPES ? partners[TYPES * TYPES + (int)site.tag] : 0;
  while (yoke_list_next(&list)) {
    md_site batch[YOKE_LIST_BATCH];
    md_load_batch(&list, sites, batch);
    for (int k = 0; k < yoke_list_size(&list); k++) {
      const md_vector d = md_separation(frame, &batch[k], &site);
      const md_real r2 = md_length2(d);
      if (r2 >= cutoff2 || list.entries[k] == i) continue;
      const int32_t element = TYPES ? partners[(int)site.tag * TYPES + (int)batch[k].tag] : 0;
      if (element == NOT_ACTING) continue;
      if (atom->count == MOST_BONDS) return false;
      const md_real length = yoke_fast_sqrt(r2), inverse = yoke_fast_reciprocal(length);
      const bond found = {{d.x * inverse, d.y * inverse, d.z * inverse}, length};
      const account empty = {{0}};
      if (ELEMENTS > 1) elements[atom->count] = element;
      indices[atom->count] = list.entries[k];
      atom->accounts[atom->count] = empty;
      atom->bonds[atom->count++] = found;
    }
  }
  return true;
}

// The atom's own force is minus the very integers that its neighbours get, so momentum is exact.
// Returns false if a sum does not fit.
YOKE_FUNCTION bool deal_out(const cluster *atom, int32_t i, const int32_t *indices,
                            md_fixed *sums) {
  md_fixed own[SUMS];
  bool fits = true;
  YOKE_UNROLL
  for (int c = 0; c < SUMS; c++) own[c] = md_fixed_of(atom->own.sums[c], &fits);
  for (int j = 0; j < atom->count; j++) {
    YOKE_UNROLL
    for (int c = 0; c < SUMS; c++) {
      const md_fixed x = md_fixed_of(atom->accounts[j].sums[c], &fits);
      md_add_fixed(sums + (int64_t)indices[j] * SUMS + c, x);
      for (int w = 0; w < MD_FIXED_WORDS && !SHARES; w++) own[c].words[w] -= x.words[w];
    }
  }
  YOKE_UNROLL
  for (int c = 0; c < SUMS; c++) md_add_fixed(sums + (int64_t)i * SUMS + c, own[c]);
  return fits;
}

YOKE_FLAT(scatter, (md_site_frame, frame), (const md_site *, sites), (const int32_t *, neighbours),
          (const int32_t *, neighbour_count), (double, cutoff), (const int32_t *, partners),
          (const md_real *, parameters), (md_fixed *, sums), (double *, results)) {
  const int32_t i = (int32_t)yoke_item(0);
  bond bonds[MOST_BONDS];
  account accounts[MOST_BONDS];
  int32_t indices[MOST_BONDS], elements[ELEMENTS > 1 ? MOST_BONDS : 1];
  cluster atom = {bonds, accounts, elements, 0, 0, {{0}}};
  const bool whole =
      find_bonds(&frame, sites, i, md_neighbours(&frame, neighbours, neighbour_count, i),
                 (md_real)(cutoff * cutoff), partners, &atom, indices, elements);
  add_terms(&atom, parameters);
  if (!deal_out(&atom, i, indices, sums) || !whole) results[(int64_t)i * SUMS] = NAN;
}

YOKE_FLAT(collect, (const md_fixed *, sums), (double *, results)) {
  results[yoke_item(0)] += md_fixed_value(sums[yoke_item(0)]);
}
