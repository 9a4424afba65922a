// The quadratic model of the sum, and its lowest point within a trust region and the bounds.
//
// The matrix is the normal matrix. Where residuals are large, that leaves out enough of the Hessian
// to make convergence slow, so a secant estimate of the rest is added whenever it predicts better.
#include "minimiser/state.h"

// Added to the diagonal in proportion, so that rounding cannot make a singular matrix indefinite.
static const double RIDGE = 1e-14;
// As a share of the step.
static const double MAX_BEND = 0.1;
enum { MAX_DAMPINGS = 12 };

static void forget_correction(fit_minimiser *self) {
  fit_model *model = &self->model;
  if (model->has_correction)
    memset(model->correction, 0, self->count * self->count * sizeof(double));
  model->corrected = model->has_correction = false;
}

void fit_model_reset(fit_minimiser *self) {
  forget_correction(self);
  memset(self->model.scale, 0, self->count * sizeof(double));
  self->model.damping = 0;
}

static void fill_matrix(fit_minimiser *self, double ridge, double damping) {
  fit_model *model = &self->model;
  double *reciprocal = model->scratch;
  for (int i = 0; i < model->size; i++) reciprocal[i] = 1 / model->scale[model->moving[i]];
  for (int i = 0; i < model->size; i++) {
    const int64_t start = model->moving[i] * self->count;
    double *row = model->factor + i * model->size;
    for (int j = i; j < model->size; j++) {
      const int64_t at = start + model->moving[j];
      const double entry = self->here.normal[at] + (model->corrected ? model->correction[at] : 0);
      row[j] = entry * reciprocal[i] * reciprocal[j];
    }
    row[i] += ridge * row[i] + damping + DBL_MIN;
  }
}

static yoke_status factorise(fit_minimiser *self, double damping) {
  fit_model *model = &self->model;
  for (double ridge = RIDGE; ridge < 1;) {
    bool complete = false;
    fill_matrix(self, ridge, damping);
    YOKE_TRY(fit_dense_factor(&self->tiles, model->factor, model->size, 0, &complete));
    if (complete) break;
    if (!model->corrected) ridge *= 16;
    forget_correction(self);
  }
  return YOKE_OK;
}

// Sets the step for this damping, and the decrease that it would bring if there were none.
static yoke_status solve(fit_minimiser *self, double damping, double *decrement) {
  fit_model *model = &self->model;
  YOKE_TRY(factorise(self, damping));
  for (int i = 0; i < model->size; i++)
    model->step[i] = -self->here.gradient[model->moving[i]] / model->scale[model->moving[i]];
  fit_cholesky_forward(model->factor, model->size, model->step);
  if (decrement) *decrement = fit_dot(model->step, model->step, model->size);
  fit_cholesky_backward(model->factor, model->size, model->step);
  model->length = sqrt(fit_dot(model->step, model->step, model->size));
  return YOKE_OK;
}

yoke_status fit_model_build(fit_minimiser *self, double *decrement) {
  fit_model *model = &self->model;
  model->size = 0;
  for (int k = 0; k < self->count; k++) {
    if (!fit_may_move(self, k) || self->terrain[k] != FIT_SLOPED) continue;
    const double slope = fit_slope(self, &self->here, k);
    model->scale[k] = fmax(model->scale[k], slope);
    if (slope > 0 && !fit_is_blocked(self, k, -self->here.gradient[k]))
      model->moving[model->size++] = k;
  }
  return solve(self, 0, decrement);
}

// Newton's correction to the damping, for 1 / length = 1 / radius, which is nearly linear in it.
static double damping_change(fit_model *model, double radius) {
  for (int i = 0; i < model->size; i++) model->scratch[i] = model->step[i] / model->length;
  fit_cholesky_forward(model->factor, model->size, model->scratch);
  return (model->length / radius - 1) / fit_dot(model->scratch, model->scratch, model->size);
}

static double gradient_length(const fit_minimiser *self) {
  const fit_model *model = &self->model;
  double squares = 0;
  for (int i = 0; i < model->size; i++) {
    const double scaled = self->here.gradient[model->moving[i]] / model->scale[model->moving[i]];
    squares += scaled * scaled;
  }
  return sqrt(squares);
}

// Damps the undamped step until it is about as long as the radius, if it is longer.
static yoke_status shorten(fit_minimiser *self, double radius) {
  fit_model *model = &self->model;
  if (model->length <= 1.1 * radius) return YOKE_OK;
  double low = fmax(damping_change(model, radius), 0), high = gradient_length(self) / radius;
  double damping = fmax(model->damping, low);
  for (int attempt = 0; attempt < MAX_DAMPINGS; attempt++) {
    if (!(damping > 0 && damping >= low && damping <= high))
      damping = fmax(sqrt(low) * sqrt(high), 1e-3 * high);
    YOKE_TRY(solve(self, damping, NULL));
    model->damping = damping;
    if (fabs(model->length - radius) <= 0.1 * radius) return YOKE_OK;
    *(model->length > radius ? &low : &high) = damping;
    damping = fmax(damping + damping_change(model, radius), low);
  }
  return model->length < radius ? YOKE_OK : solve(self, high, NULL);
}

// Takes out the unknowns that the step would push through the bound that they are on.
static bool drop_blocked(fit_minimiser *self) {
  fit_model *model = &self->model;
  const int64_t before = model->size;
  model->size = 0;
  for (int i = 0; i < before; i++)
    if (!fit_is_blocked(self, model->moving[i], model->step[i]))
      model->moving[model->size++] = model->moving[i];
  return model->size < before;
}

// The share of the step that takes unknown i to its bound, or so near that only the ridge is
// between.
static double share_to_bound(const fit_minimiser *self, int i, double *bound) {
  const fit_model *model = &self->model;
  const int k = model->moving[i];
  *bound = model->step[i] < 0 ? self->parameters[k].lower : self->parameters[k].upper;
  return (1 - 1e-9) * fabs((*bound - self->here.values[k]) * model->scale[k] / model->step[i]);
}

// Goes this share of the step, with each parameter stopping exactly on its bound.
static void place_trial(fit_minimiser *self, double share) {
  const fit_model *model = &self->model;
  fit_copy(self, self->trial.values, self->here.values);
  for (int i = 0; i < model->size; i++) {
    const int k = model->moving[i];
    const double value = self->here.values[k] + share * model->step[i] / model->scale[k];
    double bound = 0;
    self->trial.values[k] =
        share_to_bound(self, i, &bound) <= share ? bound : fit_clamp(self, k, value);
    self->shift[k] = self->trial.values[k] - self->here.values[k];
  }
}

yoke_status fit_model_propose(fit_minimiser *self, double radius, bool *meets_bound) {
  YOKE_TRY(shorten(self, radius));
  while (drop_blocked(self)) {
    YOKE_TRY(solve(self, 0, NULL));
    YOKE_TRY(shorten(self, radius));
  }
  double share = INFINITY, bound = 0;
  for (int i = 0; i < self->model.size; i++) share = fmin(share, share_to_bound(self, i, &bound));
  *meets_bound = share <= 1;
  place_trial(self, 1);
  if (!*meets_bound) return YOKE_OK;

  // Stopping at the first bound always descends. Sliding on can settle many bounds at once.
  const double sliding = fit_model_predict(self);
  place_trial(self, share);
  if (sliding > fit_model_predict(self)) place_trial(self, 1);
  return YOKE_OK;
}

// Row k of a matrix times the shift.
static double times_shift(const fit_minimiser *self, const double *matrix, int k) {
  const double *row = matrix + k * self->count;
  double sum = 0;
  for (int j = 0; j < self->model.size; j++)
    sum += row[self->model.moving[j]] * self->shift[self->model.moving[j]];
  return sum;
}

static double predict(const fit_minimiser *self, bool corrected) {
  double decrease = 0;
  for (int i = 0; i < self->model.size; i++) {
    const int k = self->model.moving[i];
    const double bend = times_shift(self, self->here.normal, k) +
                        (corrected ? times_shift(self, self->model.correction, k) : 0);
    decrease -= self->shift[k] * (2 * self->here.gradient[k] + bend);
  }
  return decrease;
}

double fit_model_predict(const fit_minimiser *self) { return predict(self, self->model.corrected); }

// The scaled part of the trial's gradient that the normal matrix did not foresee. Returns its
// length.
static double find_unforeseen(const fit_minimiser *self, double *unforeseen) {
  const fit_model *model = &self->model;
  for (int i = 0; i < model->size; i++) {
    const int k = model->moving[i];
    const double foreseen = self->here.gradient[k] + times_shift(self, self->here.normal, k);
    unforeseen[i] = (self->trial.gradient[k] - foreseen) / model->scale[k];
  }
  return sqrt(fit_dot(unforeseen, unforeseen, model->size));
}

// A Newton step against that gradient, damped so that only the valley's steep walls move it.
yoke_status fit_model_bend(fit_minimiser *self, double excess, bool *bent) {
  fit_model *model = &self->model;
  double *bend = model->scratch;
  YOKE_TRY(factorise(self, find_unforeseen(self, bend) / (MAX_BEND * model->length)));
  find_unforeseen(self, bend); // again, since factorising uses the same array
  fit_cholesky_forward(model->factor, model->size, bend);
  *bent = fit_dot(bend, bend, model->size) > 0.5 * excess;
  if (!*bent) return YOKE_OK;
  fit_cholesky_backward(model->factor, model->size, bend);
  for (int i = 0; i < model->size; i++) model->step[i] -= bend[i];
  place_trial(self, 1);
  return YOKE_OK;
}

// The symmetric rank-one update, from the change of the gradient that is still unexplained.
static void update_correction(fit_minimiser *self) {
  fit_model *model = &self->model;
  double *surprise = model->scratch, overlap = 0, gross_overlap = 0;
  for (int i = 0; i < model->size; i++) {
    const int k = model->moving[i];
    const double normal_part =
        (times_shift(self, self->here.normal, k) + times_shift(self, self->trial.normal, k)) / 2;
    surprise[i] = self->trial.gradient[k] - self->here.gradient[k] - normal_part -
                  times_shift(self, model->correction, k);
    overlap += surprise[i] * self->shift[k];
    gross_overlap += fabs(surprise[i] * self->shift[k]);
  }
  if (!(fabs(overlap) > 1e-6 * gross_overlap)) return;
  for (int i = 0; i < model->size; i++) {
    double *row = model->correction + model->moving[i] * self->count;
    const double multiple = surprise[i] / overlap;
    for (int j = 0; j < model->size; j++) row[model->moving[j]] += multiple * surprise[j];
  }
  model->has_correction = true;
}

void fit_model_learn(fit_minimiser *self, double decrease) {
  // The correction is proportional to the residuals, so it is out of date while they fall fast.
  if (decrease > 0.1 * self->here.sum) {
    forget_correction(self);
    return;
  }
  const double plain_miss = fabs(predict(self, false) - decrease);
  const double corrected_miss = fabs(predict(self, true) - decrease);
  self->model.corrected = corrected_miss < (self->model.corrected ? 1 : 0.5) * plain_miss;
  update_correction(self);
}
