// The kernels of a three-body potential.
#include <yoke/kernel.h>

// Each defines add_terms.
#ifdef STILLINGER_WEBER
#include "md-manybody/sw.h"
#else
#include "md-manybody/tersoff.h"
#endif

#ifndef TYPES
#define TYPES 0 // all types are one element, and all pairs of them act
#endif

// Fixed point, as fine as the arithmetic before it. Double precision, in which overlapping atoms
// are minimised, has a second word for what is too large for the first.
enum { WORDS = MD_DOUBLE ? 2 : 1 };
#define UNITS_PER_ONE ((md_real)(MD_DOUBLE ? 0x1p44 : 0x1p32))
#define LARGE_UNIT ((md_real)0x1p12)
#define LARGEST_ADDEND ((md_real)(MD_DOUBLE ? 0x1p68 : 0x1p28))

typedef struct fixed {
  int64_t words[WORDS];
} fixed;

// Zero, with `fits` cleared, for a value that is too large or no number.
YOKE_FUNCTION fixed fixed_of(md_real value, bool *fits) {
  fixed x = {{0}};
  *fits &= yoke_abs(value) < LARGEST_ADDEND;
  if (!*fits) return x;
  const md_real large = MD_DOUBLE ? yoke_rint(value / LARGE_UNIT) : 0;
  x.words[WORDS - 1] = (int64_t)large;
  x.words[0] = (int64_t)yoke_rint((value - large * LARGE_UNIT) * UNITS_PER_ONE);
  return x;
}

YOKE_FUNCTION void add_fixed(fixed *sum, fixed x) {
  yoke_atomic_add_int64(&sum->words[0], x.words[0]);
  if (WORDS > 1 && x.words[WORDS - 1])
    yoke_atomic_add_int64(&sum->words[WORDS - 1], x.words[WORDS - 1]);
}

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
YOKE_FUNCTION bool deal_out(const cluster *atom, int32_t i, const int32_t *indices, fixed *sums) {
  fixed own[SUMS];
  bool fits = true;
  YOKE_UNROLL
  for (int c = 0; c < SUMS; c++) own[c] = fixed_of(atom->own.sums[c], &fits);
  for (int j = 0; j < atom->count; j++) {
    YOKE_UNROLL
    for (int c = 0; c < SUMS; c++) {
      const fixed x = fixed_of(atom->accounts[j].sums[c], &fits);
      add_fixed(sums + (int64_t)indices[j] * SUMS + c, x);
      for (int w = 0; w < WORDS && !SHARES; w++) own[c].words[w] -= x.words[w];
    }
  }
  YOKE_UNROLL
  for (int c = 0; c < SUMS; c++) add_fixed(sums + (int64_t)i * SUMS + c, own[c]);
  return fits;
}

YOKE_FLAT(scatter, (md_site_frame, frame), (const md_site *, sites), (const int32_t *, neighbours),
          (const int32_t *, neighbour_count), (double, cutoff), (const int32_t *, partners),
          (const md_real *, parameters), (fixed *, sums), (double *, results)) {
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

YOKE_FLAT(collect, (const fixed *, sums), (double *, results)) {
  const int64_t k = yoke_item(0), *words = sums[k].words;
  results[k] +=
      (double)words[0] / UNITS_PER_ONE + (WORDS > 1 ? (double)words[WORDS - 1] * LARGE_UNIT : 0);
}
