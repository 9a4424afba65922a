// Datasets of numbers, from the callers' side of the queue.
#include "base/spec.h"
#include "store/parallel.h"
#include "store/store.h"
#include "timing/timers.h"

#include <inttypes.h>

// Of a dataset whose length is unknown: a replicated one tends to be a series of single rows.
enum { REPLICATED_BLOCK_BYTES = 4 << 10, PARTITIONED_BLOCK_BYTES = 256 << 10 };
enum { PIECE_BYTES = 4 << 20, MAX_ROW_ELEMENTS = 1 << 24, UNKNOWN_ROWS = -1 };

// A compressed series whose appends may end within a chunk is left to the one writer.
static void choose_flags(const yoke_store *store, bool replicated, bool is_whole,
                         yoke_series_shape *shape) {
  if (is_whole) shape->flags |= YOKE_SERIES_WHOLE;
  if (store->compresses) shape->flags |= YOKE_SERIES_COMPRESSED;
  if (replicated || store->collective_bytes == YOKE_NEVER_COLLECTIVE ||
      yoke_series_needs_whole_chunks(shape))
    return;
  const bool knows_appends = is_whole || shape->frame_rows;
  if (!knows_appends || shape->block_rows * shape->row_bytes >= store->collective_bytes)
    shape->flags |= YOKE_SERIES_COLLECTIVE;
}

static yoke_status find_shape(yoke_stage *stage, const yoke_dataset_spec *spec, int64_t known_rows,
                              yoke_series_shape *shape) {
  const int64_t *axes = spec->row_shape;
  const int64_t first = axes[0] ? axes[0] : 1, second = axes[1] ? axes[1] : 1;
  if (!yoke_is_type(spec->type) || first < 0 || second < 0 || (axes[1] && !axes[0]) ||
      first > MAX_ROW_ELEMENTS / second || spec->frame_rows < 0)
    return yoke_stage_fail(stage, YOKE_FAILED, "the dataset '%s' has no valid type or shape",
                           spec->path);
  const int64_t row_bytes = first * second * (int64_t)yoke_type_size(spec->type);
  const int64_t block_bytes = spec->replicated ? REPLICATED_BLOCK_BYTES : PARTITIONED_BLOCK_BYTES;
  int64_t block_rows = spec->frame_rows ? spec->frame_rows : known_rows;
  if (block_rows <= 0) block_rows = (block_bytes + row_bytes - 1) / row_bytes;
  *shape = (yoke_series_shape){spec->type,       {axes[0], axes[1]}, row_bytes,
                               spec->frame_rows, block_rows,         0};
  choose_flags(stage->session->store, spec->replicated, known_rows != UNKNOWN_ROWS, shape);
  return YOKE_OK;
}

static yoke_status create(yoke_stage *stage, const yoke_dataset_spec *spec, int64_t known_rows,
                          yoke_dataset **dataset) {
  char located[YOKE_OBJECT_PATH_BYTES];
  YOKE_TRY(yoke_store_locate(stage, spec->path, located));
  yoke_series_shape shape;
  YOKE_TRY(find_shape(stage, spec, known_rows, &shape));
  yoke_dataset *made = yoke_stage_allocate(stage, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  yoke_store *store = stage->session->store;
  *made = (yoke_dataset){stage->services, stage, spec->replicated, shape, .next = store->datasets};
  memcpy(made->path, located, sizeof located);
  *dataset = store->datasets = made;
  const yoke_values values = {YOKE_INT64, sizeof shape / sizeof(int64_t), &shape, sizeof shape};
  yoke_store_submit(stage->session, &(yoke_task){.kind = YOKE_TASK_SERIES,
                                                 .path = located,
                                                 .values = values,
                                                 .series = &made->series});
  return yoke_attribute_text(stage, spec->path, "units", spec->unit ? spec->unit : "1");
}

yoke_status yoke_dataset_create(yoke_stage *stage, const yoke_dataset_spec *spec,
                                yoke_dataset **dataset) {
  yoke_dataset_spec known;
  YOKE_SPEC_COPY(&known, spec);
  return create(stage, &known, UNKNOWN_ROWS, dataset);
}

// In pieces, so that the queue's bound holds.
static yoke_status submit_rows(void *context, const void *rows, int64_t count) {
  yoke_dataset *dataset = context;
  const yoke_series_shape *shape = &dataset->shape;
  const int64_t most = PIECE_BYTES / shape->row_bytes + 1;
  for (int64_t done = 0; done < count; done += most) {
    const int64_t piece = count - done < most ? count - done : most;
    const yoke_values values = {shape->type, piece, (const char *)rows + done * shape->row_bytes,
                                piece * shape->row_bytes};
    yoke_store_submit(
        dataset->stage->session,
        &(yoke_task){.kind = YOKE_TASK_ROWS, .values = values, .series = &dataset->series});
  }
  return YOKE_OK;
}

static yoke_status count_all(yoke_stage *stage, bool replicated, int64_t *rows) {
  return replicated ? YOKE_OK : yoke_comm_reduce(stage->comm, YOKE_SUM, YOKE_INT64, rows, 1);
}

static yoke_status append_together(yoke_dataset *dataset, const void *rows, int64_t count) {
  yoke_session *session = dataset->stage->session;
  yoke_store *store = session->store;
  const double start = yoke_timers_now(session->timers);
  yoke_store_take_over(session);
  if (store->writer) yoke_results_prepare(&store->results);
  yoke_series stand_in = {.shape = dataset->shape, .path = dataset->path};
  const yoke_status status = yoke_parallel_append(
      session, dataset->stage->comm, store->writer ? &store->results.archive : NULL,
      dataset->series ? dataset->series : &stand_in, rows, count);
  yoke_store_leave(session);
  yoke_timers_charge(session->timers, YOKE_COST_IO, start, count * dataset->shape.row_bytes);
  return status;
}

yoke_status yoke_dataset_append(yoke_dataset *dataset, const void *rows, int64_t count) {
  yoke_stage *stage = dataset->stage;
  const yoke_series_shape *shape = &dataset->shape;
  if (count < 0)
    return yoke_stage_fail(stage, YOKE_FAILED, "cannot append %" PRId64 " rows", count);
  const bool may_be_collective = shape->flags & YOKE_SERIES_COLLECTIVE;
  int64_t total = count;
  if (shape->frame_rows || may_be_collective)
    YOKE_TRY(count_all(stage, dataset->replicated, &total));
  if (shape->frame_rows && total != shape->frame_rows)
    return yoke_stage_fail(stage, YOKE_FAILED,
                           "%" PRId64 " rows for a dataset whose frames have %" PRId64, total,
                           shape->frame_rows);
  if (may_be_collective && total * shape->row_bytes >= stage->session->store->collective_bytes)
    return append_together(dataset, rows, count);
  if (dataset->replicated) return submit_rows(dataset, rows, count);
  return yoke_comm_funnel(stage->comm, shape->row_bytes, rows, count, submit_rows, dataset);
}

yoke_status yoke_store_array(yoke_stage *stage, const yoke_dataset_spec *spec, const void *rows,
                             int64_t count) {
  yoke_dataset_spec known;
  YOKE_SPEC_COPY(&known, spec);
  int64_t total = count;
  YOKE_TRY(count_all(stage, known.replicated, &total));
  yoke_dataset *dataset = NULL;
  YOKE_TRY(create(stage, &known, total, &dataset));
  return yoke_dataset_append(dataset, rows, count);
}

yoke_status yoke_store_buffer(yoke_stage *stage, const char *path, yoke_buffer *buffer) {
  const yoke_buffer_spec *source = yoke_buffer_describe(buffer);
  int64_t count = 0;
  YOKE_TRY(yoke_buffer_settle(buffer, &count));
  const void *rows = yoke_buffer_host_rows(buffer, YOKE_READ, 0, count);
  if (!rows) return YOKE_FAILED;
  return yoke_store_array(stage,
                          YOKE_SPEC(yoke_dataset_spec, .path = path, .type = source->type,
                                    .row_shape = {source->row_shape[0], source->row_shape[1]},
                                    .unit = source->unit, .replicated = source->replicated),
                          rows, count);
}
