// Levenberg-Marquardt within bounds, for one fit, as the steps between passes over its points:
//
//   fit_begin; while (status is FIT_BATCH_RUNNING) { fill `found` at `trial`; fit_advance; }
#ifndef FIT_BATCH_SEARCH_H
#define FIT_BATCH_SEARCH_H

#include "fit/batch_algebra.h"

#define FIT_FIRST_DAMPING ((fit_real)1e-3)
#define FIT_MOST_DAMPING ((fit_real)1e12)
// If correlations multiply a variance by more, rounding has taken its first digits.
#define FIT_MOST_INFLATION ((fit_real)0.1 / FIT_LEAST_PIVOT)

// The objective, half its gradient, and the normal matrix.
typedef struct fit_sums {
  fit_real sum, gradient[FIT_FREE], normal[FIT_TRIANGLE];
} fit_sums;

typedef struct fit_search {
  fit_real values[FIT_FREE], trial[FIT_PARAMETERS], lower[FIT_PARAMETERS], upper[FIT_PARAMETERS];
  fit_sums best, found;     // at `values` and at `trial`; the latter's matrix also holds factors
  fit_real scale[FIT_FREE]; // of the damping: the largest diagonal so far; for counts, the latest
  fit_real power;           // of the data
  fit_real grain;           // what rounding the model and the values adds to the objective
  fit_real distance;        // how far a Gauss-Newton step would lower the objective
  fit_real promise;         // how far the trial should lower it
  fit_real damping;
  int status, iterations;
} fit_search;

YOKE_FUNCTION fit_real fit_clamp(const fit_search *search, int k, fit_real value) {
  return value < search->lower[k] ? search->lower[k]
                                  : (value > search->upper[k] ? search->upper[k] : value);
}

YOKE_FUNCTION void fit_begin(fit_search *search, bool usable, const fit_real *facts,
                             fit_real power) {
  fit_find_start(facts, search->trial, search->lower, search->upper);
  bool can_start = true;
  FIT_FOR(k, FIT_PARAMETERS) {
    can_start &= yoke_is_finite(search->trial[k]) & (search->lower[k] <= search->upper[k]);
    if (k < FIT_FREE) search->trial[k] = fit_clamp(search, k, search->trial[k]);
  }
  FIT_FOR(k, FIT_FREE) search->scale[k] = 0;
  search->power = power;
  search->grain = search->distance = search->promise = search->best.sum = 0;
  search->damping = FIT_FIRST_DAMPING;
  search->iterations = -1;
  search->status = can_start ? FIT_BATCH_RUNNING : FIT_BATCH_BAD_START;
  if (!usable) search->status = FIT_BATCH_BAD_DATA;
}

YOKE_FUNCTION bool fit_are_finite(const fit_sums *sums) {
  fit_real all = sums->sum;
  FIT_FOR(k, FIT_FREE) all += sums->normal[FIT_AT(k, k)] + sums->gradient[k];
  return yoke_is_finite(all);
}

YOKE_FUNCTION void fit_accept(fit_search *search) {
  search->best = search->found;
  fit_real power = search->power + search->best.sum;
  FIT_FOR(k, FIT_FREE) {
    const fit_real diagonal = search->best.normal[FIT_AT(k, k)];
    search->values[k] = search->trial[k];
    search->scale[k] = FIT_POISSON ? diagonal : yoke_max(search->scale[k], diagonal);
    power += diagonal * search->values[k] * search->values[k];
  }
  search->grain = FIT_EPSILON * FIT_EPSILON * power;
}

// The first half of a step, without the parameters that the gradient presses against a bound.
// Returns the fall of the objective that an undamped one predicts.
YOKE_FUNCTION fit_real fit_aim(fit_search *search, fit_real damping, fit_real *step) {
  bool held[FIT_FREE];
  FIT_FOR(k, FIT_FREE) {
    step[k] = -search->best.gradient[k];
    held[k] =
        step[k] < 0 ? search->values[k] <= search->lower[k] : search->values[k] >= search->upper[k];
  }
  fit_factor(search->best.normal, damping, search->scale, held, search->found.normal);
  return fit_solve_forward(search->found.normal, step);
}

YOKE_FUNCTION void fit_propose(fit_search *search) {
  fit_real step[FIT_FREE];
  fit_aim(search, search->damping, step);
  fit_solve_back(search->found.normal, step);
  search->promise = 0;
  FIT_FOR(i, FIT_FREE) {
    search->trial[i] = fit_clamp(search, i, search->values[i] + step[i]);
    step[i] = search->trial[i] - search->values[i];
    fit_real slope = search->best.gradient[i] + search->best.normal[FIT_AT(i, i)] * step[i] / 2;
    FIT_FOR(j, i) slope += search->best.normal[FIT_AT(i, j)] * step[j];
    search->promise -= 2 * slope * step[i];
  }
}

// The rise of the objective at one standard error.
YOKE_FUNCTION fit_real fit_unit(const fit_search *search) {
  return FIT_SCALES_ERRORS ? search->best.sum * ((fit_real)1 / (FIT_POINTS - FIT_FREE)) : 1;
}

// The test is on the gradient, which keeps its digits where differences of the objective have none.
// Rounding excuses a larger distance, but at most half of an error that the data have stated.
YOKE_FUNCTION bool fit_has_converged(const fit_search *search, fit_real tolerance) {
  const fit_real rounding = 4 * search->grain;
  const fit_real excused = FIT_SCALES_ERRORS ? rounding : yoke_min(rounding, (fit_real)0.25);
  return yoke_is_finite(excused) & (search->distance <= tolerance * fit_unit(search) + excused);
}

// Takes the trial unless it is worse, and returns whether the step has kept its promise.
YOKE_FUNCTION bool fit_judge(fit_search *search, fit_real tolerance) {
  const fit_real sum = yoke_abs(search->best.sum), fall = search->best.sum - search->found.sum;
  const fit_real noise = 8 * FIT_EPSILON * sum + 2 * yoke_fast_sqrt(sum * search->grain);
  const bool is_first = search->iterations == 0;
  if (!fit_are_finite(&search->found) || !(is_first || fall >= -noise)) {
    if (is_first) search->status = FIT_BATCH_BAD_START;
    return false;
  }
  fit_accept(search);
  const fit_real previous = search->distance;
  fit_real step[FIT_FREE];
  search->distance = fit_aim(search, 0, step);
  if (fit_has_converged(search, tolerance)) search->status = FIT_BATCH_CONVERGED;
  return fall > noise ? 4 * fall > search->promise : search->distance < previous;
}

YOKE_FUNCTION void fit_advance(fit_search *search, fit_real tolerance, int max_iterations) {
  search->iterations++;
  const bool went_well = fit_judge(search, tolerance);
  if (search->status != FIT_BATCH_RUNNING) return;
  // Unequal factors, so that the damping does not swing between the same two values.
  if (search->iterations > 0)
    search->damping = went_well ? yoke_max(search->damping * (fit_real)0.15, FIT_EPSILON / 8)
                                : search->damping * 10;
  if (search->iterations >= max_iterations || search->damping > FIT_MOST_DAMPING)
    search->status = FIT_BATCH_NOT_CONVERGED;
  else
    fit_propose(search);
}

// For a fit that has converged: finds its errors, and whether it is at a bound or singular.
YOKE_FUNCTION void fit_find_errors(fit_search *search, fit_real *errors) {
  bool held[FIT_FREE], is_bounded = false, is_singular = false;
  FIT_FOR(k, FIT_FREE) {
    held[k] = (search->values[k] <= search->lower[k]) | (search->values[k] >= search->upper[k]);
    is_bounded |= held[k];
  }
  fit_real *factor = search->found.normal;
  fit_factor(search->best.normal, 0, search->scale, held, factor);
  FIT_FOR(k, FIT_FREE) {
    const fit_real variance = fit_variance(factor, k);
    const fit_real inflation = variance * search->best.normal[FIT_AT(k, k)];
    is_singular |= !held[k] & !((factor[FIT_AT(k, k)] > 0) & (inflation < FIT_MOST_INFLATION));
    errors[k] = held[k] ? NAN : yoke_sqrt(variance * fit_unit(search));
  }
  if (is_bounded) search->status = FIT_BATCH_AT_BOUND;
  if (is_singular) search->status = FIT_BATCH_SINGULAR;
}

// All pointers are to this fit's results.
YOKE_FUNCTION void fit_report(fit_search *search, fit_real *values, fit_real *errors,
                              fit_real *minimum, int32_t *status, int32_t *iterations) {
  fit_real found[FIT_FREE] = {0};
  if (search->status == FIT_BATCH_CONVERGED) fit_find_errors(search, found);
  const bool has_errors = search->status <= FIT_BATCH_AT_BOUND;
  const bool has_values = search->status <= FIT_BATCH_NOT_CONVERGED;
  const int places[] = {FIT_PLACES};
  FIT_FOR(k, FIT_PARAMETERS) {
    values[places[k]] = search->trial[k];
    errors[places[k]] = 0;
  }
  FIT_FOR(k, FIT_FREE) {
    values[places[k]] = has_values ? search->values[k] : NAN;
    errors[places[k]] = has_errors ? found[k] : NAN;
  }
  *minimum = has_values ? search->best.sum : NAN;
  *status = search->status;
  *iterations = yoke_max(search->iterations, 0);
}

#endif
