#include "interface/solver.h"

#include <math.h>

static void divide(double *values, size_t count, double divisor) {
  for (size_t k = 0; values && k < count; k++) values[k] /= divisor;
}

// The minimiser expects a rise of 1 at one standard error.
static yoke_status evaluate_over_rise(void *context, const double *values, double *sum,
                                      double *gradient, double *normal) {
  const yoke_fit_solver *self = context;
  const size_t count = self->given.parameter_count;
  YOKE_TRY(self->summed.evaluate(self->summed.context, values, sum, gradient, normal));
  divide(sum, 1, self->given.rise);
  divide(gradient, count, self->given.rise);
  divide(normal, count * count, self->given.rise);
  return YOKE_OK;
}

static yoke_status curvature_over_rise(void *context, const double *values, const double *below,
                                       const double *above, double *hessian) {
  const yoke_fit_solver *self = context;
  const size_t count = self->given.parameter_count;
  YOKE_TRY(self->summed.curvature(self->summed.context, values, below, above, hessian));
  divide(hessian, count * count, self->given.rise);
  return YOKE_OK;
}

static void forget_result(yoke_fit_solver *self) {
  if (self->minimiser) fit_minimiser_destroy(self->minimiser);
  self->minimiser = NULL;
  self->results.fit = (fit_result){0};
  self->results.intervals = NULL;
  self->result = (yoke_fit_result){.struct_size = sizeof self->result};
}

static yoke_status adopt_problem(yoke_fit_solver *self, const yoke_fit_problem *problem) {
  yoke_fit_problem *given = &self->given;
  memcpy(given, problem,
         problem->struct_size < sizeof *given ? problem->struct_size : sizeof *given);
  if (!given->parameter_size || !given->set_size || !given->points_size)
    return yoke_stage_fail(self->stage, YOKE_FAILED,
                           "a yoke_fit_problem must start with YOKE_FIT_PROBLEM_HEAD");
  if (given->parameter_count < 1 || given->parameter_count > FIT_MAX_PARAMETERS ||
      given->set_count < 1)
    return yoke_stage_fail(self->stage, YOKE_BAD_INPUT, "a fit needs a set and 1 to %d parameters",
                           FIT_MAX_PARAMETERS);
  if (given->rise == 0) given->rise = 1;
  if (given->max_iterations == 0) given->max_iterations = FIT_DEFAULT_MAX_ITERATIONS;
  return YOKE_OK;
}

static yoke_status create(yoke_stage *stage, const yoke_fit_problem *problem,
                          yoke_fit_solver **solver) {
  yoke_fit_solver *self = *solver = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  self->stage = stage;
  forget_result(self);
  YOKE_TRY(adopt_problem(self, problem));
  const int count = self->given.parameter_count;
  self->problem = (fit_problem){
      .poisson = self->given.poisson,
      .settings = {.max_iterations = self->given.max_iterations, .from_hessian = true},
      .parameter_count = count};
  self->results.problem = &self->problem;
  FIT_ALLOCATE(self->stage, self->problem.parameters, count);
  FIT_ALLOCATE(self->stage, self->problem.profiled, count);
  FIT_ALLOCATE(self->stage, self->values, count);
  FIT_ALLOCATE(self->stage, self->states, count);
  YOKE_TRY(fit_compile_models(self));
  const int width = fit_pass_point_width(self->problem.models, self->problem.model_count);
  return yoke_buffer_create(
      stage,
      YOKE_SPEC(yoke_buffer_spec, .name = "points", .type = YOKE_DOUBLE, .row_shape = {width}),
      &self->points);
}

static void destroy(yoke_fit_solver *self) {
  if (!self) return;
  forget_result(self);
  fit_pass_destroy(self->pass);
  free(self);
}

static yoke_status load(yoke_fit_solver *self, const yoke_fit_points *points) {
  forget_result(self);
  return fit_load_points(self, points);
}

// Takes over the given parameters as they now are, for a pass over the points.
static yoke_status begin(yoke_fit_solver *self) {
  if (!self->summed.evaluate)
    return yoke_stage_fail(self->stage, YOKE_FAILED, "the solver has no points; load some first");
  for (int k = 0; k < self->given.parameter_count; k++) {
    const yoke_fit_parameter *given = fit_given_parameter(self, k);
    self->values[k] = given->value;
    self->problem.parameters[k] =
        (fit_parameter){given->name, given->value, given->fixed ? -INFINITY : given->lower,
                        given->fixed ? INFINITY : given->upper, given->fixed};
  }
  return YOKE_OK;
}

static yoke_status predict(yoke_fit_solver *self, double *values) {
  YOKE_TRY(begin(self));
  return fit_predict_points(self, values);
}

static void adopt_result(yoke_fit_solver *self, bool is_unfitted) {
  fit_result *fit = &self->results.fit;
  fit->ndf = self->counted;
  for (int k = 0; k < self->given.parameter_count; k++) fit->ndf -= fit->states[k] != FIT_FIXED;
  self->results.is_unfitted = is_unfitted;
  self->result = (yoke_fit_result){.struct_size = sizeof self->result,
                                   .converged = !is_unfitted && fit->outcome <= FIT_AT_BOUND,
                                   .objective = fit->minimum,
                                   .degrees_of_freedom = fit->ndf,
                                   .errors = is_unfitted ? NULL : fit->errors};
}

static yoke_status evaluate(yoke_fit_solver *self) {
  const size_t count = self->given.parameter_count;
  double sum = NAN;
  forget_result(self);
  YOKE_TRY(begin(self));
  if (!self->unknown) {
    FIT_ALLOCATE(self->stage, self->unknown, count * count);
    for (size_t k = 0; k < count * count; k++) self->unknown[k] = NAN;
  }
  for (size_t k = 0; k < count; k++)
    self->states[k] = self->problem.parameters[k].fixed ? FIT_FIXED : FIT_FREE;
  YOKE_TRY(self->summed.evaluate(self->summed.context, self->values, &sum, NULL, NULL));
  self->results.fit = (fit_result){.outcome = isfinite(sum) ? FIT_CONVERGED : FIT_NOT_FINITE,
                                   .minimum = sum,
                                   .evaluations = 1,
                                   .errors = self->unknown,
                                   .covariance = self->unknown,
                                   .states = self->states};
  adopt_result(self, true);
  return YOKE_OK;
}

static yoke_status minimise(yoke_fit_solver *self) {
  forget_result(self);
  YOKE_TRY(begin(self));
  self->objective = (fit_objective){self, self->given.parameter_count, self->results.point_count,
                                    evaluate_over_rise, curvature_over_rise};
  YOKE_TRY(fit_minimiser_create(self->stage, &self->objective, self->problem.parameters,
                                self->problem.settings, &self->minimiser));
  fit_result *fit = &self->results.fit;
  YOKE_TRY(fit_minimise(self->minimiser, fit));
  fit->minimum *= self->given.rise;
  for (int k = 0; k < self->given.parameter_count; k++)
    fit_given_parameter(self, k)->value = fit->values[k];
  adopt_result(self, false);
  return YOKE_OK;
}

static yoke_status profile(yoke_fit_solver *self) {
  const int count = self->given.parameter_count;
  if (!self->result.converged)
    return yoke_stage_fail(self->stage, YOKE_FAILED, "profiles need a fit that has converged");
  double *lower, *upper;
  FIT_ALLOCATE(self->stage, lower, count);
  FIT_ALLOCATE(self->stage, upper, count);
  for (int k = 0; k < count; k++)
    self->problem.profiled[k] = self->results.fit.states[k] != FIT_FIXED;
  YOKE_TRY(fit_results_profile(self->stage, self->minimiser, &self->results));
  for (int k = 0; k < count; k++) {
    lower[k] = self->results.intervals[k].lower;
    upper[k] = self->results.intervals[k].upper;
  }
  self->result.lower = lower;
  self->result.upper = upper;
  return YOKE_OK;
}

static const yoke_fit_result *result(const yoke_fit_solver *self) { return &self->result; }

static yoke_status report(yoke_fit_solver *self) {
  yoke_stage *stage = self->stage;
  if (!self->results.fit.states) YOKE_TRY(evaluate(self));
  YOKE_TRY(begin(self));
  self->results.fit.values = self->values;
  fit_results_print(stage, &self->results);
  YOKE_TRY(fit_results_store(self->stage, &self->results));
  YOKE_TRY(fit_store_points(self));
  YOKE_TRY(yoke_store_commit(stage));
  return fit_results_judge(stage, &self->results);
}

const yoke_fit fit_interface = {.struct_size = sizeof(yoke_fit),
                                .create = create,
                                .destroy = destroy,
                                .load = load,
                                .predict = predict,
                                .evaluate = evaluate,
                                .minimise = minimise,
                                .profile = profile,
                                .result = result,
                                .report = report};
