// A many-body force: a pair_style with kernels of its own, which run over md's full lists.
//
// Its style's `create` takes the words of pair_style, perhaps before there are any types. Before
// each run it gets `assign` and then its style's `prepare`, which builds the programs and sets
// `reach` to the cutoff. All callbacks are collective. A rehearsal calls `take` and `assign` too.
#ifndef YOKE_MD_FORCE_H
#define YOKE_MD_FORCE_H

#include <yoke/md/atoms.h>

// The I and J of a pair_coeff. Types count from 1.
typedef struct md_type_ranges {
  int first[2], last[2];
} md_type_ranges;

// Tables of pairs of types hold i and j at (i - 1) * types + j - 1.
typedef struct md_force_form {
  size_t struct_size;
  // Only `pair_coeff * *` is allowed, and each replaces the one before.
  bool takes_all_types;

  // Takes the words of a pair_coeff that follow the types, and a hybrid's sub-style. It marks the
  // pairs with i <= j that it gives coefficients in `covers`, which starts clear: none of a type
  // whose element is NULL. md gives it an unlike pair too where it has both like pairs and no other
  // style has that pair.
  yoke_status (*take)(md_instance *self, md_words *words, const md_type_ranges *ranges,
                      bool *covers);
  // The pairs that it acts between, after a hybrid's choices and `neigh_modify exclude`. Atoms of
  // other pairs must be to it as if they were not in each other's lists. A type without any pair is
  // none of its business. The table is symmetric, and holds until the next pair_coeff or `assign`.
  yoke_status (*assign)(md_instance *self, const bool *acts);

  // Both add to a YOKE_DOUBLE buffer with a row for each of the rank's atoms. They get the atoms'
  // places and types from the sites, and must not call md_read_atoms or md_change_atoms.
  yoke_status (*add_forces)(md_instance *self, const md_list_arguments *lists, yoke_buffer *forces);
  // Rows of MD_POTENTIAL_COLUMNS: each atom's share of the virial and the energy. It comes only
  // when somebody asks, and after `add_forces` for the same sites, whose intermediate results it
  // may use.
  yoke_status (*add_shares)(md_instance *self, const md_list_arguments *lists, yoke_buffer *shares);
} md_force_form;

// As the command `mass` does. The mass must be positive.
MD_API void md_set_mass(md_instance *self, int type, double mass);

#endif
