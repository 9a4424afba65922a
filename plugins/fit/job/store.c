#include "job/results.h"

#include <math.h>

static yoke_status store_numbers(yoke_stage *stage, const char *path, yoke_type type, int width,
                                 const void *rows, int64_t count) {
  return yoke_store_array(stage,
                          YOKE_SPEC(yoke_dataset_spec, .path = path, .type = type,
                                    .row_shape = {width}, .replicated = true),
                          rows, count);
}

static yoke_status store_summary(yoke_stage *stage, const fit_result *fit) {
  const char *outcome = fit_outcome_name(fit->outcome);
  YOKE_TRY(yoke_store_text_array(stage, "outcome", &outcome, 0));
  YOKE_TRY(store_numbers(stage, "minimum", YOKE_DOUBLE, 0, &fit->minimum, 1));
  YOKE_TRY(store_numbers(stage, "ndf", YOKE_INT64, 0, &fit->ndf, 1));
  YOKE_TRY(store_numbers(stage, "iterations", YOKE_INT32, 0, &fit->iterations, 1));
  return store_numbers(stage, "evaluations", YOKE_INT32, 0, &fit->evaluations, 1);
}

static yoke_status store_parameters(fit_arena *arena, const fit_results *results) {
  yoke_stage *stage = arena->stage;
  const fit_result *fit = &results->fit;
  const int count = results->problem->parameter_count;
  const char **texts;
  FIT_ALLOCATE(arena, texts, count);
  for (int k = 0; k < count; k++) texts[k] = results->problem->parameters[k].name;
  YOKE_TRY(yoke_store_text_array(stage, "name", texts, count));
  for (int k = 0; k < count; k++) texts[k] = fit_state_name(fit->states[k]);
  YOKE_TRY(yoke_store_text_array(stage, "state", texts, count));
  YOKE_TRY(store_numbers(stage, "value", YOKE_DOUBLE, 0, fit->values, count));
  YOKE_TRY(store_numbers(stage, "error", YOKE_DOUBLE, 0, fit->errors, count));
  return store_numbers(stage, "covariance", YOKE_DOUBLE, count, fit->covariance, count);
}

static yoke_status store_ends(fit_arena *arena, const fit_results *results, bool upper) {
  const int count = results->problem->parameter_count;
  double *distances;
  const char **texts;
  FIT_ALLOCATE(arena, distances, count);
  FIT_ALLOCATE(arena, texts, count);
  for (int k = 0; k < count; k++) {
    const fit_interval *interval = &results->intervals[k];
    const fit_crossing end = upper ? interval->upper_end : interval->lower_end;
    distances[k] = upper ? interval->upper : interval->lower;
    texts[k] = results->problem->profiled[k] ? fit_crossing_name(end) : "";
  }
  YOKE_TRY(yoke_store_text_array(arena->stage, upper ? "upper_end" : "lower_end", texts, count));
  return store_numbers(arena->stage, upper ? "upper" : "lower", YOKE_DOUBLE, 0, distances, count);
}

static yoke_status store_scan(fit_arena *arena, const fit_results *results, int index) {
  yoke_stage *stage = arena->stage;
  const fit_scan_request *request = &results->problem->scans[index];
  const char *name = results->problem->parameters[request->parameter].name;
  const char *group = fit_arena_print(arena, "scans/%s", name);
  const char *values = fit_arena_print(arena, "scans/%s/value", name);
  const char *sums = fit_arena_print(arena, "scans/%s/objective", name);
  if (!group || !values || !sums) return YOKE_FAILED;
  const fit_scan_result *scan = &results->scans[index];
  YOKE_TRY(store_numbers(stage, values, YOKE_DOUBLE, 0, scan->values, request->points));
  YOKE_TRY(store_numbers(stage, sums, YOKE_DOUBLE, 0, scan->sums, request->points));
  return yoke_store_plot(stage, group, "objective", "value");
}

yoke_status fit_results_store(fit_arena *arena, const fit_results *results) {
  YOKE_TRY(store_summary(arena->stage, &results->fit));
  YOKE_TRY(store_parameters(arena, results));
  if (results->intervals) {
    YOKE_TRY(store_ends(arena, results, false));
    YOKE_TRY(store_ends(arena, results, true));
  }
  for (int i = 0; results->scans && i < results->problem->scan_count; i++)
    YOKE_TRY(store_scan(arena, results, i));
  return YOKE_OK;
}

// This rank's rows of one set, on the host.
typedef struct plot {
  fit_arena *arena;
  const char *group;
  int64_t rows;
  int width;
  const double *points;
  double *scratch;
} plot;

static yoke_status store_series(const plot *self, const char *name, const char *unit,
                                const double *values) {
  const char *path = fit_arena_print(self->arena, "%s/%s", self->group, name);
  if (!path) return YOKE_FAILED;
  return yoke_store_array(
      self->arena->stage,
      YOKE_SPEC(yoke_dataset_spec, .path = path, .type = YOKE_DOUBLE, .unit = unit), values,
      self->rows);
}

static const double *take_column(const plot *self, int column) {
  for (int64_t i = 0; i < self->rows; i++)
    self->scratch[i] = self->points[i * self->width + column];
  return self->scratch;
}

static const double *take_sigma(const plot *self) {
  const double *weights = take_column(self, FIT_WEIGHT);
  for (int64_t i = 0; i < self->rows; i++)
    self->scratch[i] = weights[i] > 0 ? 1 / sqrt(weights[i]) : NAN;
  return self->scratch;
}

static yoke_status store_variables(const plot *self, const fit_cells *cells) {
  static const char *const taken[] = {"observed", "observed_errors", "curve", "residual", NULL};
  const char *axis = "."; // NeXus for none
  for (int k = 0; k < cells->recipe.variable_count; k++) {
    const fit_column *column = cells->set->variables[k];
    const char *name = fit_arena_print(self->arena, "%s%s", column->name,
                                       fit_name_index(taken, column->name) < 0 ? "" : ".1");
    if (!name) return YOKE_FAILED;
    YOKE_TRY(store_series(self, name, column->unit, take_column(self, FIT_FIRST_VARIABLE + k)));
    if (k == 0) axis = name;
  }
  return yoke_store_plot(self->arena->stage, self->group, "observed", axis);
}

static yoke_status store_plot(const plot *self, const fit_cells *cells, const double *curve,
                              const double *residuals) {
  const fit_data_set *set = cells->set;
  const char *unit = set->y.formula ? NULL : set->y.columns[0]->unit, *auxiliary = "curve";
  YOKE_TRY(store_series(self, "observed", unit, take_column(self, FIT_Y)));
  if (set->sigma.text.text) YOKE_TRY(store_series(self, "observed_errors", unit, take_sigma(self)));
  YOKE_TRY(store_series(self, "curve", unit, curve));
  const bool is_scaled = set->sigma.text.text || cells->recipe.poisson;
  YOKE_TRY(store_series(self, "residual", is_scaled ? NULL : unit, residuals));
  YOKE_TRY(store_variables(self, cells));
  return yoke_store_texts(self->arena->stage, self->group, "auxiliary_signals", &auxiliary, 1);
}

yoke_status fit_curves_store(fit_arena *arena, const fit_points *points, yoke_buffer *curve,
                             yoke_buffer *residuals) {
  const double *rows = yoke_buffer_host(points->buffer, YOKE_READ);
  const double *model = yoke_buffer_host(curve, YOKE_READ);
  const double *misses = yoke_buffer_host(residuals, YOKE_READ);
  if (!rows || !model || !misses) return YOKE_FAILED;
  plot self = {.arena = arena, .width = points->width};
  FIT_ALLOCATE(arena, self.scratch, yoke_buffer_rows(points->buffer));
  for (int i = 0; i < points->set_count; i++) {
    const char *name = points->cells[i].set->name;
    const int64_t first = points->sets[i].first;
    self.group = name ? fit_arena_print(arena, "sets/%s", name) : "data";
    if (!self.group) return YOKE_FAILED;
    self.rows = points->sets[i].count;
    self.points = rows + first * points->width;
    YOKE_TRY(store_plot(&self, &points->cells[i], model + first, misses + first));
  }
  return YOKE_OK;
}
