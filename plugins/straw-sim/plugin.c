// Streams of straw tube hits with their truth, for children, for the output, or for later stages.
#include <inttypes.h>
#include <string.h>

#include "slice.h"
#include "truth.h"

enum { KEPT_COLUMNS = SIM_TIME + 1 };

typedef struct straw_sim {
  sim_slicer slicer;
  straw_truth truth;
  straw_truth_listener *listeners;
  yoke_dataset *datasets[SIM_COLUMNS]; // NULL unless they are stored
  int64_t hits;                        // of this rank
  int64_t step, done;                  // the next batch, and the collisions before it
} straw_sim;

static yoke_status create(yoke_stage *stage, void **state) {
  straw_sim *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  YOKE_TRY(sim_slicer_create(stage, &self->slicer));
  self->truth.listeners = &self->listeners;
  return yoke_stage_offer(stage, STRAW_TRUTH, STRAW_TRUTH_VERSION, &self->truth);
}

// Where the whole stream is to stay: a value of the option `keep`.
static const char *place_to_keep(yoke_stage *stage) {
  const yoke_value *option = yoke_stage_option(stage, "keep");
  if (option) return yoke_value_text(option);
  for (int k = 0; k < KEPT_COLUMNS; k++)
    if (yoke_stage_reader(stage, sim_columns[k].name, YOKE_READ_AFTERWARDS)) return "device";
  return "none";
}

static yoke_status refuse_late_readers(yoke_stage *stage, bool is_kept) {
  for (int k = is_kept ? KEPT_COLUMNS : 0; k < SIM_COLUMNS; k++) {
    const char *reader = yoke_stage_reader(stage, sim_columns[k].name, YOKE_READ_AFTERWARDS);
    if (reader)
      return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                             "%s would find nothing in %s/%s; put it under `each` of %s%s", reader,
                             yoke_stage_name(stage), sim_columns[k].name, yoke_stage_name(stage),
                             k < KEPT_COLUMNS ? ", or leave out `keep: none`" : "");
  }
  return YOKE_OK;
}

static bool needs_batches(yoke_stage *stage, const straw_sim *self) {
  const bool has_children = yoke_stage_next_due(stage, -1) < INT64_MAX;
  return has_children || self->listeners || yoke_option_flag(stage, "store");
}

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

static yoke_status open_datasets(yoke_stage *stage, straw_sim *self) {
  for (int k = 0; k < SIM_COLUMNS; k++) {
    const yoke_buffer_spec *column = yoke_buffer_describe(self->slicer.columns[k]);
    YOKE_TRY(
        yoke_dataset_create(stage,
                            YOKE_SPEC(yoke_dataset_spec, .path = column->name, .type = column->type,
                                      .row_shape = {column->row_shape[0]}, .unit = column->unit),
                            &self->datasets[k]));
  }
  // Where `track` looks for them.
  YOKE_TRY(yoke_store_link(stage, "/tube_id", "tube_id"));
  return yoke_store_link(stage, "/time", "time");
}

static yoke_status store_batch(yoke_stage *stage, const straw_sim *self) {
  for (int k = 0; k < SIM_COLUMNS; k++) {
    yoke_buffer *column = self->slicer.columns[k];
    const void *rows = yoke_buffer_host(column, YOKE_READ);
    if (!rows) return YOKE_FAILED;
    YOKE_TRY(yoke_dataset_append(self->datasets[k], rows, yoke_buffer_rows(column)));
  }
  return yoke_store_commit(stage);
}

static yoke_status tell_truth(const straw_sim *self) {
  yoke_buffer *const *columns = self->slicer.columns;
  const straw_truth_batch batch = {.hit_particle = columns[SIM_PARTICLE],
                                   .time = columns[SIM_COLLISION_TIME],
                                   .charge = columns[SIM_CHARGE],
                                   .momentum = columns[SIM_MOMENTUM],
                                   .vertex = columns[SIM_VERTEX],
                                   .settled = self->slicer.settled};
  for (const straw_truth_listener *listener = self->listeners; listener; listener = listener->next)
    YOKE_TRY(listener->hear(listener->state, &batch));
  return YOKE_OK;
}

// The ranks take the slices in turn. An empty stream has one empty batch.
static yoke_status run(yoke_stage *stage, void *state) {
  straw_sim *self = state;
  const bool is_kept = strcmp(place_to_keep(stage), "none") != 0;
  YOKE_TRY(refuse_late_readers(stage, is_kept));
  if (is_kept && !needs_batches(stage, self)) return YOKE_OK;
  if (yoke_option_flag(stage, "store")) YOKE_TRY(open_datasets(stage, self));
  yoke_comm *comm = yoke_stage_comm(stage);
  const int64_t total = self->slicer.settings.collisions;
  const int64_t ranks = yoke_comm_size(comm), rank = yoke_comm_rank(comm);
  do {
    const int64_t done = self->done;
    const int64_t count = least(self->slicer.settings.batch * ranks, total - done);
    YOKE_TIMED(stage, "simulate",
               yoke_comm_agree(comm, sim_slicer_make(&self->slicer, done + count * rank / ranks,
                                                     done + count * (rank + 1) / ranks)));
    self->hits += yoke_buffer_rows(self->slicer.columns[SIM_TIME]);
    if (self->datasets[0]) YOKE_TIMED(stage, "store", store_batch(stage, self));
    if (self->listeners) YOKE_TIMED(stage, "truth", tell_truth(self));
    YOKE_TRY(yoke_stage_run_children(stage, self->step++));
    self->done += count;
    yoke_stage_progress(stage, self->done, total, "collisions");
    if (self->done < total) YOKE_TRY(yoke_checkpoint_point(stage));
  } while (self->done < total);
  return YOKE_OK;
}

static yoke_status keep_progress(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  (void)stage;
  straw_sim *self = state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "step", YOKE_INT64, self->step));
  YOKE_TRY(YOKE_KEEP(checkpoint, "collisions", YOKE_INT64, self->done));
  YOKE_TRY(yoke_checkpoint_sums(checkpoint, "hits", YOKE_INT64, &self->hits, 1));
  return sim_cursor_keep(&self->slicer.cursor, checkpoint);
}

// `share_done` of the rank's collisions tells how much room the rest will need.
static yoke_status append(yoke_buffer *whole, yoke_side side, int64_t kept, yoke_buffer *batch,
                          double share_done) {
  const int64_t rows = yoke_buffer_rows(batch);
  if (kept + rows > yoke_buffer_rows(whole))
    YOKE_TRY(yoke_buffer_resize(whole, (int64_t)((double)(kept + rows) * (1.02 / share_done))));
  return yoke_buffer_transfer(whole, side, kept, batch, 0, rows, NULL);
}

// Later stages want one stretch of time on each rank, so this is a pass of its own.
static yoke_status keep(yoke_stage *stage, straw_sim *self, yoke_side side) {
  sim_slicer *slicer = &self->slicer;
  const yoke_comm *comm = yoke_stage_comm(stage);
  const int64_t total = slicer->settings.collisions;
  const int64_t first = total * yoke_comm_rank(comm) / yoke_comm_size(comm);
  const int64_t end = total * (yoke_comm_rank(comm) + 1) / yoke_comm_size(comm);
  yoke_buffer *whole[KEPT_COLUMNS];
  for (int k = 0; k < KEPT_COLUMNS; k++) {
    yoke_buffer_spec spec = *yoke_buffer_describe(slicer->columns[k]);
    spec.name = k == SIM_TIME ? "whole_time" : "whole_tube_id";
    YOKE_TRY(yoke_buffer_create(stage, &spec, &whole[k]));
  }
  self->hits = 0;
  for (int64_t from = first, to; from < end; from = to) {
    to = least(from + slicer->settings.batch, end);
    YOKE_TRY(sim_slicer_make(slicer, from, to));
    for (int k = 0; k < KEPT_COLUMNS; k++)
      YOKE_TRY(append(whole[k], side, self->hits, slicer->columns[k],
                      (double)(to - first) / (double)(end - first)));
    self->hits += yoke_buffer_rows(slicer->columns[SIM_TIME]);
    yoke_stage_progress(stage, to - first, end - first, "collisions");
  }
  YOKE_TRY(sim_slicer_make(slicer, end, end));
  for (int k = 0; k < KEPT_COLUMNS; k++) {
    YOKE_TRY(yoke_buffer_resize(whole[k], self->hits));
    YOKE_TRY(yoke_buffer_swap(whole[k], slicer->columns[k]));
    yoke_buffer_destroy(whole[k]);
  }
  return YOKE_OK;
}

static yoke_status finish(yoke_stage *stage, void *state) {
  straw_sim *self = state;
  yoke_comm *comm = yoke_stage_comm(stage);
  const char *place = place_to_keep(stage);
  if (strcmp(place, "none") != 0)
    YOKE_TIMED(stage, "keep",
               yoke_comm_agree(
                   comm, keep(stage, self, strcmp(place, "host") == 0 ? YOKE_HOST : YOKE_DEVICE)));
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_SUM, YOKE_INT64, &self->hits, 1));
  yoke_stage_say(stage, "%" PRId64 " hits from %" PRId64 " collisions", self->hits,
                 self->slicer.settings.collisions);
  return yoke_attribute_numbers(stage, ".", "hits", YOKE_INT64, &self->hits, YOKE_AS_SCALAR);
}

static void destroy(void *state) {
  sim_slicer_free(&((straw_sim *)state)->slicer);
  free(state);
}

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,
               .name = "straw-sim",
               .version = STRAW_SIM_VERSION,
               .summary = "simulates a stream of straw tube hits with its truth, on the device",
               .options = sim_options,
               .writes = sim_columns,
               .create = create,
               .run = run,
               .finish = finish,
               .save = keep_progress,
               .restore = keep_progress,
               .destroy = destroy};
