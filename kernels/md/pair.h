// The run's pair style, with the coefficients for each pair of types.
#ifndef MD_PAIR_H
#define MD_PAIR_H

#include "md/neighbours.h"
#include "md/pair_style.h"

#ifndef MD_TYPES
#define MD_TYPES 1
#endif
#ifndef MD_PAIR_WIDTH
#define MD_PAIR_WIDTH 4
#endif

typedef struct YOKE_ALIGNED(16) md_pair_entry {
  md_real cutoff2, coefficients[MD_PAIR_WIDTH - 1];
} md_pair_entry;

// One type's row of the table. A short row stays in registers: choosing beats loading.
typedef struct md_pair_row {
  const md_pair_entry *entries;
  md_pair_entry first, last;
} md_pair_row;

YOKE_FUNCTION md_pair_row md_pair_row_of(const md_pair_entry *table, const md_site *site) {
  const md_pair_entry *entries = table + (MD_TYPES > 1 ? (int)site->tag * MD_TYPES : 0);
  const md_pair_row row = {entries, entries[0], entries[MD_TYPES - 1]};
  return row;
}

// Takes values: a choice between two members would become one between their addresses, and so
// force the row out of the registers.
YOKE_FUNCTION md_real md_choose(md_ticks type, md_real first, md_real last) {
  return MD_TYPES > 1 && type ? last : first;
}

YOKE_FUNCTION void md_pair_look_up(const md_pair_row *row, const md_site *other, md_real *cutoff2,
                                   md_real coefficients[MD_PAIR_WIDTH - 1]) {
#if MD_TYPES <= 2
#define MD_LOOK_UP(member) md_choose(other->tag, row->first.member, row->last.member)
#elif YOKE_ON_GPU
  const md_pair_entry entry = row->entries[(int)other->tag]; // one wide load
#define MD_LOOK_UP(member) entry.member
#else
#define MD_LOOK_UP(member) row->entries[(int)other->tag].member // gathers, which vectorise
#endif
  *cutoff2 = MD_LOOK_UP(cutoff2);
  YOKE_UNROLL
  for (int c = 0; c < MD_PAIR_WIDTH - 1; c++) coefficients[c] = MD_LOOK_UP(coefficients[c]);
#undef MD_LOOK_UP
}

typedef struct md_pair_term {
  md_vector separation;
  md_real force, energy; // the force is over the distance; a kernel pays only for what it uses
} md_pair_term;

YOKE_FUNCTION md_pair_term md_pair_between(const md_site_frame *frame, const md_pair_row *row,
                                           const md_site *site, const md_site *other,
                                           bool is_padding) {
  md_real cutoff2, coefficients[MD_PAIR_WIDTH - 1];
  md_pair_look_up(row, other, &cutoff2, coefficients);
  const md_vector separation = md_separation(frame, site, other);
  const md_real r2 = md_length2(separation);
  const md_real force = md_pair_force(r2, coefficients), energy = md_pair_energy(r2, coefficients);
  const bool interacts = (r2 < cutoff2) & !is_padding;
  const md_pair_term term = {separation, interacts ? force : 0, interacts ? energy : 0};
  return term;
}

#endif
