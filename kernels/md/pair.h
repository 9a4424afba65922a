// The run's pair styles, with the coefficients for each pair of types.
#ifndef MD_PAIR_H
#define MD_PAIR_H

#include "md/neighbours.h"
#include "md/pair_input.h"
#include "md/pair_style.h"

#ifndef MD_TYPES
#define MD_TYPES 1
#define MD_PAIR_WIDTH 4
#define MD_PAIR_STYLE_COUNT 1
#endif

// For each style in turn, its squared cutoff and its coefficients. The styles' own tables follow
// the entries of all pairs of types.
typedef struct YOKE_ALIGNED(16) md_pair_entry {
  md_real columns[MD_PAIR_WIDTH];
} md_pair_entry;

// One type's row of the table. A short row stays in registers: choosing beats loading.
typedef struct md_pair_row {
  const md_pair_entry *table, *entries;
  md_pair_entry first, last;
} md_pair_row;

YOKE_FUNCTION md_pair_row md_pair_row_of(const md_pair_entry *table, const md_site *site) {
  const md_pair_entry *entries = table + (MD_TYPES > 1 ? (uint32_t)site->tag * MD_TYPES : 0);
  const md_pair_row row = {table, entries, entries[0], entries[MD_TYPES - 1]};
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
  md_real force, energy; // the force is over the distance; a kernel pays only for what it uses
} md_pair_term;

// A lone style is evaluated without a branch. Of several, a GPU skips those that no lane needs.
#define MD_ADD_STYLE(name, bit, column, table_at, shifts)                                          \
  {                                                                                                \
    const bool acts = (r2 < columns[column]) & counts & (bool)((styles >> (bit)) & 1);             \
    const md_real *table = (const md_real *)row->table + (table_at);                               \
    const md_pair_input pair = {r2, columns + (column) + 1, table};                                \
    const md_pair_input at_cutoff = {columns[column], pair.coefficients, table};                   \
    if (MD_PAIR_STYLE_COUNT == 1 || !YOKE_ON_GPU || acts) {                                        \
      const md_real push = name##_force(pair);                                                     \
      const md_real level = name##_energy(pair) - ((shifts) ? name##_energy(at_cutoff) : 0);       \
      force += acts ? push : 0;                                                                    \
      energy += acts ? level : 0;                                                                  \
    }                                                                                              \
  }

// Of the styles that have their bit in `styles`, and zero unless the pair `counts`.
YOKE_FUNCTION md_pair_term md_some_pairs_between(const md_site_frame *frame, const md_pair_row *row,
                                                 const md_site *site, const md_site *other,
                                                 uint32_t styles, bool counts) {
  md_real columns[MD_PAIR_WIDTH];
  md_pair_look_up(row, other, columns);
  const md_vector separation = md_separation(frame, site, other);
  const md_real r2 = md_length2(separation);
  md_real force = (md_real)-0.0, energy = (md_real)-0.0; // only to minus zero is an addition free
  (void)r2, (void)styles, (void)counts;
  MD_PAIR_STYLES(MD_ADD_STYLE)
  const md_pair_term term = {separation, force, energy};
  return term;
}

YOKE_FUNCTION md_pair_term md_pair_between(const md_site_frame *frame, const md_pair_row *row,
                                           const md_site *site, const md_site *other,
                                           bool is_padding) {
  return md_some_pairs_between(frame, row, site, other, ~0U, !is_padding);
}

#endif
