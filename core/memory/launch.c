// The work that plugins queue: launches, tables, zeroings and copies.
#include "base/spec.h"
#include "jit/jit.h"
#include "memory/work.h"

#include <inttypes.h>

static yoke_status enqueue_launch(yoke_device *device, const yoke_backend *backend,
                                  yoke_queue *queue, const yoke_launch *launch) {
  return backend->launch(device, queue, launch);
}

static yoke_status take_grid(yoke_work *work, const yoke_grid *grid, const yoke_stage *stage) {
  yoke_error *error = &stage->session->error;
  if (grid->dimensions < 0 || grid->dimensions > 3)
    return yoke_fail(error, YOKE_FAILED, "%s: a grid has 1 to 3 dimensions, not %d", work->name,
                     grid->dimensions);
  if (grid->team_size < 0)
    return yoke_fail(error, YOKE_FAILED, "%s: a team cannot have %d members", work->name,
                     grid->team_size);
  for (int axis = 0; axis < 3; axis++) {
    const bool is_used = axis == 0 || axis < grid->dimensions;
    if (!is_used && grid->size[axis] > 1)
      return yoke_fail(error, YOKE_FAILED,
                       "%s: a grid with a size along axis %d needs `dimensions` of at least %d",
                       work->name, axis, axis + 1);
    const int64_t size = is_used ? grid->size[axis] : 1;
    if (size < 0)
      return yoke_fail(error, YOKE_FAILED, "%s: a grid cannot have the size %" PRId64, work->name,
                       size);
    work->launch.size[axis] = size;
    work->empty |= size == 0;
  }
  work->launch.team_size = stage->team_size ? stage->team_size : grid->team_size;
  work->launch.shared_bytes = grid->shared_bytes;
  return YOKE_OK;
}

yoke_status yoke_program_launch(yoke_program *program, const char *kernel, const yoke_grid *grid,
                                const yoke_argument *arguments, int count) {
  const yoke_stage *stage = yoke_program_stage(program);
  if (count < 0 || count > YOKE_MAX_ARGUMENTS)
    return yoke_fail(&stage->session->error, YOKE_FAILED,
                     "%s: a kernel takes at most %d arguments, not %d", kernel, YOKE_MAX_ARGUMENTS,
                     count);
  yoke_grid known;
  YOKE_SPEC_COPY(&known, grid);
  yoke_work work = {
      .name = kernel, .enqueue = enqueue_launch, .arguments = arguments, .count = count};
  YOKE_TRY(take_grid(&work, &known, stage));
  YOKE_TRY(yoke_program_kernel(program, kernel, &work.launch.kernel));
  return yoke_work_submit(&work, yoke_memory_stream(stage->session->memory, known.stream));
}

yoke_status yoke_program_set_table(yoke_program *program, const char *name, const void *values,
                                   size_t bytes) {
  yoke_memory *memory = yoke_program_stage(program)->session->memory;
  YOKE_TRY(yoke_memory_forbid_recording(memory, "fill a table"));
  return yoke_program_fill_table(program, yoke_memory_queue(memory), name, values, bytes);
}

static yoke_status enqueue_zero(yoke_device *device, const yoke_backend *backend, yoke_queue *queue,
                                const yoke_launch *launch) {
  const yoke_parameter *rows = launch->parameters;
  return rows->bytes ? backend->zero(device, queue, rows->address, rows->bytes) : YOKE_OK;
}

yoke_status yoke_buffer_zero(yoke_buffer *buffer) {
  const yoke_argument argument = YOKE_OUT(buffer);
  const yoke_work work = {
      .name = "yoke_buffer_zero", .enqueue = enqueue_zero, .arguments = &argument, .count = 1};
  return yoke_work_submit(&work, yoke_memory_stream(buffer->owner->memory, NULL));
}

static yoke_status enqueue_copy(yoke_device *device, const yoke_backend *backend, yoke_queue *queue,
                                const yoke_launch *launch) {
  const yoke_parameter *to = &launch->parameters[0], *from = &launch->parameters[1];
  return backend->copy(device, queue, YOKE_WITHIN_DEVICE, to->address, from->address, to->bytes);
}

yoke_status yoke_buffer_copy(yoke_buffer *to, int64_t to_first, yoke_buffer *from,
                             int64_t from_first, int64_t rows) {
  if (to->row_bytes != from->row_bytes)
    return yoke_buffer_fail(to, "has rows of %zu bytes, so it cannot take those of '%s', of %zu",
                            to->row_bytes, from->spec.name, from->row_bytes);
  yoke_claim source;
  YOKE_TRY(yoke_claim_make(from, YOKE_READ, from_first, rows, &source));
  rows = source.span.end - source.span.first;
  const yoke_argument arguments[] = {YOKE_ROWS(to, YOKE_WRITE, to_first, rows),
                                     YOKE_ROWS(from, YOKE_READ, from_first, rows)};
  const yoke_work work = {.name = "yoke_buffer_copy",
                          .enqueue = enqueue_copy,
                          .empty = rows == 0,
                          .arguments = arguments,
                          .count = YOKE_COUNT(arguments)};
  return yoke_work_submit(&work, yoke_memory_stream(to->owner->memory, NULL));
}
