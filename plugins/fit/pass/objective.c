// Puts the sets' sums together into the objective of the whole fit.
#include "pass/state.h"

#include <string.h>

typedef struct totals {
  size_t count; // of parameters
  double *sum, *gradient, *normal;
} totals;

static void add_to_totals(void *context, const fit_set *set, int width, const double *sums) {
  const totals *to = context;
  *to->sum += *sums++;
  for (int a = 0; a < width; a++) {
    const size_t p = set->parameters[a];
    to->gradient[p] += *sums++;
    for (int b = 0; b <= a; b++, sums++) {
      const size_t q = set->parameters[b];
      to->normal[p * to->count + q] += *sums;
      if (b < a) to->normal[q * to->count + p] += *sums;
    }
  }
}

static yoke_status sum_over_ranks(const fit_pass *pass, double *values, size_t count) {
  return yoke_comm_reduce(yoke_stage_comm(pass->stage), YOKE_SUM, YOKE_DOUBLE, values,
                          (int64_t)count);
}

static yoke_status evaluate(void *context, const double *values, double *sum, double *gradient,
                            double *normal) {
  fit_pass *pass = context;
  const size_t count = pass->parameter_count;
  *sum = 0;
  if (gradient) {
    memset(gradient, 0, count * sizeof *gradient);
    memset(normal, 0, count * count * sizeof *normal);
  }
  YOKE_TRY(fit_prepare_sets(pass, values, 0, NULL, 0));
  YOKE_TRY(fit_visit_sums(pass, gradient, add_to_totals, &(totals){count, sum, gradient, normal}));
  YOKE_TRY(sum_over_ranks(pass, sum, 1));
  if (!gradient) return YOKE_OK;
  YOKE_TRY(sum_over_ranks(pass, gradient, count));
  return sum_over_ranks(pass, normal, count * count);
}

// One side of a difference quotient by the parameter in place `slot` of each set.
typedef struct difference {
  size_t count;
  int slot;
  double direction;
  const double *below, *above;
  double *hessian;
} difference;

static void add_to_hessian(void *context, const fit_set *set, int width, const double *sums) {
  const difference *side = context;
  if (side->slot >= width) return;
  const size_t p = set->parameters[side->slot];
  const double span = side->below[p] + side->above[p];
  for (int a = 0; span != 0 && a < width; a++) {
    const size_t q = set->parameters[a];
    if (side->below[q] + side->above[q] == 0) continue;
    // Half to each side of the diagonal, which averages the two estimates of an entry.
    const double half = 0.5 * side->direction * sums[FIT_SUM_COUNT(a)] / span;
    side->hessian[p * side->count + q] += half;
    side->hessian[q * side->count + p] += half;
  }
}

// All sets take their steps together, so the passes needed follow a model's parameters and not the
// fit's.
static yoke_status curvature(void *context, const double *values, const double *below,
                             const double *above, double *hessian) {
  fit_pass *pass = context;
  const size_t count = pass->parameter_count;
  memset(hessian, 0, count * count * sizeof *hessian);
  for (int slot = 0; slot < pass->extent.width; slot++)
    for (int direction = -1; direction <= 1; direction += 2) {
      YOKE_TRY(fit_prepare_sets(pass, values, slot, direction < 0 ? below : above, direction));
      YOKE_TRY(fit_visit_sums(pass, true, add_to_hessian,
                              &(difference){count, slot, direction, below, above, hessian}));
    }
  return sum_over_ranks(pass, hessian, count * count);
}

fit_objective fit_pass_objective(fit_pass *pass) {
  return (fit_objective){.context = pass,
                         .parameter_count = pass->parameter_count,
                         .evaluate = evaluate,
                         .curvature = curvature};
}
