// Charges, molecules and the terms that join atoms: what the system has, and how atoms carry it.
#ifndef YOKE_MD_TOPOLOGY_H
#define YOKE_MD_TOPOLOGY_H

#include <stdbool.h>
#include <stdint.h>

typedef enum md_term_kind {
  MD_BOND,
  MD_ANGLE,
  MD_DIHEDRAL,
  MD_IMPROPER,
  MD_TERM_KINDS
} md_term_kind;

// "bond", "angle", "dihedral" or "improper".
static inline const char *md_term_name(int kind) {
  if (kind == MD_BOND) return "bond";
  if (kind == MD_ANGLE) return "angle";
  return kind == MD_DIHEDRAL ? "dihedral" : "improper";
}

static inline int md_term_atoms(int kind) { return kind == MD_IMPROPER ? 4 : kind + 2; }

// A term is stored once, with the atom at this place among its own.
static inline int md_term_keeper(int kind) { return kind == MD_BOND ? 0 : 1; }

// An atom's row of terms has `per_atom` slots of this many YOKE_INT64: the type, from 1, and then
// the ids of all the term's atoms. Slots in use come first; the others are zero.
static inline int md_term_words(int kind) { return 1 + md_term_atoms(kind); }

// An atom's row of partners has `partners_per_atom` YOKE_INT64, each id * 4 + level, in the order
// of level and id, and then zeros. The levels 1, 2 and 3 are 1-2, 1-3 and 1-4 partners, by the
// shortest way along bonds. Level 1 is always there; a deeper one only if a factor of that level
// or a still deeper one differs from 1.
enum { MD_LEVELS = 3, MD_LEVEL_BITS = 2, MD_LEVEL_MASK = 3 };

typedef struct md_term_set {
  bool allowed; // by the atom style
  int types;
  int per_atom;  // 0 while no atom has such a term, and so in a rehearsal
  int64_t count; // on all ranks; a rehearsal only knows whether there may be any
} md_term_set;

// md's own; it may grow at its end. Commands between runs change it, and replace the buffers.
typedef struct md_topology {
  const char *atom_style;
  bool has_charges, has_molecules;
  md_term_set terms[MD_TERM_KINDS];
  int partners_per_atom; // 0 while there are no bonds, and so in a rehearsal
  // From special_bonds, by level. Those of level 0, any other pair, are 1.
  double lj_factors[1 + MD_LEVELS], coulomb_factors[1 + MD_LEVELS];
  bool needs_angle, needs_dihedral; // for the ends of one to be 1-3 or 1-4 partners
  double dielectric;                // divides md_units' `coulomb`
} md_topology;

#endif
