// The steps of fit_problem_read, in their order.
#ifndef FIT_JOB_READER_H
#define FIT_JOB_READER_H

#include "job/problem.h"

typedef struct fit_reader {
  yoke_stage *stage;
  fit_problem *problem;
  const yoke_value *sets; // NULL in a fit without
  // Its `parameter_names` go on with those that only sets declare. Models count parameters in it.
  fit_options options;
} fit_reader;

// What a set's own map has under `key`, or NULL.
static inline const yoke_value *fit_set_option(const fit_reader *reader, int set, const char *key) {
  return reader->sets ? fit_value_find(yoke_value_item(reader->sets, set), key) : NULL;
}

yoke_status fit_read_set_names(fit_reader *reader);
yoke_status fit_read_parameter_names(fit_reader *reader);
yoke_status fit_read_sets(fit_reader *reader);
yoke_status fit_read_parameters(fit_reader *reader);
yoke_status fit_read_profiles(fit_reader *reader);
yoke_status fit_read_scans(fit_reader *reader);

#endif
