#include "batch/chunks.h"

#include "batch/source.h"

#include <float.h>
#include <math.h>

// Enough fits to fill a GPU, and few enough that the first upload and the last download are short.
enum { CHUNK_BYTES = 32 << 20 };
// One slow fit holds up its whole wave.
enum { USUAL_MAX_ITERATIONS = 100 };
static const double USUAL_TOLERANCE = 1e-4;

static int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }

// With a row for each fit, or one row for a shared input.
static yoke_status create_input(const batch_problem *problem, const batch_input *input,
                                yoke_buffer **buffer) {
  return yoke_buffer_create(problem->stage,
                            YOKE_SPEC(yoke_buffer_spec, .name = "chunk input", .type = input->type,
                                      .row_shape = {batch_input_width(problem, input)},
                                      .rows = input->layout == BATCH_SHARED),
                            buffer);
}

// A fit to rounded timestamps, say, converges like any other.
static void warn_if_coarse(const batch_problem *problem, const fit_column *column,
                           const float *values) {
  float least = INFINITY, most = -INFINITY;
  for (int64_t i = 0; i < problem->points; i++) {
    least = fminf(least, values[i]);
    most = fmaxf(most, values[i]);
  }
  if (most > least && FLT_EPSILON * fabsf(most) > 1e-3F * (most - least))
    yoke_stage_say(problem->stage,
                   "%s varies only in the last digits that FP32 keeps; subtract its offset in the "
                   "file, or use --precision double",
                   column->source);
}

static yoke_status create_shared(const batch_problem *problem, const batch_input *input,
                                 yoke_buffer **buffer) {
  const fit_column *from = input->column;
  *buffer = from->buffer;
  if (from->buffer) return YOKE_OK;
  YOKE_TRY(create_input(problem, input, buffer));
  void *values = yoke_buffer_host(*buffer, YOKE_WRITE);
  if (!values) return YOKE_FAILED;
  YOKE_TRY(yoke_table_read(from->table, from->column, 0, from->column->rows, input->type, values));
  if (input->type == YOKE_FLOAT && input->cell != FIT_CELL_SIGMA)
    warn_if_coarse(problem, from, values);
  return YOKE_OK;
}

static int64_t choose_size(const batch_chunks *chunks) {
  const yoke_value *wish = yoke_stage_option(chunks->problem->stage, "chunk");
  if (wish) return yoke_value_integer(wish);
  const batch_slot *slot = &chunks->slots[0];
  size_t bytes = batch_results_fit_bytes(&slot->results);
  for (int k = 0; k < chunks->problem->input_count; k++)
    if (slot->inputs[k]) bytes += yoke_buffer_row_bytes(slot->inputs[k]);
  return (int64_t)(CHUNK_BYTES / bytes) + 1;
}

yoke_status batch_chunks_create(batch_problem *problem, batch_chunks *chunks) {
  yoke_stage *stage = problem->stage;
  const yoke_value *limit = yoke_stage_option(stage, "max_iterations");
  const yoke_value *tolerance = yoke_stage_option(stage, "tolerance");
  *chunks = (batch_chunks){.problem = problem,
                           .tolerance = tolerance ? yoke_value_real(tolerance) : USUAL_TOLERANCE,
                           .max_iterations =
                               limit ? (int)yoke_value_integer(limit) : USUAL_MAX_ITERATIONS};
  for (int k = 0; k < problem->input_count; k++) {
    const batch_input *input = &problem->inputs[k];
    if (input->layout == BATCH_SHARED)
      YOKE_TRY(create_shared(problem, input, &chunks->shared[k]));
    else
      for (int slot = 0; slot < BATCH_SLOTS; slot++)
        YOKE_TRY(create_input(problem, input, &chunks->slots[slot].inputs[k]));
  }
  for (int slot = 0; slot < BATCH_SLOTS; slot++)
    YOKE_TRY(batch_results_create(problem, "chunk ", &chunks->slots[slot].results));
  chunks->size = choose_size(chunks);
  return batch_source_build(problem, &chunks->program);
}

// The first slot has the main stream. More streams make all of a rank's launches dearer, so they
// come only with a second chunk.
static yoke_status take_slot(batch_chunks *chunks, int64_t chunk, batch_slot **slot) {
  *slot = &chunks->slots[chunk % BATCH_SLOTS];
  if (*slot == chunks->slots || (*slot)->stream) return YOKE_OK;
  return yoke_stream_create(chunks->problem->stage, &(*slot)->stream);
}

static yoke_status read_file(const batch_input *input, int64_t row, int64_t fits, yoke_buffer *to) {
  void *values = yoke_buffer_host(to, YOKE_WRITE);
  if (!values) return YOKE_FAILED;
  return yoke_table_read(input->column->table, input->column->column, row, fits, input->type,
                         values);
}

static bool is_on_device(const batch_input *input, int64_t row, int64_t fits) {
  const yoke_buffer *buffer = input->column->buffer;
  return buffer && yoke_buffer_is_valid(buffer, YOKE_DEVICE, row, fits);
}

// Finds the kernel's argument for input `k`, and starts to fetch it if need be.
static yoke_status feed(const batch_chunks *chunks, const batch_slot *slot, int k, int64_t row,
                        int64_t fits, yoke_argument *argument) {
  const batch_input *input = &chunks->problem->inputs[k];
  yoke_buffer *from = input->column->buffer, *to = slot->inputs[k];
  if (input->layout == BATCH_SHARED) {
    int64_t rows = 0;
    YOKE_TRY(yoke_buffer_settle(chunks->shared[k], &rows));
    *argument = (yoke_argument)YOKE_ROWS(chunks->shared[k], YOKE_READ, 0, rows);
    return YOKE_OK;
  }
  if (is_on_device(input, row, fits)) {
    *argument = (yoke_argument)YOKE_ROWS(from, YOKE_READ, row, fits);
    return YOKE_OK;
  }
  *argument = (yoke_argument)YOKE_IN(to);
  YOKE_TRY(yoke_buffer_reset(to, fits));
  if (from) return yoke_buffer_transfer(to, YOKE_DEVICE, 0, from, row, fits, slot->stream);
  YOKE_TIMED(chunks->problem->stage, "read", read_file(input, row, fits, to));
  return YOKE_OK;
}

// Queues `fits` fits, from number `first` of all on.
static yoke_status launch(const batch_chunks *chunks, const batch_slot *slot, batch_share share,
                          int64_t first, int64_t fits, const batch_results *results) {
  const batch_problem *problem = chunks->problem;
  yoke_argument arguments[2 + BATCH_RESULTS + BATCH_MAX_INPUTS] = {
      YOKE_VALUE(double, chunks->tolerance), YOKE_VALUE(int32_t, chunks->max_iterations)};
  int count = 2;
  YOKE_TRY(batch_results_reset(results, fits));
  if (fits == 0) return YOKE_OK;
  for (int k = 0; k < BATCH_RESULTS; k++)
    arguments[count++] = (yoke_argument)YOKE_OUT(results->buffers[k]);
  for (int k = 0; k < problem->input_count; k++)
    YOKE_TRY(feed(chunks, slot, k, batch_input_row(&problem->inputs[k], share, first), fits,
                  &arguments[count++]));
  yoke_grid grid = {sizeof grid, .size = {fits}, .stream = slot->stream};
  if (problem->in_teams) {
    grid.team_size = FIT_TILE;
    grid.shared_bytes =
        (problem->free_count + FIT_TILE_EXTRA_ROWS) * yoke_type_size(problem->real) * FIT_TILE_ROW;
  }
  return yoke_program_launch(chunks->program, "fit_batch", &grid, arguments, count);
}

static bool all_on_device(const batch_problem *problem, batch_share share) {
  for (const batch_input *input = problem->inputs; input < problem->inputs + problem->input_count;
       input++)
    if (input->layout != BATCH_SHARED &&
        !is_on_device(input, batch_input_row(input, share, share.first), share.count))
      return false;
  return true;
}

// The chunks of a rank's share that are to be made.
typedef struct agenda {
  int64_t count;
  int64_t *numbers; // NULL: all, from 0 on
} agenda;

static yoke_status list_pending(batch_chunks *chunks, const batch_results *results, int64_t fits,
                                agenda *pending) {
  const int32_t *statuses = yoke_buffer_host(results->buffers[BATCH_STATUS], YOKE_READ);
  if (!statuses) return YOKE_FAILED;
  *pending = (agenda){0};
  FIT_ALLOCATE(chunks->problem->stage, pending->numbers, fits / chunks->size + 1);
  for (int64_t fit = 0, listed = -1; fit < fits; fit++)
    if (statuses[fit] == BATCH_PENDING && fit / chunks->size > listed)
      listed = pending->numbers[pending->count++] = fit / chunks->size;
  return YOKE_OK;
}

// `done` becomes the number of the share's fits up to the chunk's end.
static yoke_status keep_chunk(batch_chunks *chunks, batch_share share, int64_t chunk,
                              const batch_results *results, int64_t *done) {
  const int64_t first = chunk * chunks->size, fits = smaller(chunks->size, share.count - first);
  batch_slot *slot;
  YOKE_TRY(take_slot(chunks, chunk, &slot));
  YOKE_TRY(launch(chunks, slot, share, share.first + first, fits, &slot->results));
  for (int k = 0; k < BATCH_RESULTS; k++)
    YOKE_TRY(yoke_buffer_transfer(results->buffers[k], YOKE_HOST, first, slot->results.buffers[k],
                                  0, fits, slot->stream));
  *done = first + fits;
  yoke_stage_progress(chunks->problem->stage, *done, share.count, "fits");
  return YOKE_OK;
}

// A rank that runs out of chunks still attends the checkpoints of the others.
static yoke_status keep_in_chunks(batch_chunks *chunks, batch_share share, agenda pending,
                                  const batch_results *results) {
  yoke_stage *stage = chunks->problem->stage;
  int64_t rounds = pending.count, done = share.count;
  bool is_marked = pending.numbers != NULL;
  YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(stage), YOKE_MAXIMUM, YOKE_INT64, &rounds, 1));
  for (int64_t k = 0; k < rounds; k++) {
    if (k < pending.count)
      YOKE_TRY(keep_chunk(chunks, share, pending.numbers ? pending.numbers[k] : k, results, &done));
    bool due = false;
    if (k + 1 < rounds) YOKE_TRY(yoke_checkpoint_due(stage, &due));
    if (!due) continue;
    if (!is_marked) YOKE_TRY(batch_results_mark_pending(results, done));
    is_marked = true;
    YOKE_TRY(yoke_checkpoint_take(stage));
  }
  return YOKE_OK;
}

yoke_status batch_chunks_keep(batch_chunks *chunks, batch_share share, bool resumes,
                              const batch_results *results) {
  agenda pending = {0};
  if (resumes) {
    YOKE_TRY(list_pending(chunks, results, share.count, &pending));
  } else if (all_on_device(chunks->problem, share)) {
    YOKE_TRY(launch(chunks, chunks->slots, share, share.first, share.count, results));
  } else {
    pending.count = (share.count + chunks->size - 1) / chunks->size;
    YOKE_TRY(batch_results_reset(results, share.count));
  }
  YOKE_TRY(keep_in_chunks(chunks, share, pending, results));
  for (int slot = 0; slot < BATCH_SLOTS; slot++)
    YOKE_TRY(yoke_stream_wait(chunks->problem->stage, chunks->slots[slot].stream));
  return YOKE_OK;
}

// In a round, the ranks take a chunk each, in the order in which the output joins their rows.
static yoke_status start_round(batch_chunks *chunks, int64_t from, int64_t total, int64_t round) {
  yoke_stage *stage = chunks->problem->stage;
  const yoke_comm *comm = yoke_stage_comm(stage);
  const int64_t chunk = round * yoke_comm_size(comm) + yoke_comm_rank(comm);
  const int64_t first = smaller(from + chunk * chunks->size, total);
  const batch_share share = {total, first, smaller(chunks->size, total - first)};
  batch_slot *slot;
  YOKE_TRY(take_slot(chunks, round, &slot));
  YOKE_TRY(launch(chunks, slot, share, first, share.count, &slot->results));
  for (int k = 0; k < BATCH_RESULTS; k++)
    YOKE_TRY(
        yoke_buffer_prefetch(slot->results.buffers[k], YOKE_HOST, 0, share.count, slot->stream));
  return YOKE_OK;
}

yoke_status batch_chunks_pass_on(batch_chunks *chunks, int64_t total, batch_output *output) {
  yoke_stage *stage = chunks->problem->stage;
  const int64_t round_size = chunks->size * yoke_comm_size(yoke_stage_comm(stage));
  const int64_t from = chunks->stored, rounds = (total - from + round_size - 1) / round_size;
  for (int64_t started = 0, oldest = 0; started < rounds;) {
    YOKE_TRY(start_round(chunks, from, total, started++));
    bool due = false;
    if (started < rounds) YOKE_TRY(yoke_checkpoint_due(stage, &due));
    const int64_t may_fly = due || started == rounds ? 0 : BATCH_SLOTS - 1;
    for (; started - oldest > may_fly; oldest++) {
      YOKE_TIMED(stage, "store",
                 batch_output_add(output, &chunks->slots[oldest % BATCH_SLOTS].results));
      chunks->stored = smaller(chunks->stored + round_size, total);
      yoke_stage_progress(stage, chunks->stored, total, "fits");
    }
    if (due) YOKE_TRY(yoke_checkpoint_take(stage));
  }
  chunks->stored = 0;
  return YOKE_OK;
}
