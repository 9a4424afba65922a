// A pair style: a function of distance that md compiles into its own force kernel.
// docs/md-forces.md has a whole example, and <md/pair_input.h> is the kernel's side.
#ifndef YOKE_MD_PAIR_H
#define YOKE_MD_PAIR_H

#include <yoke/md/style.h>

enum { MD_MAX_PAIR_PARAMETERS = 16, MD_MAX_PAIR_COEFFICIENTS = 64 };

// How an unlike pair that has no pair_coeff gets a parameter from the two like pairs.
typedef enum md_mixed_as {
  MD_NOT_MIXED,      // it does not: every pair needs its pair_coeff
  MD_MIXED_ENERGY,   // by `pair_modify mix`, with the next MD_MIXED_DISTANCE, or else the first
  MD_MIXED_DISTANCE, // by `pair_modify mix`, as cutoffs are
  MD_MIXED_GEOMETRIC,
  MD_MIXED_ARITHMETIC,
  MD_MIXED_OF_FIRST, // it is that of the first type's like pair
  MD_MIXED_OF_SECOND
} md_mixed_as;

typedef struct md_pair_parameter {
  const char *name;
  md_mixed_as mixed_as;
} md_pair_parameter;

// What pair_coeff, or mixing, gives one pair of types. It is md's own, and may grow at its end.
typedef struct md_pair_values {
  double cutoff;
  double parameters[MD_MAX_PAIR_PARAMETERS];
  double coulomb_cutoff;
} md_pair_values;

// Corrections for the pairs beyond the cutoff. Divided by the volume, they add to the energy and to
// each diagonal element of the virial.
typedef struct md_tail {
  double energy, virial;
} md_tail;

// The part of a pair style that acts between charges. Its two functions are for unit charges and a
// Coulomb constant of 1. Styles share these parts, so one takes nothing from pair_coeff.
typedef struct md_coulomb_form {
  size_t struct_size;
  const char *name, *source, *file; // as those of md_pair_form
  // A kspace_style supplies the rest of 1 / r, for special pairs too. md takes their excess off.
  bool is_long_range;
  // Otherwise pair_style's Coulomb cutoff holds for all pairs, and pair_coeff takes none.
  bool has_pair_cutoffs;
  // Numbers that all pairs share, as md_pair_form's `table`.
  const double *(*table)(const md_instance *self, int64_t *count);
} md_coulomb_form;

// A simple style needs only `name`, its source and `parameters`. All callbacks may be NULL.
typedef struct md_pair_form {
  size_t struct_size;
  const char *name;   // the source defines NAME_force and NAME_energy
  const char *source; // the text itself, or else...
  const char *file;   // ...one of the style's `sources`

  // pair_coeff takes these and then, optionally, a cutoff. The list ends with a NULL name.
  const md_pair_parameter *parameters;

  // What the kernel reads, from a pair whose cutoff is positive. Without `derive`, the parameters.
  int coefficient_count;
  void (*derive)(const md_instance *self, const md_pair_values *pair, double *coefficients);
  // For `pair_modify tail`, and one ordered pair of atoms.
  md_tail (*tail)(const md_instance *self, const md_pair_values *pair);
  bool refuses_tail;  // otherwise a style without `tail` gets a warning
  bool ignores_shift; // otherwise `pair_modify shift` makes md subtract the energy at the cutoff

  // pair_style takes a cutoff before the words of the style's `create`, unless this is set. Then
  // `take` must set the cutoffs.
  bool has_own_cutoffs;
  bool stays_out_of_data_files; // its parameters are not the words of a pair_coeff
  // Collective. Takes the words of a pair_coeff in md's place. `pair` starts with pair_style's
  // cutoff; what it ends with goes to all the pairs that the command names.
  yoke_status (*take)(md_instance *self, md_words *words, md_pair_values *pair);
  // Numbers that all pairs share, in the style's own memory. Asked for before each run.
  const double *(*table)(const md_instance *self, int64_t *count);
  // For a style whose words decide its form: the one to use after `create`, for as long as `self`.
  const struct md_pair_form *(*specialise)(const md_instance *self);

  // With this, pair_style takes a Coulomb cutoff after the other, which is its default. A style
  // that is nothing but this part has no `name` and one cutoff.
  const md_coulomb_form *coulomb;
  bool mixes_arithmetically; // until `pair_modify mix` says otherwise
  // For a style with `has_own_cutoffs` and a Coulomb part: the two, once `create` has taken them.
  void (*cutoffs)(const md_instance *self, double *cutoff, double *coulomb_cutoff);
} md_pair_form;

// For a long-range solver's `prepare`. The first refuses unless the pair style has a long-range
// part. The second takes effect with the next forces, and must come before each run.
MD_API yoke_status md_long_range_cutoff(md_instance *self, double *cutoff);
MD_API void md_set_g_ewald(md_instance *self, double g_ewald);

// For `prepare`. A parameter of pair_coeff, given or mixed, of types i and j at
// (i - 1) * types + j - 1, and 0 where they have none. It refuses if no sub-style has that name.
// The CHARMM styles have "epsilon14" and "sigma14".
MD_API yoke_status md_read_pair_parameter(md_instance *self, const char *name, double *values);

// For computes. A bit for the sub-style of a hybrid with this name and number, which may be 0 where
// it has no namesake; all bits for the name of the pair style itself. Look it up in `prepare`.
MD_API yoke_status md_find_pair_style(md_instance *self, const char *name, int number,
                                      uint32_t *terms);
// Collective. Their energy at the latest forces, without tail corrections, and the part of it that
// is between charges.
MD_API yoke_status md_pair_energy(md_instance *self, uint32_t terms, double *energy,
                                  double *coulomb);

// The pairs to count: all, or only those whose molecule ids differ, or agree.
typedef enum md_molecule_rule {
  MD_ANY_MOLECULES,
  MD_ACROSS_MOLECULES,
  MD_WITHIN_MOLECULES
} md_molecule_rule;

// Collective. The pair force on `group` from `other`, then the energy of the pairs with an atom in
// each. It refuses many-body forces, and in a rehearsal does no more.
enum { MD_BETWEEN_ENERGY = 3, MD_BETWEEN_COLUMNS };
MD_API yoke_status md_sum_between(md_instance *self, uint32_t group, uint32_t other,
                                  md_molecule_rule rule, double sums[MD_BETWEEN_COLUMNS]);

#endif
