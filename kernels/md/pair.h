// The run's pair styles, with the coefficients for each pair of types.
#ifndef MD_PAIR_H
#define MD_PAIR_H

#include "md/neighbours.h"
#include "md/pair_input.h"
#include "md/pair_style.h"
#include "md/specials.h"

#ifndef MD_TYPES
#define MD_TYPES 1
#define MD_PAIR_WIDTH 4
#define MD_PAIR_STYLE_COUNT 1
#define MD_COULOMB_COUNT 0
#define MD_GATHERS_CHARGES 0
#define MD_CHARGE_COLUMN 0
#endif

#define MD_ALL_STYLES (~0U)

// For each style in turn, its squared cutoff and its coefficients; then the product of the charges,
// if types decide it, and the squared Coulomb cutoffs. The styles' own tables follow the entries of
// all pairs of types.
typedef struct YOKE_ALIGNED(16) md_pair_entry {
  md_real columns[MD_PAIR_WIDTH];
} md_pair_entry;

// A kernel's arguments that say how pairs interact.
typedef struct md_pair_data {
  const md_pair_entry *table;
  const md_real *charges; // with a halo, if MD_GATHERS_CHARGES
  const int32_t *specials;
  double g_ewald;
} md_pair_data;

// One atom's row of the table. A short row stays in registers: choosing beats loading.
typedef struct md_pair_row {
  const md_pair_entry *table, *entries;
  md_pair_entry first, last;
  const md_real *charges;
  md_real charge, g_ewald;
} md_pair_row;

YOKE_FUNCTION md_pair_row md_pair_row_of(const md_pair_data *data, const md_site *site,
                                         int32_t atom) {
  const md_pair_entry *table = data->table;
  const md_pair_entry *entries = table + (MD_TYPES > 1 ? (uint32_t)site->tag * MD_TYPES : 0);
  const md_pair_row row = {table,
                           entries,
                           entries[0],
                           entries[MD_TYPES - 1],
                           data->charges,
                           MD_GATHERS_CHARGES ? data->charges[atom] : 0,
                           (md_real)data->g_ewald};
  return row;
}

// Takes values: a choice between two members would become one between their addresses, and so
// force the row out of the registers.
YOKE_FUNCTION md_real md_choose(md_ticks type, md_real first, md_real last) {
  return MD_TYPES > 1 && type ? last : first;
}

YOKE_FUNCTION void md_pair_look_up(const md_pair_row *row, const md_site *other,
                                   md_real columns[MD_PAIR_WIDTH]) {
#if MD_TYPES == 1 || (MD_TYPES == 2 && MD_PAIR_WIDTH <= 8)
#define MD_LOOK_UP(c) md_choose(other->tag, row->first.columns[c], row->last.columns[c])
#elif YOKE_ON_GPU
  const md_pair_entry entry = row->entries[(uint32_t)other->tag]; // wide loads
#define MD_LOOK_UP(c) entry.columns[c]
#else
#define MD_LOOK_UP(c) row->entries[(int)other->tag].columns[c] // gathers, which vectorise
#endif
  YOKE_UNROLL
  for (int c = 0; c < MD_PAIR_WIDTH; c++) columns[c] = MD_LOOK_UP(c);
#undef MD_LOOK_UP
}

typedef struct md_pair_term {
  md_vector separation;
  md_real force;                  // over the distance
  md_real energy, coulomb_energy; // of the two kinds of part; a kernel pays only for what it uses
} md_pair_term;

// What counts of a pair.
typedef struct md_pair_choice {
  uint32_t styles; // a bit for each
  bool counts, is_special;
  md_real lj_factor, coulomb_factor; // of a special pair
} md_pair_choice;

// A lone style is evaluated without a branch. Of several, a GPU skips those that no lane needs.
#define MD_ACTS(bit, cutoff2)                                                                      \
  ((r2 < (cutoff2)) & choice.counts & (bool)((choice.styles >> (bit)) & 1))
#define MD_IS_EVALUATED(acts) (MD_PAIR_STYLE_COUNT == 1 || !YOKE_ON_GPU || (acts))

#define MD_ADD_STYLE(name, bit, column, table_at, shifts, cutoff2)                                 \
  {                                                                                                \
    const bool acts = MD_ACTS(bit, cutoff2) & (choice.lj_factor != 0);                             \
    const md_real *table = (const md_real *)row->table + (table_at);                               \
    const md_pair_input pair = {r2, columns + (column) + 1, table, row->g_ewald};                  \
    const md_pair_input at_cutoff = {cutoff2, pair.coefficients, table, row->g_ewald};             \
    if (MD_IS_EVALUATED(acts)) {                                                                   \
      const md_real push = name##_force(pair);                                                     \
      const md_real level = name##_energy(pair) - ((shifts) ? name##_energy(at_cutoff) : 0);       \
      force += acts ? choice.lj_factor * push : 0;                                                 \
      energy += acts ? choice.lj_factor * level : 0;                                               \
    }                                                                                              \
  }

// A long-range solver takes no notice of special pairs, so here they give back what it counts too
// much.
#define MD_ADD_COULOMB(name, bit, table_at, is_long_range, cutoff2)                                \
  {                                                                                                \
    const md_real factor = (is_long_range) ? 1 : choice.coulomb_factor;                            \
    const bool acts = MD_ACTS(bit, cutoff2) & (factor != 0);                                       \
    const md_pair_input pair = {r2, NULL, (const md_real *)row->table + (table_at), row->g_ewald}; \
    if (MD_IS_EVALUATED(acts)) {                                                                   \
      md_real push = factor * name##_force(pair), level = factor * name##_energy(pair);            \
      if ((is_long_range) && choice.is_special) {                                                  \
        push -= (1 - choice.coulomb_factor) * md_bare_force(r2);                                   \
        level -= (1 - choice.coulomb_factor) * md_bare_energy(r2);                                 \
      }                                                                                            \
      force = acts ? force + charges * push : force;                                               \
      coulomb_energy += acts ? charges * level : 0;                                                \
    }                                                                                              \
  }

// `other` is the site of the atom or ghost `j`.
YOKE_FUNCTION md_pair_term md_chosen_between(const md_site_frame *frame, const md_pair_row *row,
                                             const md_site *site, const md_site *other, int32_t j,
                                             md_pair_choice choice) {
  md_real columns[MD_PAIR_WIDTH];
  md_pair_look_up(row, other, columns);
  const md_vector separation = md_separation(frame, site, other);
  const md_real r2 = md_length2(separation);
  const md_real charges =
      MD_GATHERS_CHARGES ? row->charge * row->charges[j] : columns[MD_CHARGE_COLUMN];
  // Only to minus zero is an addition free.
  md_real force = (md_real)-0.0, energy = (md_real)-0.0, coulomb_energy = (md_real)-0.0;
  (void)r2, (void)charges, (void)choice;
  MD_PAIR_STYLES(MD_ADD_STYLE)
  MD_COULOMB_STYLES(MD_ADD_COULOMB)
  const md_pair_term term = {separation, force, energy, coulomb_energy};
  return term;
}

YOKE_FUNCTION md_pair_choice md_plain_choice(uint32_t styles, bool counts) {
  const md_pair_choice choice = {styles, counts, false, 1, 1};
  return choice;
}

YOKE_FUNCTION md_real md_of_level(int level, double first, double second, double third) {
  return level == 1 ? (md_real)first : level == 2 ? (md_real)second : (md_real)third;
}

YOKE_FUNCTION md_pair_choice md_special_choice(uint32_t styles, int level) {
  const md_pair_choice choice = {styles, true, true, md_of_level(level, MD_LJ_FACTORS),
                                 md_of_level(level, MD_COULOMB_FACTORS)};
  return choice;
}

// How many of an atom's special partners a kernel has to visit.
YOKE_FUNCTION int md_weighed_count(const md_site_frame *frame, const int32_t *specials,
                                   int32_t atom) {
  if (!MD_WEIGHS_SPECIALS || !frame->special_stride) return 0;
  return md_special_count(md_specials_of(frame, specials, atom));
}

YOKE_FUNCTION md_pair_term md_special_between(const md_site_frame *frame, const md_pair_row *row,
                                              const md_site *sites, const md_site *site,
                                              const int32_t *partners, int k, uint32_t styles) {
  const int32_t j = md_special_atom(partners, k);
  const md_site other = sites[j];
  return md_chosen_between(frame, row, site, &other, j,
                           md_special_choice(styles, md_special_level(partners, k)));
}

#endif
