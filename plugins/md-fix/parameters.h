// The numbers in a fix's command for which a variable may stand.
#ifndef MD_FIX_PARAMETERS_H
#define MD_FIX_PARAMETERS_H

#include "fix.h"

enum { ONE_NUMBER = MD_CONSTANT | MD_SCALAR, ANY_NUMBERS = ONE_NUMBER | MD_PER_ATOM };

typedef struct parameter {
  md_value *variable; // NULL for a constant
  double constant;
  int form; // NOT_GIVEN, UNIFORM or, once it is prepared, FOR_EACH_ATOM
} parameter;

yoke_status take_parameter(md_instance *self, md_words *words, const char *what, int forms,
                           parameter *taken);
// With `takes_null`, the word NULL leaves a component NOT_GIVEN.
yoke_status take_force(md_instance *self, md_words *words, int forms, bool takes_null,
                       parameter components[3]);
yoke_status prepare_parameters(parameter *parameters, int count);
// Of one that is not FOR_EACH_ATOM. It is 0 if NOT_GIVEN.
yoke_status parameter_now(const parameter *given, double *number);
// Of any parameter, for a kernel that reads `*each` only if it is FOR_EACH_ATOM.
yoke_status parameter_for_atoms(md_instance *self, const parameter *given, double *uniform,
                                yoke_buffer **each);
// Of components that are not FOR_EACH_ATOM.
yoke_status vector_now(const parameter components[3], vector_field *vector);
yoke_status field_now(md_instance *self, const parameter components[3], vector_field *field,
                      yoke_buffer *each[3]);

// The word after `units`.
yoke_status take_units(md_words *words, bool *in_box_units);
double length_unit(md_instance *self, bool in_box_units, int axis);

#endif
