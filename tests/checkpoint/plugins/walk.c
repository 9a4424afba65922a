// Cells that are scrambled at every step, to the same values on any number of ranks.
// WALK_MISHAP="WHAT STEP RANK" has a rank, at that step, raise the signal number WHAT, or `fail`,
// `fail-to-save`, `hang`, or `hoard` device memory.
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <yoke/yoke.h>

typedef struct walk {
  int64_t step;
  yoke_buffer *cells, *odd_cells, *odd_count;
} walk;

static int64_t option(yoke_stage *stage, const char *name) {
  return yoke_option_integer(stage, name);
}

static yoke_status make(yoke_stage *stage, const char *name, int64_t rows, yoke_buffer **buffer) {
  return yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_INT64, .rows = rows), buffer);
}

// The first rank takes half of the cells and the last the rest, so that shares are uneven.
static yoke_status create(yoke_stage *stage, void **state) {
  walk *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  const yoke_comm *comm = yoke_stage_comm(stage);
  const int64_t count = option(stage, "cells"), rank = yoke_comm_rank(comm);
  const int64_t first = rank ? count / 2 : 0;
  const int64_t end = rank == yoke_comm_size(comm) - 1 ? count : count / 2;
  YOKE_TRY(make(stage, "cell", end - first, &self->cells));
  YOKE_TRY(make(stage, "odd", count, &self->odd_cells));
  YOKE_TRY(make(stage, "odd_count", 1, &self->odd_count));
  int64_t *cells = yoke_buffer_host(self->cells, YOKE_WRITE);
  if (!cells) return YOKE_FAILED;
  for (int64_t i = first; i < end; i++) cells[i - first] = i;
  return yoke_buffer_set_counter(self->odd_cells, self->odd_count);
}

static bool find_mishap(yoke_stage *stage, const walk *self, char what[16]) {
  const char *text = getenv("WALK_MISHAP");
  if (!text) return false;
  char *end;
  snprintf(what, 16, "%.*s", (int)strcspn(text, " "), text);
  return strtol(text + strlen(what), &end, 10) == self->step &&
         strtol(end, NULL, 10) == yoke_comm_rank(yoke_stage_comm(stage));
}

static yoke_status meet_mishap(yoke_stage *stage, walk *self) {
  char what[16];
  if (!find_mishap(stage, self, what)) return YOKE_OK;
  if (strcmp(what, "fail") == 0) return yoke_stage_fail(stage, YOKE_FAILED, "walk has stumbled");
  if (strcmp(what, "hang") == 0) sleep(100);
  if (strcmp(what, "hoard") == 0) {
    yoke_buffer *hoard;
    YOKE_TRY(make(stage, "hoard", INT64_C(1) << 47, &hoard));
    return yoke_buffer_zero(hoard);
  }
  kill(getpid(), (int)strtol(what, NULL, 10));
  usleep(20000); // for the signal to be noted
  return YOKE_OK;
}

static yoke_status take_step(yoke_stage *stage, walk *self, yoke_dataset *frames) {
  const int64_t rows = yoke_buffer_rows(self->cells);
  int64_t *cells = yoke_buffer_host(self->cells, YOKE_READ_WRITE);
  if (!cells) return YOKE_FAILED;
  self->step++;
  for (int64_t i = 0; i < rows; i++) cells[i] = (cells[i] * 48271 + self->step) % 2147483647;
  YOKE_TRY(yoke_dataset_append(frames, cells, rows));
  YOKE_TRY(yoke_stage_run_children(stage, self->step));
  usleep(option(stage, "nap"));
  return yoke_store_commit(stage);
}

static yoke_status pick_odd_cells(walk *self) {
  const int64_t *cells = yoke_buffer_host(self->cells, YOKE_READ);
  int64_t *odd = yoke_buffer_host(self->odd_cells, YOKE_WRITE);
  int64_t *count = yoke_buffer_host(self->odd_count, YOKE_WRITE);
  if (!cells || !odd || !count) return YOKE_FAILED;
  *count = 0;
  for (int64_t i = 0; i < yoke_buffer_rows(self->cells); i++)
    if (cells[i] % 2) odd[(*count)++] = cells[i];
  return YOKE_OK;
}

static yoke_status run(yoke_stage *stage, void *state) {
  walk *self = state;
  yoke_dataset *frames;
  YOKE_TRY(yoke_dataset_create(stage,
                               YOKE_SPEC(yoke_dataset_spec, .path = "frames", .type = YOKE_INT64,
                                         .frame_rows = option(stage, "cells")),
                               &frames));
  printf("rank %d walks from step %" PRId64 " with %" PRId64 " cells\n",
         yoke_comm_rank(yoke_stage_comm(stage)), self->step, yoke_buffer_rows(self->cells));
  while (self->step < option(stage, "steps")) {
    YOKE_TRY(take_step(stage, self, frames));
    YOKE_TRY(meet_mishap(stage, self));
    YOKE_TRY(yoke_checkpoint_point(stage));
  }
  return pick_odd_cells(self);
}

static yoke_status keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  walk *self = state;
  char what[16];
  if (find_mishap(stage, self, what) && strcmp(what, "fail-to-save") == 0)
    return yoke_stage_fail(stage, YOKE_FAILED, "walk cannot save");
  const char *ground = getenv("WALK_GROUND") ? "sand" : "rock";
  YOKE_TRY(yoke_checkpoint_match(checkpoint, "ground", ground, strlen(ground)));
  YOKE_TRY(yoke_checkpoint_values(checkpoint, "step", YOKE_INT64, &self->step, 1));
  return yoke_checkpoint_buffer(checkpoint, "cells", self->cells);
}

#define INTEGER(key, value)                                                                        \
  { .name = (key), .type = YOKE_OPTION_INTEGER, .fallback = (value) }

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,
               .name = "walk",
               .options = (const yoke_option[]){INTEGER("steps", "10"),
                                                INTEGER("cells", "12"),
                                                INTEGER("nap", "0"),
                                                {.name = "map", .type = YOKE_OPTION_PATH},
                                                {.name = "diary", .type = YOKE_OPTION_OUTPUT},
                                                {0}},
               .writes = (const yoke_port[]){{"cell", NULL}, {"odd", NULL}, {0}},
               .create = create,
               .run = run,
               .destroy = free,
               .save = keep,
               .restore = keep};
