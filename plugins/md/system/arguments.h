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

// Whether the next word is v_NAME.
bool md_variable_follows(const md_words *words);
// Collective. A number, or the value of the variable in v_NAME.
yoke_status md_take_number_or_variable(md_simulation *simulation, md_words *words, const char *what,
                                       double *value);

// The keyword `units` follows the numbers that it scales. The first two look ahead for it, and
// the third takes its value when its turn comes.
bool md_in_lattice_units(const md_words *words);
const double *md_unit_lengths(const md_system *system, const md_words *words);
yoke_status md_take_units(md_words *words);

#endif
