// Puts a fit's results into the text of its .msr file, in a form that musrfit reads too.
#ifndef MUSR_MSR_REWRITE_H
#define MUSR_MSR_REWRITE_H

#include "msr/input.h"

#include <time.h>

typedef struct musr_estimate {
  double value;
  double error;        // parabolic; where it is not positive and finite, the step stays
  double lower, upper; // the profile's errors: negative and positive
  bool has_profile;    // after MINOS
  bool fixed;
} musr_estimate;

// What was found for keys that a RUN block leaves out. Lists with a count of 0 are not written.
typedef struct musr_defaults {
  int t0_count;
  double *t0; // in the order of the key
  int good_bin_count, background_count;
  int64_t good_bins[4], background[4];
} musr_defaults;

typedef struct musr_outcome {
  const musr_estimate *estimates; // one for each parameter
  const musr_defaults *defaults;  // one for each run, from its musr_spectrum; or NULL
  const char *const *run_names;   // in place of each RUN line's name; NULL keeps one, or all
  bool converged;
  double objective;
  int64_t degrees_of_freedom;
  time_t time;
} musr_outcome;

// The new text, with a NUL after its `size` bytes, for the caller to free().
yoke_status musr_rewrite(yoke_stage *stage, const musr_input *input, const musr_outcome *outcome,
                         char **text, size_t *size);

#endif
