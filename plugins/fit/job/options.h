// The options that single fits and batches read alike: `model`, `y`, `sigma`, `objective`,
// `parameters` and `define`, with the functions that other plugins offer.
#ifndef FIT_JOB_OPTIONS_H
#define FIT_JOB_OPTIONS_H

#include "job/values.h"

// `a: 1` or `a: {start: 1, min: 0, max: 9, fixed: true, own: true}`. Any text may be left out.
typedef struct fit_parameter_option {
  const char *name, *origin;
  fit_text start, min, max;
  bool fixed, own;
} fit_parameter_option;

// The lists of names, definitions and functions end as a yoke_translation_spec wants them to.
typedef struct fit_options {
  fit_text model, y, sigma;
  bool poisson;
  int parameter_count;
  fit_parameter_option *parameters;
  const char **parameter_names;
  yoke_definition *definitions;
  const yoke_function **functions;
} fit_options;

// Collective. All that plugins offer, ending with NULL.
yoke_status fit_collect_functions(yoke_stage *stage, const yoke_function ***functions);

yoke_status fit_options_read(yoke_stage *stage, fit_options *options);

// Lays the `index`th entry of a map of parameters over what `parameter` holds.
yoke_status fit_parameter_option_read(yoke_stage *stage, const yoke_value *map, int index,
                                      fit_parameter_option *parameter);

#endif
