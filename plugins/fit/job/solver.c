#include "job/solver.h"

#include "job/plot.h"
#include "job/results.h"

#include <inttypes.h>
#include <math.h>

enum { SCANNED_ERRORS = 3 };

struct fit_solver {
  yoke_stage *stage;
  const fit_problem *problem;
  fit_points points;
  fit_pass *pass;
  fit_objective objective;
  fit_minimiser *minimiser;
  fit_results results;
  yoke_buffer *value, *error, *covariance; // for later stages
};

static yoke_status create_result(const fit_solver *self, const char *name, int width,
                                 yoke_buffer **buffer) {
  return yoke_buffer_create(self->stage,
                            YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_DOUBLE,
                                      .row_shape = {width}, .replicated = true),
                            buffer);
}

yoke_status fit_solver_create(yoke_stage *stage, const fit_problem *problem, fit_solver **solver) {
  fit_solver *self = *solver = yoke_stage_reserve(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  *self = (fit_solver){.stage = stage, .problem = problem, .results = {.problem = problem}};
  YOKE_TRY(create_result(self, "value", 0, &self->value));
  YOKE_TRY(create_result(self, "error", 0, &self->error));
  YOKE_TRY(create_result(self, "covariance", problem->parameter_count, &self->covariance));
  YOKE_TRY(fit_points_create(stage, problem, &self->points));
  return fit_pass_create(self->stage, problem->models, problem->model_count, problem->poisson,
                         &self->pass);
}

void fit_solver_destroy(fit_solver *solver) {
  if (solver && solver->minimiser) fit_minimiser_destroy(solver->minimiser);
  if (solver && solver->pass) fit_pass_destroy(solver->pass);
}

static yoke_status check_point_count(const fit_solver *self) {
  const fit_problem *problem = self->problem;
  const bool scales = problem->settings.scales_errors;
  int unfixed = 0;
  for (int k = 0; k < problem->parameter_count; k++) unfixed += !problem->parameters[k].fixed;
  if (self->points.used >= unfixed + scales) return YOKE_OK;
  return FIT_REFUSE(self->stage, problem->sets[0].origin,
                    "%d free parameters%s need at least %d points, but the fit has %" PRId64,
                    unfixed, scales ? " and no `sigma`" : "", unfixed + scales, self->points.used);
}

static yoke_status load(fit_solver *self) {
  const fit_problem *problem = self->problem;
  YOKE_TRY(fit_points_load(&self->points));
  YOKE_TRY(check_point_count(self));
  YOKE_TRY(fit_pass_load(self->pass, self->points.sets, problem->set_count, self->points.buffer,
                         problem->parameter_count, &self->objective));
  self->results.point_count = self->objective.point_count = self->points.used;
  return YOKE_OK;
}

static yoke_status minimise(fit_solver *self) {
  YOKE_TRY(fit_minimiser_create(self->stage, &self->objective, self->problem->parameters,
                                self->problem->settings, &self->minimiser));
  return fit_minimise(self->minimiser, &self->results.fit);
}

yoke_status fit_results_profile(yoke_stage *stage, fit_minimiser *minimiser, fit_results *results) {
  const int count = results->problem->parameter_count;
  FIT_ALLOCATE(stage, results->intervals, count);
  for (int k = 0; k < count; k++) {
    fit_interval *interval = &results->intervals[k];
    *interval = (fit_interval){NAN, NAN, FIT_NOT_FOUND, FIT_NOT_FOUND};
    if (results->problem->profiled[k]) YOKE_TRY(fit_profile(minimiser, k, interval));
    yoke_stage_progress(stage, k + 1, count, "profiles");
  }
  return YOKE_OK;
}

// A parameter at its bound has no error to go by.
static double default_reach(const fit_result *fit, const fit_parameter *parameters, int k) {
  if (fit->errors[k] > 0) return SCANNED_ERRORS * fit->errors[k];
  const double reach = fmax(fabs(fit->values[k] - parameters[k].start), fabs(fit->values[k]) / 10);
  return reach > 0 ? reach : 1;
}

static yoke_status scan_one(fit_solver *self, const fit_scan_request *request,
                            fit_scan_result *result) {
  const int k = request->parameter;
  const fit_parameter *parameters = self->problem->parameters;
  const double best = self->results.fit.values[k];
  const double reach = default_reach(&self->results.fit, parameters, k);
  const double from =
      isnan(request->from) ? fmax(best - reach, parameters[k].lower) : request->from;
  const double to = isnan(request->to) ? fmin(best + reach, parameters[k].upper) : request->to;
  FIT_ALLOCATE(self->stage, result->values, request->points);
  FIT_ALLOCATE(self->stage, result->sums, request->points);
  const int last = request->points - 1;
  for (int i = 0; i < last; i++) result->values[i] = from + (to - from) * i / last;
  result->values[last] = to;
  return fit_scan(self->minimiser, k, request->slice, result->values, request->points,
                  result->sums);
}

static yoke_status scan(fit_solver *self) {
  FIT_ALLOCATE(self->stage, self->results.scans, self->problem->scan_count);
  for (int i = 0; i < self->problem->scan_count; i++)
    YOKE_TRY(scan_one(self, &self->problem->scans[i], &self->results.scans[i]));
  return YOKE_OK;
}

static yoke_status publish(const fit_solver *self, yoke_buffer *buffer, const double *values) {
  const int count = self->problem->parameter_count;
  YOKE_TRY(yoke_buffer_reset(buffer, count));
  void *rows = yoke_buffer_host(buffer, YOKE_WRITE);
  if (!rows) return YOKE_FAILED;
  memcpy(rows, values, count * yoke_buffer_row_bytes(buffer));
  return YOKE_OK;
}

static yoke_status store_curves(fit_solver *self) {
  fit_curves curves;
  YOKE_TRY(fit_curves_draw(self->stage, self->pass, self->results.fit.values, self->points.buffer,
                           &curves));
  for (int i = 0; i < self->points.set_count; i++) {
    const fit_cells *cells = &self->points.cells[i];
    const fit_data_set *set = cells->set;
    const fit_plot plot = {.name = set->name,
                           .rows = &self->points.sets[i],
                           .label = set->y.text.text,
                           .unit = set->y.formula ? NULL : set->y.columns[0]->unit,
                           .has_sigma = set->sigma.text.text != NULL,
                           .poisson = self->problem->poisson,
                           .variable_count = cells->recipe.variable_count,
                           .variables = set->variables};
    YOKE_TRY(fit_plot_store(&curves, &plot));
  }
  return YOKE_OK;
}

static yoke_status store(fit_solver *self) {
  const fit_result *fit = &self->results.fit;
  YOKE_TRY(publish(self, self->value, fit->values));
  YOKE_TRY(publish(self, self->error, fit->errors));
  YOKE_TRY(publish(self, self->covariance, fit->covariance));
  YOKE_TRY(fit_results_store(self->stage, &self->results));
  if (self->problem->stores_curves) YOKE_TRY(store_curves(self));
  return yoke_store_commit(self->stage);
}

// Fails if it finds a point to blame.
static yoke_status check_start(const fit_solver *self) {
  const fit_cells *cells;
  int64_t row;
  yoke_buffer *curve, *residuals;
  YOKE_TRY(fit_pass_curve(self->pass, self->results.fit.values, &curve, &residuals));
  YOKE_TRY(fit_points_find_stray(&self->points, residuals, &cells, &row));
  if (!cells) return YOKE_OK;
  fit_cells_blame(cells, cells->set->y.columns[0], row,
                  self->problem->poisson ? "the model is not positive and finite"
                                         : "the model is not finite",
                  "for this point at the start values; try others, or a `range`");
  return YOKE_FAILED;
}

yoke_status fit_solver_run(fit_solver *solver) {
  yoke_stage *stage = solver->stage;
  YOKE_TIMED(stage, "load", load(solver));
  YOKE_TIMED(stage, "minimise", minimise(solver));
  const bool went_well = solver->results.fit.outcome <= FIT_AT_BOUND;
  if (went_well && solver->problem->profiled)
    YOKE_TIMED(stage, "profile",
               fit_results_profile(solver->stage, solver->minimiser, &solver->results));
  if (went_well && solver->problem->scan_count) YOKE_TIMED(stage, "scan", scan(solver));
  fit_results_print(stage, &solver->results);
  YOKE_TIMED(stage, "store", store(solver));
  if (solver->results.fit.outcome == FIT_NOT_FINITE) YOKE_TRY(check_start(solver));
  return fit_results_judge(stage, &solver->results);
}
