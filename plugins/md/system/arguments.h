// Kinds of argument that several of the system's commands take.
#ifndef MD_SYSTEM_ARGUMENTS_H
#define MD_SYSTEM_ARGUMENTS_H

#include "system/system.h"

yoke_status md_take_vector(md_words *words, const char *what, double vector[3]);
yoke_status md_take_positive(md_words *words, const char *what, double *value);
// From 0 to 1.
yoke_status md_take_fraction(md_words *words, double *fraction);
// x, y or z.
yoke_status md_take_axis(md_words *words, int *axis);
yoke_status md_take_type(const md_simulation *simulation, md_words *words, int32_t *type);

// A value that grows along an axis between two places, and is constant beyond them.
typedef struct md_slope {
  double values[2], places[2];
  int axis;
} md_slope;

// "LOW HIGH AXIS FROM TO". The values are in the unit of length along `direction`.
yoke_status md_take_slope(md_words *words, const char *what, const double unit[3], int direction,
                          md_slope *slope);
double md_slope_at(const md_slope *slope, const double position[3]);

// Whether the next word is v_NAME.
bool md_variable_follows(const md_words *words);

// A value for each of the rank's atoms.
typedef struct md_atom_values {
  double common;
  double *each; // for the caller to free; NULL where all have the common one, and in a rehearsal
} md_atom_values;

static inline double md_value_of_atom(const md_atom_values *values, int64_t row) {
  return values->each ? values->each[row] : values->common;
}

// Both are collective, and end the life of any md_host_atoms. The first takes a number, or v_NAME
// of the style equal or atom; the second the bare name of an atom-style variable.
yoke_status md_take_atom_values(md_simulation *simulation, md_words *words, const char *what,
                                md_atom_values *values);
yoke_status md_take_atom_variable(md_simulation *simulation, md_words *words,
                                  md_atom_values *values);

// The keyword `units` follows the numbers that it scales. The first two look ahead for it, and
// the third takes its value when its turn comes.
bool md_in_lattice_units(const md_words *words);
const double *md_unit_lengths(const md_system *system, const md_words *words);
yoke_status md_take_units(md_words *words);

#endif
