// The functions of the step: ramps, series of steps, and random numbers.
#include "md/draws.h"
#include "values/function.h"

#include <math.h>

static const double NEVER = (double)INT64_MAX;

void md_call_describe_step(const md_call *call, md_terms *terms) {
  const md_model *model = &call->simulation->model;
  const md_run *run = &call->simulation->script->run;
  const double steps = (double)(model->step - run->start);
  terms->step = model->step;
  terms->time = steps * model->timestep;
  terms->ramp = run->active && run->stop > run->start ? steps / (run->stop - run->start) : 0;
  terms->salt = 0;
  for (const char *at = call->variable ? call->variable->name : ""; *at; at++)
    terms->salt = (terms->salt ^ (unsigned char)*at) * UINT64_C(0x100000001B3);
  terms->salt *= UINT64_C(0x100000001B3);
}

enum { RAMP, VDISPLACE, SWIGGLE, CWIGGLE };

static yoke_status progress(const md_call *call, int kind, double *value) {
  const double *x = call->arguments;
  md_terms now;
  md_call_describe_step(call, &now);
  if (kind == RAMP) {
    *value = x[0] + (x[1] - x[0]) * now.ramp;
  } else if (kind == VDISPLACE) {
    *value = x[0] + x[1] * now.time;
  } else {
    if (x[2] == 0) return md_refuse(call->words, "the period of %s is 0", call->symbol->text);
    const double phase = 2 * M_PI / x[2] * now.time;
    *value = x[0] + x[1] * (kind == SWIGGLE ? sin(phase) : 1 - cos(phase));
  }
  return YOKE_OK;
}

// Between runs these are LAMMPS' own numbers. In a run they depend on the step instead, so that
// printing one cannot change the next.
static yoke_status draw(const md_call *call, int normal, double *value) {
  md_values *values = md_values_of(call->simulation);
  const double *x = call->arguments;
  if (!(x[2] >= 1 && x[2] <= MD_RANMAR_MAX_SEED))
    return md_refuse(call->words, "the seed of %s must be from 1 to %d", call->symbol->text,
                     MD_RANMAR_MAX_SEED);
  if (normal && x[1] < 0) return md_refuse(call->words, "the width of normal cannot be negative");
  if (call->simulation->script->run.active) {
    md_terms now;
    md_call_describe_step(call, &now);
    *value =
        md_draw(normal, x[0], x[1], x[2], now.salt, call->symbol->index, call->element, now.step);
    return YOKE_OK;
  }
  if (!values->seeded) values->ranmar = md_ranmar_seeded((int64_t)x[2]);
  values->seeded = true;
  *value = normal ? x[0] + x[1] * md_ranmar_gaussian(&values->ranmar)
                  : md_ranmar_uniform(&values->ranmar) * (x[1] - x[0]) + x[0];
  return YOKE_OK;
}

// Each gives the next step of a series, or NAN where the arguments make none.

static double stagger(double step, const double *x) {
  const double base = step - fmod(step, x[0]);
  return x[0] > x[1] && x[1] > 0 ? base + (step - base < x[1] ? x[1] : x[0]) : NAN;
}

static double logfreq(double step, const double *x) {
  if (!(x[0] > 0 && x[1] > 0 && x[2] > x[1])) return NAN;
  double base = x[0];
  while (step >= x[2] * base) base *= x[2];
  const double multiple = floor(step / base);
  return base * (multiple < x[1] ? multiple + 1 : x[2]);
}

enum { MOST_POINTS = 1000000 };

// These two step through their series, since the rounding on the way decides between steps.
static double logfreq2(double step, const double *x) {
  if (!(x[0] > 0 && x[1] > 0 && x[1] <= MOST_POINTS && x[2] > 1)) return NAN;
  double next = x[0], gap = x[0] * (x[2] - 1) / x[1];
  for (int64_t k = 1; step >= next; k++) {
    next += gap;
    if (k % (int64_t)x[1] == 0) gap *= x[2];
  }
  return ceil(next);
}

static double logfreq3(double step, const double *x) {
  if (!(x[0] > 0 && x[1] > 1 && x[1] <= MOST_POINTS && x[2] - x[0] >= x[1] - 1)) return NAN;
  if (step >= x[2]) return NEVER;
  const double ratio = pow(x[2] / x[0], 1 / (x[1] - 1));
  double next = x[0], point = x[0];
  for (int k = 1; step >= next; k++) {
    point *= ratio;
    next = fmax(ceil(point), x[0] + k);
  }
  return fmin(next, x[2]);
}

static double stride(double step, const double *x) {
  if (!(x[0] >= 0 && x[1] >= x[0] && x[2] > 0)) return NAN;
  const double next = step < x[0] ? x[0] : step + x[2] - fmod(step - x[0], x[2]);
  return next <= x[1] ? next : NEVER;
}

static double stride2(double step, const double *x) {
  const double coarse = stride(step, x), fine = stride(step, x + 3);
  if (isnan(coarse) || isnan(fine) || x[3] < x[0] || x[4] > x[1]) return NAN;
  if (coarse < x[3]) return coarse;
  return fine < NEVER ? fine : stride(fmax(step, x[4]), x);
}

static const struct {
  double (*next)(double step, const double *x);
  const char *rule;
} SERIES[] = {
    {stagger, "stagger(x,y) needs x > y > 0"},
    {logfreq, "logfreq(x,y,z) needs x > 0 and z > y > 0"},
    {logfreq2, "logfreq2(x,y,z) needs x > 0, 1000000 >= y > 0 and z > 1"},
    {logfreq3, "logfreq3(x,y,z) needs x > 0, 1000000 >= y > 1 and z - x >= y - 1"},
    {stride, "stride(x,y,z) needs y >= x >= 0 and z > 0"},
    {stride2, "stride2(x,y,z,a,b,c) needs y >= b >= a >= x >= 0, z > 0 and c > 0"},
};
enum { STAGGER, LOGFREQ, LOGFREQ2, LOGFREQ3, STRIDE, STRIDE2 };

static yoke_status series(const md_call *call, int kind, double *value) {
  double x[YOKE_FORMULA_MAX_ARGUMENTS] = {0};
  for (int k = 0; k < call->symbol->count; k++) x[k] = trunc(call->arguments[k]);
  *value = SERIES[kind].next((double)call->simulation->model.step, x);
  return isnan(*value) ? md_refuse(call->words, "%s", SERIES[kind].rule) : YOKE_OK;
}

#define PHASE "(6.283185307179586 / @2 * terms.time)"
#define DRAW(normal) "md_draw(" normal ", @0, @1, @2, terms.salt, #, id[i], terms.step)"

const md_function md_step_functions[] = {
    {{"ramp", YOKE_NAME_CALL, 2, 2}, progress, RAMP, "@0 + (@1 - @0) * terms.ramp"},
    {{"vdisplace", YOKE_NAME_CALL, 2, 2}, progress, VDISPLACE, "@0 + @1 * terms.time"},
    {{"swiggle", YOKE_NAME_CALL, 3, 3}, progress, SWIGGLE, "@0 + @1 * yoke_sin" PHASE},
    {{"cwiggle", YOKE_NAME_CALL, 3, 3}, progress, CWIGGLE, "@0 + @1 * (1 - yoke_cos" PHASE ")"},
    {{"random", YOKE_NAME_CALL, 3, 3}, draw, false, DRAW("false")},
    {{"normal", YOKE_NAME_CALL, 3, 3}, draw, true, DRAW("true")},
    {{"stagger", YOKE_NAME_CALL, 2, 2}, series, STAGGER, NULL},
    {{"logfreq", YOKE_NAME_CALL, 3, 3}, series, LOGFREQ, NULL},
    {{"logfreq2", YOKE_NAME_CALL, 3, 3}, series, LOGFREQ2, NULL},
    {{"logfreq3", YOKE_NAME_CALL, 3, 3}, series, LOGFREQ3, NULL},
    {{"stride", YOKE_NAME_CALL, 3, 3}, series, STRIDE, NULL},
    {{"stride2", YOKE_NAME_CALL, 6, 6}, series, STRIDE2, NULL},
    {{0}, NULL, 0, NULL},
};
