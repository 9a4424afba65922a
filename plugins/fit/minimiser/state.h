// What the minimiser's files share.
//
// Every rank runs the same code on the same bits, and uses only arithmetic that IEEE 754 rounds
// exactly (no exp, log or pow). So all take the same decisions without a message.
#ifndef FIT_MINIMISER_STATE_H
#define FIT_MINIMISER_STATE_H

#include "minimiser/dense.h"
#include "minimiser/minimiser.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct fit_point {
  double *values, *gradient, *normal; // as the objective gives them
  double sum;
  bool finite; // the sum, and the derivatives by the parameters that may move
} fit_point;

// What the sum does around a parameter whose slope has vanished.
typedef enum fit_terrain {
  FIT_SLOPED, // the usual case: it has not
  FIT_HOLLOW, // rises on both sides, or up from a bound
  FIT_LEVEL,  // does not change
  FIT_SHELF   // rises on one side, and is level all the way to infinity on the other
} fit_terrain;

// The quadratic that stands in for the sum near the current point; see model.c.
typedef struct fit_model {
  int64_t size;
  int *moving;        // the parameter behind each of its `size` unknowns
  double *scale;      // by parameter: the longest that its column of the Jacobian has been
  double *correction; // by parameter: an estimate of half the Hessian less the normal matrix
  bool corrected;     // the quadratic includes that
  bool has_correction;
  double *factor;  // of the scaled and damped matrix
  double *step;    // by unknown, and scaled
  double length;   // of the step
  double damping;  // that gave the step
  double *scratch; // a vector
} fit_model;

struct fit_minimiser {
  yoke_stage *stage;
  const fit_objective *objective;
  const fit_parameter *parameters;
  fit_settings settings;
  int64_t count;

  // The search under way.
  fit_point here, trial;
  int pinned; // the parameter that a profile or scan holds, or -1
  int iterations, max_iterations, evaluations;
  fit_terrain *terrain;
  double *reach; // in a hollow: how far away the sum has risen measurably
  double *shift; // from `here` to `trial`
  fit_model model;
  fit_tiles tiles;

  fit_result result;
  double rise; // of the sum at one standard error; NaN if unknown
  double *best, *errors, *covariance;
  fit_state *states;

  fit_parameter *fenced; // the parameters with further bounds, for a second try
  double *below, *above; // steps for the Hessian
  double *anchor;        // the last good point of a profile or scan
  double *storage;       // of all the arrays of doubles
};

static inline bool fit_may_move(const fit_minimiser *self, int k) {
  const fit_parameter *parameter = &self->parameters[k];
  return !parameter->fixed && parameter->lower < parameter->upper && k != self->pinned;
}

static inline double fit_clamp(const fit_minimiser *self, int k, double value) {
  return fmin(fmax(value, self->parameters[k].lower), self->parameters[k].upper);
}

// Whether parameter k is on the bound that a move of this sign would cross.
static inline bool fit_is_blocked(const fit_minimiser *self, int k, double move) {
  const double value = self->here.values[k];
  return (move < 0 && value <= self->parameters[k].lower) ||
         (move > 0 && value >= self->parameters[k].upper);
}

// The length of column k of the weighted Jacobian.
static inline double fit_slope(const fit_minimiser *self, const fit_point *point, int k) {
  return sqrt(point->normal[k * self->count + k]);
}

static inline void fit_copy(const fit_minimiser *self, double *to, const double *from) {
  memcpy(to, from, self->count * sizeof *to);
}

static inline void fit_accept_trial(fit_minimiser *self) {
  const fit_point former = self->here;
  self->here = self->trial;
  self->trial = former;
}

// search.c

typedef enum fit_ending {
  FIT_ENDED_AT_MINIMUM,
  FIT_ENDED_ON_SHELF, // the sum is as low as it gets, but a parameter has run off
  FIT_ENDED_SHORT,
  FIT_ENDED_NOT_FINITE
} fit_ending;

// Minimises from here.values until the minimum is within `tolerance` standard errors.
yoke_status fit_search(fit_minimiser *self, double tolerance, fit_ending *ending);
// Whether the sum stops being finite right beside the current point.
yoke_status fit_is_at_edge(fit_minimiser *self, bool *at_edge);

yoke_status fit_evaluate(fit_minimiser *self, fit_point *point);
yoke_status fit_evaluate_sum(fit_minimiser *self, const double *values, double *sum);

// At the current point: the sum per degree of freedom; an estimate of the length of the weighted
// model, which sets the level of rounding; and a change of the sum that may be rounding alone.
double fit_variance(const fit_minimiser *self);
double fit_magnitude(const fit_minimiser *self);
double fit_sum_noise(const fit_minimiser *self);

// descent.c

// Takes trust-region steps from the current point until it has arrived or can go no further.
yoke_status fit_descend(fit_minimiser *self, double tolerance, bool *arrived);

// model.c

void fit_model_reset(fit_minimiser *self);
// Chooses the unknowns at the current point and finds the undamped step, which promises to lower
// the sum by `decrement`.
yoke_status fit_model_build(fit_minimiser *self, double *decrement);
// Then sets `shift` and the trial's values: a step of about `radius` at most, within the bounds.
yoke_status fit_model_propose(fit_minimiser *self, double radius, bool *meets_bound);
// The decrease that the quadratic predicts for `shift`.
double fit_model_predict(const fit_minimiser *self);
// Moves an evaluated trial back to the floor of a curved valley that its straight step has left.
// `excess` is its sum less the predicted one. Leaves it where that would be more than a correction.
yoke_status fit_model_bend(fit_minimiser *self, double excess, bool *bent);
// Learns from the evaluated trial, before it is accepted.
void fit_model_learn(fit_minimiser *self, double decrease);

// flat.c

// Sets the terrain of every parameter, and moves to any lower point that it comes across.
// `changed` says that another descent is due.
yoke_status fit_survey(fit_minimiser *self, bool *changed);
// Moves parameters off zero where they cancel each other's slopes there, as in a * b.
yoke_status fit_leave_origin(fit_minimiser *self);

// covariance.c

// Sets the states, errors and covariance at the current point, and worsens the outcome to match.
yoke_status fit_find_errors(fit_minimiser *self);

#endif
