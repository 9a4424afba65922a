// What a fit found, on stdout and in the output file.
#ifndef FIT_JOB_RESULTS_H
#define FIT_JOB_RESULTS_H

#include "job/points.h"

typedef struct fit_scan_result {
  double *values, *sums;
} fit_scan_result;

// Only a fit that went well has intervals and scans.
typedef struct fit_results {
  const fit_problem *problem;
  int64_t point_count;
  fit_result fit;
  bool is_unfitted;        // the objective was only evaluated
  fit_interval *intervals; // for each parameter, or NULL
  fit_scan_result *scans;  // for each request, or NULL
} fit_results;

const char *fit_results_outcome(const fit_results *results);
const char *fit_results_objective(const fit_results *results);
const char *fit_state_name(fit_state state);
const char *fit_crossing_name(fit_crossing crossing);

// Collective. Finds the intervals of the parameters that the problem marks.
yoke_status fit_results_profile(yoke_stage *stage, fit_minimiser *minimiser, fit_results *results);

// The table on stdout and the notices on stderr, from the first rank.
void fit_results_print(yoke_stage *stage, const fit_results *results);

// Fails, with a remedy, unless the fit went well.
yoke_status fit_results_judge(yoke_stage *stage, const fit_results *results);

// Collective.
yoke_status fit_results_store(yoke_stage *stage, const fit_results *results);

#endif
