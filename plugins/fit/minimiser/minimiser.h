// Finds the minimum of an objective within bounds, and the parameters' errors.
// All functions but `destroy` are collective. They work in the region that the caller has open.
#ifndef FIT_MINIMISER_MINIMISER_H
#define FIT_MINIMISER_MINIMISER_H

#include "objective.h"

typedef struct fit_minimiser fit_minimiser;

enum { FIT_DEFAULT_MAX_ITERATIONS = 5000 };

typedef struct fit_settings {
  int max_iterations; // steps taken in one try; trials that fail do not count
  bool from_hessian;  // the covariance comes from the full Hessian, not the normal matrix
  bool scales_errors; // by the residual variance: the data came without sigma
} fit_settings;

// The first that applies, from the last, is reported.
typedef enum fit_outcome {
  FIT_CONVERGED,
  FIT_AT_BOUND,      // converged, with a parameter on a bound
  FIT_SINGULAR,      // the data do not determine some parameters
  FIT_NOT_CONVERGED, // out of iterations, stuck, run off to infinity, or at the domain's edge
  FIT_NOT_FINITE,    // the objective or its gradient, at the start values
  FIT_NOT_POSITIVE   // the full Hessian, where that was asked for: a saddle, not a minimum
} fit_outcome;

typedef enum fit_state {
  FIT_FREE,
  FIT_FIXED,
  FIT_AT_LOWER,
  FIT_AT_UPPER,
  FIT_UNDETERMINED
} fit_state;

// The arrays belong to the minimiser, and have an entry for every parameter.
// From FIT_NOT_CONVERGED on, the values are the last ones reached and have no errors (NaN).
typedef struct fit_result {
  fit_outcome outcome;
  double minimum;
  int64_t ndf; // points less parameters that are not fixed
  int iterations, evaluations;
  const double *values;
  const double *errors;     // parabolic; 0 if fixed, NaN if at a bound or undetermined
  const double *covariance; // its rows and columns likewise
  const fit_state *states;
} fit_result;

// `objective` and `parameters` are not copied.
yoke_status fit_minimiser_create(yoke_stage *stage, const fit_objective *objective,
                                 const fit_parameter *parameters, fit_settings settings,
                                 fit_minimiser **minimiser);
void fit_minimiser_destroy(fit_minimiser *minimiser);

// A fit that goes badly is an outcome, not an error.
yoke_status fit_minimise(fit_minimiser *minimiser, fit_result *result);

// After fit_minimise, whose result they leave as it is.

typedef enum fit_crossing {
  FIT_CROSSED,
  FIT_REACHED_BOUND,
  FIT_NOT_FOUND,
  FIT_LOWER_MINIMUM
} fit_crossing;

// How far a parameter can move down (negative) and up until the objective, minimised over the
// others, has risen by one standard error's worth. NaN unless it crossed or reached a bound.
typedef struct fit_interval {
  double lower, upper;
  fit_crossing lower_end, upper_end;
} fit_interval;

yoke_status fit_profile(fit_minimiser *minimiser, int parameter, fit_interval *interval);

// The objective at each of `count` values of a parameter, with the others minimised again or, if
// `slice`, held at their best values. NaN outside the bounds, and where that minimisation fails.
yoke_status fit_scan(fit_minimiser *minimiser, int parameter, bool slice, const double *values,
                     int count, double *sums);

#endif
