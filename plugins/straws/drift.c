// The drift curve, and the table of its inverse.
#include <math.h>
#include <string.h>

#include "survey.h"

// PandaRoot's, for Ar/CO2 80/20 at 2 bar in a tube of this radius; other tubes get it stretched.
#define PANDA_RADIUS 0.5
static const double panda_terms[] = {-0.1014, 146.3, -169.4, 2424.8, -1793};
static const double panda_errors[] = {0.0188, 0.0186, 0.0166, 0.0138, 0.0118, 0.0094};

#define LONGEST_DRIFT 1e4
enum { MOST_ERRORS = 64 };

typedef struct curve {
  double radius, terms[STRAW_DRIFT_TERMS], errors[MOST_ERRORS];
  int error_count;
} curve;

static double time_at(const curve *drift, double radius) {
  double time = 0;
  for (int k = STRAW_DRIFT_TERMS - 1; k >= 0; k--) time = time * radius + drift->terms[k];
  return time;
}

static double radius_at(const curve *drift, double time) {
  double low = 0, high = drift->radius;
  for (int halving = 0; halving < 40; halving++) {
    const double middle = (low + high) / 2;
    *(time_at(drift, middle) < time ? &low : &high) = middle;
  }
  return low;
}

static double error_at(const curve *drift, double radius) {
  const double place = radius / drift->radius * (drift->error_count - 1);
  const int below = (int)place, above = below + (below + 1 < drift->error_count);
  return drift->errors[below] + (place - below) * (drift->errors[above] - drift->errors[below]);
}

// One number, or a list of them.
static yoke_status read_numbers(yoke_stage *stage, const yoke_value *option, int most,
                                double *numbers, int *count) {
  *count = yoke_value_text(option) ? 1 : yoke_value_count(option);
  bool is_good = *count >= 1 && *count <= most;
  for (int k = 0; is_good && k < *count; k++) {
    numbers[k] = yoke_value_real(yoke_value_text(option) ? option : yoke_value_item(option, k));
    is_good = isfinite(numbers[k]);
  }
  return is_good ? YOKE_OK
                 : yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s: give 1 to %d finite numbers",
                                   yoke_value_origin(option), most);
}

static yoke_status read_terms(yoke_stage *stage, curve *drift) {
  const yoke_value *option = yoke_stage_option(stage, "drift_curve");
  if (!option) {
    for (int k = 0; k < YOKE_COUNT(panda_terms); k++)
      drift->terms[k] = panda_terms[k] * pow(PANDA_RADIUS / drift->radius, k - 1);
    return YOKE_OK;
  }
  int count;
  YOKE_TRY(read_numbers(stage, option, STRAW_DRIFT_TERMS, drift->terms, &count));
  const double step = drift->radius / STRAW_DRIFT_STEPS, longest = time_at(drift, drift->radius);
  for (int k = 0; k < STRAW_DRIFT_STEPS; k++)
    if (!(time_at(drift, (k + 1) * step) > time_at(drift, k * step)))
      return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                             "%s: the drift time does not grow at a radius of %.3g cm; list the "
                             "terms from the constant up",
                             yoke_value_origin(option), k * step);
  if (longest < 1 || longest > LONGEST_DRIFT)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: the drift from the wall takes %.4g ns, and must take 1 to %g; "
                           "list the terms from the constant up",
                           yoke_value_origin(option), longest, LONGEST_DRIFT);
  return YOKE_OK;
}

static yoke_status read_errors(yoke_stage *stage, curve *drift) {
  const yoke_value *option = yoke_stage_option(stage, "resolution");
  memcpy(drift->errors, panda_errors, sizeof panda_errors);
  drift->error_count = YOKE_COUNT(panda_errors);
  if (!option) return YOKE_OK;
  YOKE_TRY(read_numbers(stage, option, MOST_ERRORS, drift->errors, &drift->error_count));
  for (int k = 0; k < drift->error_count; k++)
    if (drift->errors[k] < 0 || drift->errors[k] > drift->radius)
      return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                             "%s: a resolution is in cm, from 0 to the tube's radius of %g",
                             yoke_value_origin(option), drift->radius);
  return YOKE_OK;
}

yoke_status straw_tabulate_drift(yoke_stage *stage, straw_geometry *geometry) {
  curve drift = {.radius = geometry->detector.tube_radius};
  YOKE_TRY(read_terms(stage, &drift));
  YOKE_TRY(read_errors(stage, &drift));
  const double longest = time_at(&drift, drift.radius);
  straw_drift *shared = &geometry->detector.drift;
  for (int k = 0; k < STRAW_DRIFT_TERMS; k++) shared->terms[k] = (float)drift.terms[k];
  shared->longest = (float)longest;
  shared->steps_per_ns = (float)(STRAW_DRIFT_STEPS / longest);
  geometry->isochrones = yoke_stage_allocate(stage, STRAW_DRIFT_STEPS + 1, sizeof(straw_isochrone));
  if (!geometry->isochrones) return YOKE_FAILED;
  for (int k = 0; k <= STRAW_DRIFT_STEPS; k++) {
    const double radius = radius_at(&drift, k * longest / STRAW_DRIFT_STEPS);
    geometry->isochrones[k] = (straw_isochrone){(float)radius, (float)error_at(&drift, radius)};
  }
  return YOKE_OK;
}
