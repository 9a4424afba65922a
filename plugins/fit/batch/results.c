#include "batch/results.h"

#include <string.h>

static const char *const result_names[] = {"value", "error", "minimum", "status", "iterations"};

yoke_status batch_results_create(batch_problem *problem, const char *prefix,
                                 batch_results *results) {
  for (int k = 0; k < BATCH_RESULTS; k++) {
    const char *name = yoke_stage_format(problem->stage, "%s%s", prefix, result_names[k]);
    if (!name) return YOKE_FAILED;
    YOKE_TRY(yoke_buffer_create(
        problem->stage,
        YOKE_SPEC(yoke_buffer_spec, .name = name,
                  .type = k <= BATCH_MINIMUM ? problem->real : YOKE_INT32,
                  .row_shape = {k <= BATCH_ERROR ? problem->parameter_count : 0}),
        &results->buffers[k]));
  }
  return YOKE_OK;
}

yoke_status batch_results_reset(const batch_results *results, int64_t fits) {
  for (int k = 0; k < BATCH_RESULTS; k++) YOKE_TRY(yoke_buffer_reset(results->buffers[k], fits));
  return YOKE_OK;
}

size_t batch_results_fit_bytes(const batch_results *results) {
  size_t bytes = 0;
  for (int k = 0; k < BATCH_RESULTS; k++) bytes += yoke_buffer_row_bytes(results->buffers[k]);
  return bytes;
}

yoke_status batch_results_mark_pending(const batch_results *results, int64_t first) {
  const int64_t fits = yoke_buffer_rows(results->buffers[BATCH_STATUS]) - first;
  for (int k = 0; k < BATCH_RESULTS; k++) {
    void *rows = yoke_buffer_host_rows(results->buffers[k], YOKE_WRITE, first, fits);
    if (!rows) return YOKE_FAILED;
    memset(rows, 0, fits * yoke_buffer_row_bytes(results->buffers[k]));
    for (int64_t fit = 0; k == BATCH_STATUS && fit < fits; fit++)
      ((int32_t *)rows)[fit] = BATCH_PENDING;
  }
  return YOKE_OK;
}

yoke_status batch_results_keep(const batch_results *results, yoke_checkpoint *checkpoint) {
  for (int k = 0; k < BATCH_RESULTS; k++)
    YOKE_TRY(yoke_checkpoint_buffer(checkpoint, result_names[k], results->buffers[k]));
  return YOKE_OK;
}

static yoke_status describe(const batch_problem *problem) {
  yoke_stage *stage = problem->stage;
  const int64_t ndf = problem->points - problem->free_count;
  YOKE_TRY(yoke_store_text_array(stage, "name", problem->options.parameter_names,
                                 problem->parameter_count));
  YOKE_TRY(yoke_store_array(
      stage, YOKE_SPEC(yoke_dataset_spec, .path = "ndf", .type = YOKE_INT64, .replicated = true),
      &ndf, 1));
  YOKE_TRY(
      yoke_attribute_texts(stage, "status", "meanings", batch_status_names, FIT_BATCH_STATUSES));
  return yoke_attribute_text(stage, ".", "model", problem->options.model.text);
}

yoke_status batch_output_open(const batch_problem *problem, const batch_results *results,
                              batch_output *output) {
  yoke_stage *stage = output->stage = problem->stage;
  for (int k = 0; k < BATCH_RESULTS; k++) {
    const yoke_buffer_spec *like = yoke_buffer_describe(results->buffers[k]);
    YOKE_TRY(yoke_dataset_create(stage,
                                 YOKE_SPEC(yoke_dataset_spec, .path = result_names[k],
                                           .type = like->type, .row_shape = {like->row_shape[0]}),
                                 &output->datasets[k]));
  }
  YOKE_TRY(yoke_dataset_create(stage,
                               YOKE_SPEC(yoke_dataset_spec, .path = "seconds", .type = YOKE_DOUBLE,
                                         .unit = "s", .replicated = true),
                               &output->seconds));
  return describe(problem);
}

yoke_status batch_output_add(batch_output *output, const batch_results *results) {
  const int64_t fits = yoke_buffer_rows(results->buffers[BATCH_STATUS]);
  const void *rows[BATCH_RESULTS];
  for (int k = 0; k < BATCH_RESULTS; k++) {
    rows[k] = yoke_buffer_host(results->buffers[k], YOKE_READ);
    if (!rows[k]) return YOKE_FAILED;
    YOKE_TRY(yoke_dataset_append(output->datasets[k], rows[k], fits));
  }
  batch_summary_add(&output->summary, fits, rows[BATCH_VALUE], rows[BATCH_ERROR],
                    rows[BATCH_STATUS], rows[BATCH_ITERATIONS]);
  return yoke_store_commit(output->stage);
}
