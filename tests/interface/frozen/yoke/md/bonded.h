// Bonds, angles, dihedrals and impropers on the device, and the form of a style for them.
// <yoke/md/topology.h> has the kinds; <md/bonded_input.h> is a style's kernel side.
#ifndef YOKE_MD_BONDED_H
#define YOKE_MD_BONDED_H

#include <yoke/md/atoms.h>

// The terms that this rank's atoms keep, in the order of the atoms. md makes them anew at each
// rebuild, before MD_AFTER_REBUILD. It is md's own, and may grow at its end.
typedef struct md_resolved_terms {
  int64_t count;
  // Rows of md_term_words YOKE_INT32: the type, from 1, and then the atoms' indices, which go on
  // into the ghosts. Each is the image nearest to the keeper. The forces skip a term whose type is
  // not positive; 0 marks one that has lost an atom, and whose indices mean nothing.
  yoke_buffer *rows;
  yoke_buffer *starts; // YOKE_INT32: atom i keeps the rows from starts[i] to before starts[i + 1]
} md_resolved_terms;

// Both buffers exist, if empty, in any system. The conditions are those of md_read_lists.
MD_API yoke_status md_read_terms(md_instance *self, int kind, const md_resolved_terms **terms);
// Collective. The same for a constraint, which negates the types of the terms that it holds at each
// MD_AFTER_REBUILD. A kind without any term left then costs nothing in a step.
MD_API yoke_status md_change_terms(md_instance *self, int kind, const md_resolved_terms **terms);

// `ids` has a row of YOKE_INT64 for each atom. `indices`, of YOKE_INT32 and as wide, is resized and
// gets each id's image nearest to that atom, or -1 for an id of 0 and for an atom that is out of
// reach. They hold until the next rebuild. Only for a system with bonds or other terms.
MD_API yoke_status md_resolve_ids(md_instance *self, yoke_buffer *ids, yoke_buffer *indices);

enum { MD_MAX_BONDED_PARAMETERS = 8, MD_MAX_BONDED_COEFFICIENTS = 16 };

typedef enum md_bonded_word {
  MD_NUMERIC,
  MD_DEGREES, // `derive` and the kernel get radians
  MD_WHOLE_NUMBER,
  MD_WHOLE_DEGREES
} md_bonded_word;

typedef struct md_bonded_parameter {
  const char *name;
  md_bonded_word word;
} md_bonded_parameter;

// A simple style needs only `name`, `file` and `parameters`. All callbacks may be NULL.
typedef struct md_bonded_form {
  size_t struct_size;
  const char *name; // of its kernel function; NULL for a style without forces
  const char *file; // the one of the style's `sources` that defines it

  // The words of bond_coeff and its like. The list ends with a NULL name.
  const md_bonded_parameter *parameters;
  // Refuses what makes no sense, and may take further words. `parameters` are as the user gave
  // them.
  yoke_status (*check)(md_instance *self, md_words *words, double *parameters);
  bool takes_own_words; // md takes none, and `check` sets the parameters, which start as zeros
  // What the kernel reads. Without `derive`, the parameters.
  int coefficient_count;
  void (*derive)(const double *parameters, double *coefficients);

  // The parameter, counted from 1, that is the length or the angle at rest; 0 for none.
  int rest_parameter;
  // For a function that sets `strain`: what is wrong with such a term, as in "is overstretched".
  const char *complaint;
  // For a dihedral with a pair term between its end atoms: the parameter, counted from 1, that
  // weights it. The pair style must have the parameters "epsilon14" and "sigma14".
  int pair_weight_parameter;
} md_bonded_form;

// For `prepare`. The length of a type of bond, or the angle in radians, as its style has it at
// rest.
MD_API yoke_status md_rest_shape(md_instance *self, int kind, int type, double *value);

#endif
