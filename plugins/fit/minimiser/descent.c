// The trust-region iteration, and the rules that stop it.
#include "minimiser/state.h"

// Distances to the minimum, in standard errors, that will do once rounding prevents progress, and
// the number of trials without progress that shows this.
static const double CLOSE = 1e-7, NEAR = 1e-3;
enum { CLOSE_PATIENCE = 3, NEAR_PATIENCE = 30 };

typedef struct descent {
  double radius;
  double decrement, least_decrement;
  int idle_trials; // since the least decrement
  bool stuck;
} descent;

// Whether a step that lowers the sum by `decrease` is shorter than `distance` standard errors, or
// changes the model by less than `roundings` units in its last place.
static bool is_within(const fit_minimiser *self, double decrease, double distance,
                      double roundings) {
  return sqrt(decrease) <=
         fmax(distance * sqrt(fit_variance(self)), roundings * DBL_EPSILON * fit_magnitude(self));
}

// For exact data, where constants in the model round more than the parameters' terms suggest.
static bool is_step_negligible(const fit_minimiser *self) {
  const fit_model *model = &self->model;
  for (int i = 0; i < model->size; i++) {
    const int k = model->moving[i];
    if (!(fabs(model->step[i]) <= 1e-9 * model->scale[k] * fabs(self->here.values[k])))
      return false;
  }
  return true;
}

static bool is_near(const fit_minimiser *self, double decrement) {
  return is_within(self, decrement, NEAR, 4096) || is_step_negligible(self);
}

static bool is_finished(const fit_minimiser *self, const descent *state, double tolerance) {
  return state->stuck || is_within(self, state->decrement, tolerance, 0.25) ||
         (state->idle_trials >= CLOSE_PATIENCE && is_within(self, state->decrement, CLOSE, 16)) ||
         (state->idle_trials >= NEAR_PATIENCE && is_near(self, state->decrement));
}

// The first step may change the parameters by about their own size.
static double first_radius(const fit_minimiser *self, double decrement) {
  const fit_model *model = &self->model;
  double squares = 0;
  for (int i = 0; i < model->size; i++) {
    const int k = model->moving[i];
    const double scaled = model->scale[k] * self->here.values[k];
    squares += scaled * scaled;
  }
  return squares > 0 ? fmax(sqrt(squares), 1e-6 * sqrt(decrement)) : sqrt(decrement);
}

// Where rounding hides the change of the sum, the gradients at both ends still tell it.
static double measure_decrease(const fit_minimiser *self, double predicted) {
  if (!self->trial.finite) return -INFINITY;
  const double decrease = self->here.sum - self->trial.sum, noise = fit_sum_noise(self);
  if (predicted > noise || fabs(decrease) > noise) return decrease;
  double integral = 0;
  for (int i = 0; i < self->model.size; i++) {
    const int k = self->model.moving[i];
    integral -= (self->here.gradient[k] + self->trial.gradient[k]) * self->shift[k];
  }
  return integral;
}

static double next_radius(double radius, double length, double agreement) {
  if (!(agreement > -1)) return 0.25 * fmin(radius, length);
  if (agreement < 0.25) return 0.5 * fmin(radius, length);
  if (agreement < 0.75) return radius;
  return fmax(radius, (fabs(agreement - 1) < 0.01 ? 4 : 2) * length);
}

// Models have their poles and mirror images where a parameter is zero, so a step across must be
// one that the quadratic describes, not a lucky landing.
static bool is_reckless(const fit_minimiser *self, double agreement) {
  if (agreement > 0.75 && agreement < 1.5) return false;
  for (int k = 0; k < self->count; k++)
    if (self->here.values[k] * self->trial.values[k] < 0) return true;
  return false;
}

static yoke_status try_step(fit_minimiser *self, descent *state) {
  bool meets_bound = false;
  YOKE_TRY(fit_model_propose(self, state->radius, &meets_bound));
  const double predicted = fit_model_predict(self);
  state->stuck = !(predicted > 0) || (!meets_bound && is_within(self, predicted, 1e-12, 0));
  if (state->stuck) return YOKE_OK;

  YOKE_TRY(fit_evaluate(self, &self->trial));
  double decrease = measure_decrease(self, predicted);
  bool bent = false;
  if (decrease < 0.25 * predicted && self->trial.finite && !meets_bound)
    YOKE_TRY(fit_model_bend(self, predicted - decrease, &bent));
  if (bent) {
    YOKE_TRY(fit_evaluate(self, &self->trial));
    decrease = measure_decrease(self, predicted);
  }
  const double agreement = is_reckless(self, decrease / predicted) ? 0 : decrease / predicted;
  state->radius = next_radius(state->radius, self->model.length, agreement);
  state->idle_trials++;
  if (agreement > 1e-4) {
    fit_model_learn(self, decrease);
    fit_accept_trial(self);
    self->iterations++;
  } else {
    self->model.corrected = false;
  }
  return YOKE_OK;
}

yoke_status fit_descend(fit_minimiser *self, double tolerance, bool *arrived) {
  descent state = {.least_decrement = INFINITY};
  fit_model_reset(self);
  YOKE_TRY(fit_model_build(self, &state.decrement));
  state.radius = first_radius(self, state.decrement);
  while (!is_finished(self, &state, tolerance)) {
    if (self->iterations >= self->max_iterations) {
      *arrived = false;
      return YOKE_OK;
    }
    YOKE_TRY(try_step(self, &state));
    YOKE_TRY(fit_model_build(self, &state.decrement));
    if (state.decrement < state.least_decrement) {
      state.least_decrement = state.decrement;
      state.idle_trials = 0;
    }
  }
  // The correction is an estimate, so the normal matrix alone has the last word.
  if (self->model.corrected) {
    self->model.corrected = false;
    YOKE_TRY(fit_model_build(self, &state.decrement));
  }
  *arrived = is_near(self, state.decrement);
  return YOKE_OK;
}
