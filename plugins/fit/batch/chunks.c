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

static yoke_status keep_in_chunks(batch_chunks *chunks, batch_share share,
                                  const batch_results *results) {
  YOKE_TRY(batch_results_reset(results, share.count));
  for (int64_t done = 0; done < share.count; done += chunks->size) {
    const int64_t fits = smaller(chunks->size, share.count - done);
    batch_slot *slot;
    YOKE_TRY(take_slot(chunks, done / chunks->size, &slot));
    YOKE_TRY(launch(chunks, slot, share, share.first + done, fits, &slot->results));
    for (int k = 0; k < BATCH_RESULTS; k++)
      YOKE_TRY(yoke_buffer_transfer(results->buffers[k], YOKE_HOST, done, slot->results.buffers[k],
                                    0, fits, slot->stream));
    yoke_stage_progress(chunks->problem->stage, done + fits, share.count, "fits");
  }
  return YOKE_OK;
}

yoke_status batch_chunks_keep(batch_chunks *chunks, batch_share share,
                              const batch_results *results) {
  YOKE_TRY(all_on_device(chunks->problem, share)
               ? launch(chunks, chunks->slots, share, share.first, share.count, results)
               : keep_in_chunks(chunks, share, results));
  for (int slot = 0; slot < BATCH_SLOTS; slot++)
    YOKE_TRY(yoke_stream_wait(chunks->problem->stage, chunks->slots[slot].stream));
  return YOKE_OK;
}

// In a round, the ranks take a chunk each, in the order in which the output joins their rows.
static yoke_status start_round(batch_chunks *chunks, int64_t total, int64_t round) {
  yoke_stage *stage = chunks->problem->stage;
  const yoke_comm *comm = yoke_stage_comm(stage);
  const int64_t chunk = round * yoke_comm_size(comm) + yoke_comm_rank(comm);
  const int64_t first = smaller(chunk * chunks->size, total);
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
  const int64_t rounds = (total + round_size - 1) / round_size;
  for (int64_t round = 0; round < rounds + BATCH_SLOTS - 1; round++) {
    if (round < rounds) YOKE_TRY(start_round(chunks, total, round));
    const int64_t oldest = round - (BATCH_SLOTS - 1);
    if (oldest < 0) continue;
    YOKE_TIMED(stage, "store",
               batch_output_add(output, &chunks->slots[oldest % BATCH_SLOTS].results));
    yoke_stage_progress(stage, smaller((oldest + 1) * round_size, total), total, "fits");
  }
  return YOKE_OK;
}
