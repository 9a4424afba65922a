// Errors at the minimum, and which parameters have none.
//
// Matrices are scaled to a unit diagonal. Then the inverse's diagonal holds the factors by which
// correlations inflate the variances, whatever the parameters' units.
#include "minimiser/state.h"

// Beyond this inflation, rounding in the normal matrix leaves fewer than two digits of an error.
static const double MAX_INFLATION = 1e13;

// The search is over, so its arrays are free. The unknowns are the model's.
static double *inverse_of(fit_minimiser *self) { return self->trial.normal; }

static fit_state state_of(const fit_minimiser *self, int k) {
  if (self->parameters[k].fixed) return FIT_FIXED;
  if (!self->here.finite) return FIT_FREE;
  if (self->terrain[k] == FIT_LEVEL) return FIT_UNDETERMINED;
  if (fit_is_blocked(self, k, -1)) return FIT_AT_LOWER;
  if (fit_is_blocked(self, k, 1)) return FIT_AT_UPPER;
  return self->terrain[k] == FIT_SLOPED && self->model.scale[k] > 0 ? FIT_FREE : FIT_UNDETERMINED;
}

static void set_states(fit_minimiser *self) {
  fit_model *model = &self->model;
  model->size = 0;
  for (int k = 0; k < self->count; k++) {
    model->scale[k] = fit_slope(self, &self->here, k);
    self->states[k] = state_of(self, k);
    if (self->here.finite && self->states[k] == FIT_FREE) model->moving[model->size++] = k;
  }
}

static double scaled_entry(const fit_minimiser *self, const double *matrix, int k, int l) {
  return matrix[k * self->count + l] / self->model.scale[k] / self->model.scale[l];
}

// Inverts the unknowns' part of a matrix. `worst` gets an unknown with too much inflation, or -1.
static yoke_status invert(fit_minimiser *self, const double *matrix, bool *complete, int *worst) {
  fit_model *model = &self->model;
  const int64_t size = model->size;
  for (int i = 0; i < size; i++)
    for (int j = i; j < size; j++)
      model->factor[i * size + j] = scaled_entry(self, matrix, model->moving[i], model->moving[j]);
  YOKE_TRY(fit_dense_factor(&self->tiles, model->factor, size, 1 / MAX_INFLATION, complete));
  YOKE_TRY(fit_dense_invert(&self->tiles, model->factor, size, inverse_of(self)));
  *worst = -1;
  double largest = MAX_INFLATION;
  for (int i = 0; i < size; i++)
    if (inverse_of(self)[i * size + i] > largest) {
      largest = inverse_of(self)[i * size + i];
      *worst = i;
    }
  return YOKE_OK;
}

// Inverts the normal matrix of as many unknowns as are independent. The others are redundant:
// they become undetermined, and leave the unknowns.
static yoke_status invert_independent(fit_minimiser *self) {
  fit_model *model = &self->model;
  for (;;) {
    bool complete = false;
    int worst = -1;
    YOKE_TRY(invert(self, self->here.normal, &complete, &worst));
    if (complete && worst < 0) return YOKE_OK;
    const int64_t size = model->size;
    model->size = 0;
    for (int i = 0; i < size; i++) {
      const int k = model->moving[i];
      if (complete ? i == worst : model->factor[i * size + i] == 0)
        self->states[k] = FIT_UNDETERMINED;
      else
        model->moving[model->size++] = k;
    }
  }
}

// The unknowns that can make up for a change of a redundant parameter are undetermined too.
static void mark_partners(fit_minimiser *self, int redundant) {
  fit_model *model = &self->model;
  const int64_t size = model->size;
  double *response = model->step;
  for (int i = 0; i < size; i++)
    response[i] = scaled_entry(self, self->here.normal, redundant, model->moving[i]);
  fit_cholesky_forward(model->factor, size, response);
  fit_cholesky_backward(model->factor, size, response);
  // A share in a direction of no more curvature than rounding would outweigh the variance.
  const double curvature = 16 * DBL_EPSILON * (1 + fit_dot(response, response, size));
  for (int i = 0; i < size; i++)
    if (response[i] * response[i] > curvature * inverse_of(self)[i * size + i])
      self->states[model->moving[i]] = FIT_UNDETERMINED;
}

static yoke_status analyse_normal_matrix(fit_minimiser *self) {
  const fit_model *model = &self->model;
  YOKE_TRY(invert_independent(self));
  for (int k = 0, i = 0; k < self->count; k++) {
    if (i < model->size && model->moving[i] == k)
      i++;
    else if (self->states[k] == FIT_UNDETERMINED && self->terrain[k] == FIT_SLOPED &&
             model->scale[k] > 0)
      mark_partners(self, k);
  }
  return YOKE_OK;
}

// The central difference is off by the square of the step over the scale on which the model bends.
static void set_difference(fit_minimiser *self, int k, double step) {
  const double value = self->here.values[k];
  const fit_parameter *parameter = &self->parameters[k];
  // Half the room, so that rounding cannot carry a step past the bound.
  const double room_below = (value - parameter->lower) / 2;
  const double room_above = (parameter->upper - value) / 2;
  const double central = fmin(step, fmin(room_below, room_above));
  if (central >= 0.01 * step) {
    self->below[k] = self->above[k] = (fabs(value) + central) - fabs(value);
  } else {
    self->below[k] = fmin(0.01 * step, room_below);
    self->above[k] = fmin(0.01 * step, room_above);
  }
}

// A step is a small part of the error, over which the model is straight if errors mean anything.
// It is longer for precise values, lest it be lost in rounding, but stays well below the usual cube
// root of the precision: the inverse magnifies the difference's bias, more than it does its noise.
static void choose_differences(fit_minimiser *self) {
  fit_model *model = &self->model;
  const double spread = sqrt(fmin(self->rise, fit_variance(self)));
  memset(self->below, 0, self->count * sizeof(double));
  memset(self->above, 0, self->count * sizeof(double));
  for (int i = 0; i < model->size; i++) {
    const int k = model->moving[i];
    const double size = fabs(self->here.values[k]), alone = spread / model->scale[k];
    const double error = alone * sqrt(inverse_of(self)[i * model->size + i]);
    set_difference(self, k, fmax(fmax(1e-3 * alone, 1e-13 * size), fmin(2e-7 * size, 0.1 * error)));
  }
  // In a hollow the Hessian has the curvature that the normal matrix lacks.
  for (int k = 0; k < self->count; k++) {
    if (self->states[k] != FIT_UNDETERMINED || self->terrain[k] != FIT_HOLLOW) continue;
    self->states[k] = FIT_FREE;
    model->moving[model->size++] = k;
    set_difference(self, k, self->reach[k]);
  }
}

static yoke_status invert_hessian(fit_minimiser *self, bool *positive) {
  fit_model *model = &self->model;
  double *hessian = self->covariance;
  choose_differences(self);
  YOKE_TRY(self->objective->curvature(self->objective->context, self->here.values, self->below,
                                      self->above, hessian));
  for (int i = 0; i < model->size; i++) {
    const int k = model->moving[i];
    model->scale[k] = sqrt(hessian[k * self->count + k]);
  }
  int worst = -1;
  YOKE_TRY(invert(self, hessian, positive, &worst));
  *positive &= worst < 0;
  return YOKE_OK;
}

// Parameters that the data do not determine use up no degrees of freedom.
static double find_rise(const fit_minimiser *self) {
  if (!self->settings.scales_errors) return 1;
  if (self->result.ndf <= 0) return NAN;
  int64_t used = self->model.size;
  for (int k = 0; k < self->count; k++)
    used += self->states[k] == FIT_AT_LOWER || self->states[k] == FIT_AT_UPPER ||
            (self->states[k] == FIT_UNDETERMINED && self->terrain[k] == FIT_HOLLOW);
  return self->here.sum / (double)(self->objective->point_count - used);
}

static void write_covariance(fit_minimiser *self, bool known) {
  const fit_model *model = &self->model;
  const int64_t count = self->count;
  for (int k = 0; k < count; k++)
    for (int l = 0; l < count; l++)
      self->covariance[k * count + l] =
          self->states[k] == FIT_FIXED || self->states[l] == FIT_FIXED ? 0 : NAN;
  for (int i = 0; known && i < model->size; i++)
    for (int j = i; j < model->size; j++) {
      const int k = model->moving[i], l = model->moving[j];
      if (self->states[k] != FIT_FREE || self->states[l] != FIT_FREE) continue;
      self->covariance[k * count + l] = self->covariance[l * count + k] =
          self->rise / model->scale[k] * inverse_of(self)[i * model->size + j] / model->scale[l];
    }
  for (int k = 0; k < count; k++) self->errors[k] = sqrt(self->covariance[k * count + k]);
}

static fit_outcome judge_states(fit_minimiser *self) {
  fit_outcome outcome = FIT_CONVERGED;
  for (int k = 0; k < self->count; k++) {
    fit_state *state = &self->states[k];
    if (*state == FIT_FREE && !isfinite(self->errors[k])) *state = FIT_UNDETERMINED;
    if (*state == FIT_UNDETERMINED) outcome = FIT_SINGULAR;
    if ((*state == FIT_AT_LOWER || *state == FIT_AT_UPPER) && outcome == FIT_CONVERGED)
      outcome = FIT_AT_BOUND;
  }
  return outcome;
}

yoke_status fit_find_errors(fit_minimiser *self) {
  fit_outcome *outcome = &self->result.outcome;
  set_states(self);
  YOKE_TRY(analyse_normal_matrix(self));
  self->rise = *outcome == FIT_CONVERGED ? find_rise(self) : NAN;
  // Where the model meets the data exactly, the normal matrix is the Hessian.
  if (self->settings.from_hessian && !isnan(self->rise) && self->here.sum > fit_sum_noise(self)) {
    bool positive = false;
    YOKE_TRY(invert_hessian(self, &positive));
    if (!positive) *outcome = FIT_NOT_POSITIVE;
  }
  write_covariance(self, *outcome == FIT_CONVERGED);
  if (*outcome == FIT_CONVERGED) *outcome = judge_states(self);
  return YOKE_OK;
}
