#include "job/results.h"

#include <math.h>

static yoke_status store_numbers(yoke_stage *stage, const char *path, yoke_type type, int width,
                                 const void *rows, int64_t count) {
  return yoke_store_array(stage,
                          YOKE_SPEC(yoke_dataset_spec, .path = path, .type = type,
                                    .row_shape = {width}, .replicated = true),
                          rows, count);
}

static yoke_status store_summary(yoke_stage *stage, const fit_results *results) {
  const fit_result *fit = &results->fit;
  const char *outcome = fit_results_outcome(results);
  YOKE_TRY(yoke_store_text_array(stage, "outcome", &outcome, YOKE_AS_SCALAR));
  YOKE_TRY(store_numbers(stage, "minimum", YOKE_DOUBLE, 0, &fit->minimum, 1));
  YOKE_TRY(yoke_attribute_text(stage, "minimum", "long_name", fit_results_objective(results)));
  YOKE_TRY(store_numbers(stage, "ndf", YOKE_INT64, 0, &fit->ndf, 1));
  YOKE_TRY(store_numbers(stage, "iterations", YOKE_INT32, 0, &fit->iterations, 1));
  return store_numbers(stage, "evaluations", YOKE_INT32, 0, &fit->evaluations, 1);
}

static yoke_status store_parameters(yoke_stage *stage, const fit_results *results) {
  const fit_result *fit = &results->fit;
  const int count = results->problem->parameter_count;
  const char **texts;
  FIT_ALLOCATE(stage, texts, count);
  for (int k = 0; k < count; k++) texts[k] = results->problem->parameters[k].name;
  YOKE_TRY(yoke_store_text_array(stage, "name", texts, count));
  for (int k = 0; k < count; k++) texts[k] = fit_state_name(fit->states[k]);
  YOKE_TRY(yoke_store_text_array(stage, "state", texts, count));
  YOKE_TRY(store_numbers(stage, "value", YOKE_DOUBLE, 0, fit->values, count));
  YOKE_TRY(store_numbers(stage, "error", YOKE_DOUBLE, 0, fit->errors, count));
  return store_numbers(stage, "covariance", YOKE_DOUBLE, count, fit->covariance, count);
}

static yoke_status store_ends(yoke_stage *stage, const fit_results *results, bool upper) {
  const int count = results->problem->parameter_count;
  double *distances;
  const char **texts;
  FIT_ALLOCATE(stage, distances, count);
  FIT_ALLOCATE(stage, texts, count);
  for (int k = 0; k < count; k++) {
    const fit_interval *interval = &results->intervals[k];
    const fit_crossing end = upper ? interval->upper_end : interval->lower_end;
    distances[k] = upper ? interval->upper : interval->lower;
    texts[k] = results->problem->profiled[k] ? fit_crossing_name(end) : "";
  }
  YOKE_TRY(yoke_store_text_array(stage, upper ? "upper_end" : "lower_end", texts, count));
  return store_numbers(stage, upper ? "upper" : "lower", YOKE_DOUBLE, 0, distances, count);
}

static yoke_status store_scan(yoke_stage *stage, const fit_results *results, int index) {
  const fit_scan_request *request = &results->problem->scans[index];
  const char *name = results->problem->parameters[request->parameter].name;
  const char *group = yoke_stage_format(stage, "scans/%s", name);
  const char *values = yoke_stage_format(stage, "scans/%s/value", name);
  const char *sums = yoke_stage_format(stage, "scans/%s/objective", name);
  if (!group || !values || !sums) return YOKE_FAILED;
  const fit_scan_result *scan = &results->scans[index];
  YOKE_TRY(store_numbers(stage, values, YOKE_DOUBLE, 0, scan->values, request->points));
  YOKE_TRY(store_numbers(stage, sums, YOKE_DOUBLE, 0, scan->sums, request->points));
  YOKE_TRY(yoke_attribute_text(stage, values, "long_name", name));
  YOKE_TRY(yoke_attribute_text(stage, sums, "long_name", fit_results_objective(results)));
  return yoke_store_plot(stage, group, "objective", "value");
}

yoke_status fit_results_store(yoke_stage *stage, const fit_results *results) {
  YOKE_TRY(store_summary(stage, results));
  YOKE_TRY(store_parameters(stage, results));
  if (results->intervals) {
    YOKE_TRY(store_ends(stage, results, false));
    YOKE_TRY(store_ends(stage, results, true));
  }
  for (int i = 0; results->scans && i < results->problem->scan_count; i++)
    YOKE_TRY(store_scan(stage, results, i));
  return YOKE_OK;
}
