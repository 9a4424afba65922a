// Bonds, angles, dihedrals and impropers on the host, between runs.
#ifndef MD_MOLECULES_TERMS_H
#define MD_MOLECULES_TERMS_H

#include "molecules/pile.h"

enum { MD_MAX_TERM_TYPES = 1000000, MD_MAX_TERM_WORDS = 5 };
enum { MD_MAX_PER_ATOM = 1024 }; // terms of one kind, or partners

// The rank's terms of one kind, for as long as an md_host_atoms would hold.
typedef struct md_term_rows {
  int64_t *words;
  int64_t slots; // of all atoms; slot s is of the atom in row s / per_atom
  int per_atom, width;
} md_term_rows;

yoke_status md_terms_on_host(md_simulation *simulation, int kind, yoke_access access,
                             md_term_rows *rows);

// The type and then the ids.
static inline int64_t *md_term_at(const md_term_rows *rows, int64_t slot) {
  return rows->words + slot * rows->width;
}

// The first slot from `slot` on that is in use, or `slots`.
static inline int64_t md_term_from(const md_term_rows *rows, int64_t slot) {
  while (slot < rows->slots && !*md_term_at(rows, slot)) slot++;
  return slot;
}

#define MD_EACH_TERM(slot, rows)                                                                   \
  for (int64_t slot = md_term_from(rows, 0); (slot) < (rows)->slots;                               \
       (slot) = md_term_from(rows, (slot) + 1))

// New terms on their way to their atoms, from any rank.
static inline md_pile md_new_terms(md_simulation *simulation, int kind) {
  return md_pile_of(simulation, 1 + md_term_words(kind));
}

yoke_status md_new_terms_add(md_pile *terms, int kind, const int64_t *term);

// All that follow are collective.

// Piles up the directory's entry for each atom of each of the rank's terms, in their order.
yoke_status md_terms_look_up(const md_pile *directory, int kind, md_pile *entries);

// Uses the pile up. Call md_topology_renew after the last kind.
yoke_status md_terms_attach(md_pile *terms, int kind, const md_words *words);
// After terms were added, or dropped by zeroing their types: counts them and finds the partners.
yoke_status md_topology_renew(md_simulation *simulation, const md_words *words);

// Gives the largest of the `counts`, one for each atom, over all ranks; refuses one that is beyond
// MD_MAX_PER_ATOM. `what` is in the singular.
yoke_status md_most_per_atom(md_simulation *simulation, const md_words *words,
                             const int64_t *counts, const char *what, int *most);

#endif
