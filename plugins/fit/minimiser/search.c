// One minimisation: descents, with a look at the parameters that have lost their slope after each.
#include "minimiser/state.h"

enum { MAX_DESCENTS = 30 };
// In the errors that the parameters have with all others held.
static const double EDGE_DISTANCE = 1e-3;

static bool is_finite(const fit_minimiser *self, const fit_point *point) {
  if (!isfinite(point->sum)) return false;
  // The diagonal of a normal matrix bounds the rest of it.
  for (int k = 0; k < self->count; k++)
    if (fit_may_move(self, k) &&
        !(isfinite(point->gradient[k]) && isfinite(fit_slope(self, point, k))))
      return false;
  return true;
}

yoke_status fit_evaluate(fit_minimiser *self, fit_point *point) {
  self->evaluations++;
  YOKE_TRY(self->objective->evaluate(self->objective->context, point->values, &point->sum,
                                     point->gradient, point->normal));
  point->finite = is_finite(self, point);
  return YOKE_OK;
}

yoke_status fit_evaluate_sum(fit_minimiser *self, const double *values, double *sum) {
  self->evaluations++;
  return self->objective->evaluate(self->objective->context, values, sum, NULL, NULL);
}

double fit_variance(const fit_minimiser *self) {
  return fabs(self->here.sum) / fmax((double)self->result.ndf, 1);
}

double fit_magnitude(const fit_minimiser *self) {
  double largest = 0;
  for (int k = 0; k < self->count; k++) {
    const double share = fabs(self->here.values[k]) * fit_slope(self, &self->here, k);
    if (isfinite(share)) largest = fmax(largest, share);
  }
  return largest;
}

double fit_sum_noise(const fit_minimiser *self) {
  const double sum = fabs(self->here.sum), magnitude = fit_magnitude(self);
  const double rounding = 16 * DBL_EPSILON * magnitude;
  // A deviance is a difference of terms as large as the counts, however well the model fits.
  const double cancellation = self->settings.scales_errors ? 0 : fmin(rounding * magnitude, 1e-4);
  return 1e-11 * sum + rounding * (sqrt(sum) + rounding) + cancellation;
}

static bool is_on_shelf(const fit_minimiser *self) {
  for (int k = 0; k < self->count; k++)
    if (self->terrain[k] == FIT_SHELF) return true;
  return false;
}

// Slopes grow without limit at the edge of the model's domain, as where it predicts no counts for
// an empty bin. Steps and errors then shrink to nothing, although the sum is still falling.
yoke_status fit_is_at_edge(fit_minimiser *self, bool *at_edge) {
  const fit_model *model = &self->model;
  const fit_point *here = &self->here;
  double steepest = 0, sum = 0;
  for (int i = 0; i < model->size; i++) {
    const int k = model->moving[i];
    steepest = fmax(steepest, fabs(here->gradient[k]) / fit_slope(self, here, k));
  }
  const double stride = EDGE_DISTANCE * sqrt(fit_variance(self));
  fit_copy(self, self->trial.values, here->values);
  // Both ways, since what is left of the gradient may be mostly rounding.
  for (int direction = -1; direction <= 1 && steepest > 0 && isfinite(sum); direction += 2) {
    for (int i = 0; i < model->size; i++) {
      const int k = model->moving[i];
      const double slope = fit_slope(self, here, k), value = here->values[k];
      const double share = here->gradient[k] / slope / steepest;
      self->trial.values[k] =
          fit_clamp(self, k, value + direction * share * fmin(stride / slope, 0.1 * fabs(value)));
    }
    YOKE_TRY(fit_evaluate_sum(self, self->trial.values, &sum));
  }
  *at_edge = !isfinite(sum);
  return YOKE_OK;
}

yoke_status fit_search(fit_minimiser *self, double tolerance, fit_ending *ending) {
  for (int k = 0; k < self->count; k++) self->terrain[k] = FIT_SLOPED;
  YOKE_TRY(fit_evaluate(self, &self->here));
  *ending = self->here.finite ? FIT_ENDED_SHORT : FIT_ENDED_NOT_FINITE;
  if (!self->here.finite) return YOKE_OK;

  for (int descent = 0; descent < MAX_DESCENTS; descent++) {
    const double before = self->here.sum;
    bool arrived = false, changed = false;
    YOKE_TRY(fit_descend(self, tolerance, &arrived));
    if (!arrived && self->iterations >= self->max_iterations) break;
    YOKE_TRY(fit_survey(self, &changed));
    if (descent == 0) YOKE_TRY(fit_leave_origin(self));
    if (changed) continue;
    if (arrived) *ending = is_on_shelf(self) ? FIT_ENDED_ON_SHELF : FIT_ENDED_AT_MINIMUM;
    // A descent that got somewhere may have been stopped only by the scales of where it began.
    if (arrived || before - self->here.sum <= fit_sum_noise(self)) break;
  }
  return YOKE_OK;
}
