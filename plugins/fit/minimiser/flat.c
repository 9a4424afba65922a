// Parameters whose slope has vanished, so that derivatives say nothing about them: a width that
// enters squared and is zero, or a rate so high that its term has died out. Only a walk along such
// a parameter tells a minimum from a saddle or a plateau.
#include "minimiser/state.h"

// A walk's strides grow or shrink fourfold, and range this factor beyond the parameter's sizes.
static const double RANGE = 0x1p24;
enum { MAX_STOPS = 512 };

// Whether the slope stays about the same over a small part of the error that it implies.
static yoke_status has_steady_slope(fit_minimiser *self, int k, bool *steady) {
  const double value = self->here.values[k], slope = fit_slope(self, &self->here, k);
  const double variance = fmin(fit_variance(self), self->settings.scales_errors ? INFINITY : 1);
  const double stride = 0.01 * fmax(sqrt(variance), 1e-11 * fit_magnitude(self)) / slope;
  // A vanishing slope implies an error far beyond the value. So most parameters need no test.
  *steady = slope > 0 && stride <= 0.1 * fabs(value);
  if (*steady || !isfinite(stride)) return YOKE_OK;

  const double up = fit_clamp(self, k, value + stride), down = fit_clamp(self, k, value - stride);
  fit_copy(self, self->trial.values, self->here.values);
  self->trial.values[k] = up == value + stride || up - value > value - down ? up : down;
  YOKE_TRY(fit_evaluate(self, &self->trial));
  const double ratio = fit_slope(self, &self->trial, k) / slope;
  *steady = ratio > 0.5 && ratio < 2;
  return YOKE_OK;
}

// Values ever further from the current one, which sample every order of magnitude on the way.
static int plan_walk(const fit_minimiser *self, int k, double direction, double *stops) {
  const double value = self->here.values[k], size = fabs(value);
  const double start = self->parameters[k].start != 0 ? fabs(self->parameters[k].start) : 1;
  const double largest = fmax(size, start);
  const bool passes_zero = value * direction < 0;
  int count = 0;
  if (passes_zero) {
    for (int j = ilogb(RANGE); j > 0; j -= 2) stops[count++] = value - ldexp(value, -j);
    for (int j = 2; ldexp(size, -j) > fmin(size, start) / RANGE && count < MAX_STOPS; j += 2)
      stops[count++] = ldexp(value, -j);
  }
  for (int j = 0; ldexp(largest / RANGE, j) <= fmax(largest, 1) * RANGE && count < MAX_STOPS;
       j += 2)
    stops[count++] = (passes_zero ? 0 : value) + direction * ldexp(largest / RANGE, j);
  return count;
}

typedef struct walk {
  double lowest_sum, lowest_value;
  double end;
  bool rose, met_bound;
} walk;

static yoke_status walk_along(fit_minimiser *self, int k, double direction, walk *found) {
  double stops[MAX_STOPS];
  const int count = plan_walk(self, k, direction, stops);
  const double noise = fit_sum_noise(self);
  *found = (walk){.lowest_sum = self->here.sum,
                  .lowest_value = self->here.values[k],
                  .end = self->here.values[k],
                  .met_bound = fit_is_blocked(self, k, direction)};
  fit_copy(self, self->trial.values, self->here.values);
  for (int i = 0; i < count && !found->rose && !found->met_bound; i++) {
    found->end = self->trial.values[k] = fit_clamp(self, k, stops[i]);
    found->met_bound = found->end != stops[i];
    double sum = 0;
    YOKE_TRY(fit_evaluate_sum(self, self->trial.values, &sum));
    if (isnan(sum)) break; // zero times an overflow, say, which is no rise
    found->rose = sum > found->lowest_sum + noise;
    if (sum < found->lowest_sum - noise) {
      found->lowest_sum = sum;
      found->lowest_value = found->end;
    }
  }
  return YOKE_OK;
}

static yoke_status move_to(fit_minimiser *self, int k, double value, bool *moved) {
  if (value == self->here.values[k]) return YOKE_OK;
  fit_copy(self, self->trial.values, self->here.values);
  self->trial.values[k] = value;
  YOKE_TRY(fit_evaluate(self, &self->trial));
  if (!self->trial.finite) return YOKE_OK;
  fit_accept_trial(self);
  *moved = true;
  return YOKE_OK;
}

static yoke_status explore(fit_minimiser *self, int k, bool *moved) {
  walk up, down;
  YOKE_TRY(walk_along(self, k, 1, &up));
  YOKE_TRY(walk_along(self, k, -1, &down));
  // Of two sides that are alike, users expect the positive one.
  const walk *lower = down.lowest_sum < up.lowest_sum - fit_sum_noise(self) ? &down : &up;
  if (lower->lowest_sum < self->here.sum) {
    self->terrain[k] = FIT_SLOPED;
    return move_to(self, k, lower->lowest_value, moved);
  }
  if (up.rose == down.rose) {
    self->terrain[k] = up.rose ? FIT_HOLLOW : FIT_LEVEL;
    self->reach[k] = (up.end - down.end) / 2;
    return YOKE_OK;
  }
  const walk *level = up.rose ? &down : &up;
  self->terrain[k] = level->met_bound ? FIT_HOLLOW : FIT_SHELF;
  return level->met_bound ? move_to(self, k, level->end, moved) : YOKE_OK;
}

yoke_status fit_survey(fit_minimiser *self, bool *changed) {
  *changed = false;
  for (int k = 0; k < self->count; k++) {
    if (!fit_may_move(self, k)) continue;
    const bool was_sloped = self->terrain[k] == FIT_SLOPED;
    bool steady = fit_is_blocked(self, k, -self->here.gradient[k]) && was_sloped;
    if (!steady) YOKE_TRY(has_steady_slope(self, k, &steady));
    if (steady)
      self->terrain[k] = FIT_SLOPED;
    else
      YOKE_TRY(explore(self, k, changed));
    *changed |= was_sloped != (self->terrain[k] == FIT_SLOPED);
  }
  return YOKE_OK;
}

yoke_status fit_leave_origin(fit_minimiser *self) {
  const double nudge = 0.1;
  int level_count = 0;
  fit_copy(self, self->trial.values, self->here.values);
  for (int k = 0; k < self->count; k++) {
    if (self->terrain[k] != FIT_LEVEL || self->here.values[k] != 0) continue;
    self->trial.values[k] = fit_clamp(self, k, self->parameters[k].upper > 0 ? nudge : -nudge);
    level_count++;
  }
  if (level_count < 2) return YOKE_OK;
  YOKE_TRY(fit_evaluate(self, &self->trial));
  if (!self->trial.finite || self->trial.sum == self->here.sum) return YOKE_OK;
  fit_accept_trial(self);
  for (int k = 0; k < self->count; k++) self->terrain[k] = FIT_SLOPED;
  return YOKE_OK;
}
