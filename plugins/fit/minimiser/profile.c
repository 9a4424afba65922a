// The sum as a function of one parameter, minimised over the others.
#include "minimiser/state.h"

// In standard errors: of the minimisations, whose sums are off by its square, and of a crossing.
static const double TOLERANCE = 1e-4, CROSSING_TOLERANCE = 1e-6;
// A sum this much of a rise below the minimum shows that the fit had not found the lowest.
static const double LOWER_BY = 1e-3;
enum { MAX_PROBES = 60, MAX_FAILURES = 12 };

static void pin(fit_minimiser *self, int parameter) {
  self->pinned = parameter;
  fit_copy(self, self->anchor, self->best);
}

// Starts from the anchor, if `follows` with the others moved as their correlations suggest.
static yoke_status search_from_anchor(fit_minimiser *self, double value, bool follows,
                                      fit_ending *ending) {
  const int pinned = self->pinned;
  const double *covariances = self->covariance + pinned * self->count;
  for (int k = 0; k < self->count; k++) {
    const double move = (value - self->anchor[pinned]) * covariances[k] / covariances[pinned];
    self->here.values[k] =
        fit_clamp(self, k, self->anchor[k] + (follows && isfinite(move) ? move : 0));
  }
  self->here.values[pinned] = value;
  self->iterations = 0;
  return fit_search(self, TOLERANCE, ending);
}

// `sum` is NaN where no minimum is found.
static yoke_status minimise_at(fit_minimiser *self, double value, double *sum) {
  // Correlations hold for a few standard errors at best.
  const bool follows = fabs(value - self->best[self->pinned]) <= 3 * self->errors[self->pinned];
  fit_ending ending = FIT_ENDED_SHORT;
  YOKE_TRY(search_from_anchor(self, value, follows, &ending));
  if (follows && ending != FIT_ENDED_AT_MINIMUM)
    YOKE_TRY(search_from_anchor(self, value, false, &ending));
  *sum = ending == FIT_ENDED_AT_MINIMUM || ending == FIT_ENDED_ON_SHELF ? self->here.sum : NAN;
  if (ending == FIT_ENDED_AT_MINIMUM) fit_copy(self, self->anchor, self->here.values);
  return YOKE_OK;
}

// Distances from the best value: the crossing lies between these two.
typedef struct bracket {
  double inside, outside;
} bracket;

// Newton's guess if it stays in the bracket; otherwise bisection, or a longer stride.
static double next_distance(bracket known, double guess) {
  if (isinf(known.outside))
    return guess > known.inside ? fmin(guess, 4 * known.inside) : 4 * known.inside;
  if (guess > known.inside && guess < known.outside) return guess;
  return known.inside > 0 ? (known.inside + known.outside) / 2 : known.outside / 4;
}

static double first_distance(const fit_minimiser *self, int k) {
  if (self->errors[k] > 0) return self->errors[k];
  const double size = fmax(fabs(self->best[k]), fabs(self->parameters[k].start));
  return 0.01 * (size > 0 ? size : 1);
}

// Solves height = 1, where the height is the root of the sum's rise: a straight line for a
// parabola. Its slope comes free, since the other parameters add nothing to it at their minimum.
static yoke_status find_crossing(fit_minimiser *self, int k, double direction, double *offset,
                                 fit_crossing *end) {
  const double best = self->best[k];
  const double bound = direction < 0 ? self->parameters[k].lower : self->parameters[k].upper;
  bracket known = {0, INFINITY};
  double distance = first_distance(self, k);
  pin(self, k);
  for (int probe = 0, failures = 0; probe < MAX_PROBES && failures < MAX_FAILURES; probe++) {
    const double value = fit_clamp(self, k, best + direction * distance);
    double sum = self->result.minimum;
    if (value != best) YOKE_TRY(minimise_at(self, value, &sum));
    const double risen = (sum - self->result.minimum) / self->rise;
    const double noise = isnan(sum) || value == best ? 0 : fit_sum_noise(self) / self->rise;
    if (risen < -fmax(LOWER_BY, noise)) {
      *end = FIT_LOWER_MINIMUM;
      return YOKE_OK;
    }
    distance = fabs(value - best);
    const double height = risen < 0 ? 0 : sqrt(risen);
    const double slope = direction * self->here.gradient[k] / (self->rise * height);
    const double guess = distance + (1 - height) / slope;
    const bool crossed = fabs(height - 1) <= fmax(CROSSING_TOLERANCE, fmin(noise, 0.01));
    if (crossed || (value == bound && height < 1)) {
      *end = crossed ? FIT_CROSSED : FIT_REACHED_BOUND;
      *offset = value - best;
      return YOKE_OK;
    }
    failures += isnan(sum) != 0;
    *(height < 1 ? &known.inside : &known.outside) = distance;
    distance = next_distance(known, guess);
  }
  return YOKE_OK;
}

yoke_status fit_profile(fit_minimiser *minimiser, int parameter, fit_interval *interval) {
  *interval = (fit_interval){NAN, NAN, FIT_NOT_FOUND, FIT_NOT_FOUND};
  if (minimiser->parameters[parameter].fixed || !(minimiser->rise > 0)) return YOKE_OK;
  YOKE_TRY(find_crossing(minimiser, parameter, -1, &interval->lower, &interval->lower_end));
  return find_crossing(minimiser, parameter, 1, &interval->upper, &interval->upper_end);
}

static yoke_status scan_point(fit_minimiser *self, bool slice, double value, double *sum) {
  *sum = NAN;
  if (fit_clamp(self, self->pinned, value) != value) return YOKE_OK;
  if (!slice) return minimise_at(self, value, sum);
  self->anchor[self->pinned] = value;
  return fit_evaluate_sum(self, self->anchor, sum);
}

yoke_status fit_scan(fit_minimiser *minimiser, int parameter, bool slice, const double *values,
                     int count, double *sums) {
  // Outwards from the value nearest the best, so that each minimisation starts from its
  // neighbour's.
  const double best = minimiser->best[parameter];
  int nearest = 0;
  for (int i = 1; i < count; i++)
    if (fabs(values[i] - best) < fabs(values[nearest] - best)) nearest = i;
  pin(minimiser, parameter);
  for (int i = nearest; i < count; i++) YOKE_TRY(scan_point(minimiser, slice, values[i], &sums[i]));
  pin(minimiser, parameter);
  for (int i = nearest - 1; i >= 0; i--)
    YOKE_TRY(scan_point(minimiser, slice, values[i], &sums[i]));
  return YOKE_OK;
}
