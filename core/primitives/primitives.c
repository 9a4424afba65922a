// The host's side of the scan and the reduction.
#include "primitives/primitives.h"

#include "base/spec.h"
#include "memory/buffer.h"

extern const yoke_source yoke_primitive_kernels[];

// Enough chunks to fill a large GPU, and few enough for one team to go through their results.
enum { MOST_CHUNKS = 1024, CHUNK_UNIT = 4096, TEAM_SIZE = 256 };

#define TEAMS(count) YOKE_SPEC(yoke_grid, .size = {count}, .team_size = TEAM_SIZE)

typedef struct partition {
  int64_t chunk, count; // rows in a chunk, and chunks: at least one
} partition;

static int64_t divide_up(int64_t a, int64_t b) { return (a + b - 1) / b; }

static partition partition_of(int64_t rows) {
  if (rows <= CHUNK_UNIT) return (partition){CHUNK_UNIT, 1};
  const int64_t chunk = CHUNK_UNIT * divide_up(rows, (int64_t)CHUNK_UNIT * MOST_CHUNKS);
  return (partition){chunk, divide_up(rows, chunk)};
}

static yoke_status equip(yoke_owner *owner) {
  if (!owner->primitives)
    YOKE_TRY(yoke_program_build(owner->stage,
                                YOKE_SPEC(yoke_program_spec, .file = "primitives/primitives.h",
                                          .sources = yoke_primitive_kernels),
                                &owner->primitives));
  if (owner->scratch) return YOKE_OK;
  return yoke_buffer_create(
      owner->stage, YOKE_SPEC(yoke_buffer_spec, .name = "partial results", .type = YOKE_BYTE),
      &owner->scratch);
}

yoke_status yoke_primitives_build(yoke_stage *stage) {
  yoke_owner *owner = yoke_memory_owner(stage);
  return owner ? equip(owner) : YOKE_FAILED;
}

static yoke_status check_pair(const yoke_buffer *input, const yoke_buffer *output, yoke_type type,
                              const char *action) {
  YOKE_TRY(yoke_memory_forbid_recording(output->owner->memory, action));
  if (input == output) return yoke_buffer_fail(input, "cannot %s into itself", action);
  if (input->spec.type != type || output->spec.type != type ||
      input->row_bytes != output->row_bytes)
    return yoke_buffer_fail(input, "cannot %s into '%s': both need rows of one size, of %s", action,
                            output->spec.name, type == YOKE_INT32 ? "YOKE_INT32" : "YOKE_DOUBLE");
  return YOKE_OK;
}

yoke_status yoke_buffer_scan(yoke_buffer *counts, yoke_buffer *sums) {
  YOKE_TRY(check_pair(counts, sums, YOKE_INT32, "scan"));
  if (counts->row_bytes != sizeof(int32_t))
    return yoke_buffer_fail(counts, "cannot be scanned, since its rows are not single numbers");
  const int64_t rows = yoke_buffer_rows(counts);
  YOKE_TRY(yoke_buffer_reset(sums, rows));
  if (rows == 0) return YOKE_OK;

  yoke_owner *owner = sums->owner;
  const partition cut = partition_of(rows);
  YOKE_TRY(equip(owner));
  YOKE_TRY(yoke_buffer_reset(owner->scratch, (cut.count - 1) * (int64_t)sizeof(int32_t)));
  const yoke_argument input = YOKE_ROWS(counts, YOKE_READ, 0, rows);
  if (cut.count > 1)
    YOKE_TRY(YOKE_LAUNCH(owner->primitives, "total_chunks", TEAMS(cut.count - 1),
                         YOKE_VALUE(int64_t, cut.chunk), input, YOKE_OUT(owner->scratch)));
  return YOKE_LAUNCH(owner->primitives, "scan_chunks", TEAMS(cut.count),
                     YOKE_VALUE(int64_t, cut.chunk), YOKE_VALUE(int64_t, rows), input,
                     YOKE_IN(owner->scratch), YOKE_OUT(sums));
}

// Leaves a row of `width` results in `to` for each chunk of the `rows` rows of `from`.
static yoke_status reduce_chunks(yoke_buffer *from, int64_t rows, int64_t width,
                                 yoke_operation operation, yoke_buffer *to) {
  const partition cut = partition_of(rows);
  const int64_t row_bytes = width * (int64_t)sizeof(double);
  YOKE_TRY(yoke_buffer_reset(to, cut.count * row_bytes / (int64_t)to->row_bytes));
  const yoke_argument arguments[] = {YOKE_VALUE(int64_t, cut.chunk),
                                     YOKE_VALUE(int64_t, rows),
                                     YOKE_VALUE(int64_t, width),
                                     YOKE_ROWS(from, YOKE_READ, 0, yoke_buffer_rows(from)),
                                     YOKE_OUT(to),
                                     YOKE_VALUE(double, operation == YOKE_MINIMUM ? -1 : 1)};
  const bool sums = operation == YOKE_SUM; // which takes no sign
  return yoke_program_launch(to->owner->primitives, sums ? "sum_chunks" : "bound_chunks",
                             TEAMS(cut.count * width), arguments, YOKE_COUNT(arguments) - sums);
}

yoke_status yoke_buffer_reduce(yoke_buffer *values, yoke_operation operation, yoke_buffer *result) {
  YOKE_TRY(check_pair(values, result, YOKE_DOUBLE, "reduce"));
  if (!yoke_is_operation(operation))
    return yoke_buffer_fail(values, "is reduced without an operation from yoke_operation");
  yoke_owner *owner = result->owner;
  YOKE_TRY(equip(owner));
  const int64_t rows = yoke_buffer_rows(values);
  const int64_t width = (int64_t)(values->row_bytes / sizeof(double));
  const int64_t chunks = partition_of(rows).count;
  if (chunks == 1) return reduce_chunks(values, rows, width, operation, result);
  YOKE_TRY(reduce_chunks(values, rows, width, operation, owner->scratch));
  return reduce_chunks(owner->scratch, chunks, width, operation, result);
}
