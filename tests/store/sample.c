// A small job on the store alone, for test_segments.py: `sample OUTPUT [KEY=NUMBER]...` stores
// frames whose numbers count up, takes checkpoints, and continues from OUTPUT.state if that is
// there.
#include "base/services.h"
#include "comm/world.h"
#include "store/export.h"
#include "store/faults.h"
#include "store/file.h"
#include "store/import.h"
#include "timing/timers.h"

#include <limits.h>
#include <unistd.h>

enum { FRAMES, STREAM, STEPS, LATE, DATASETS };
enum { LATE_FRAME = 5, MOST_OWN = 64 };

typedef struct job {
  char **words;
  yoke_stage stage;
  char state_path[PATH_MAX];
  int rank, ranks;
  int64_t frame, streamed, rows;
  yoke_seal seal;
  yoke_dataset *datasets[DATASETS];
} job;

static int64_t setting(const job *self, const char *key, int64_t otherwise) {
  for (char **word = self->words + 2; *word; word++)
    if (!strncmp(*word, key, strlen(key))) return strtol(*word + strlen(key), NULL, 10);
  return otherwise;
}

// The first rank has no rows unless it is alone, and the last has the most.
static int64_t first_row(const job *self, int rank, int64_t rows) {
  const int64_t weights = (int64_t)self->ranks * (self->ranks - 1);
  return weights ? rows * rank * (rank - 1) / weights : rows * rank;
}

static double *count_up(job *self, int64_t start, int64_t rows, int width, int64_t *own) {
  const int64_t first = first_row(self, self->rank, rows);
  *own = first_row(self, self->rank + 1, rows) - first;
  double *values = yoke_stage_allocate(&self->stage, *own * width, sizeof *values);
  for (int64_t k = 0; values && k < *own * width; k++)
    values[k] = (double)((start + first) * width + k);
  return values;
}

static yoke_status append(job *self, int dataset, int64_t start, int64_t rows, int width) {
  int64_t own = 0;
  double *values = count_up(self, start, rows, width, &own);
  const yoke_status status = yoke_dataset_append(self->datasets[dataset], values, own);
  free(values);
  return status;
}

static yoke_status lay_out(job *self) {
  yoke_stage *stage = &self->stage;
  const yoke_dataset_spec *specs[] = {
      YOKE_SPEC(yoke_dataset_spec, .path = "frames", .type = YOKE_DOUBLE, .row_shape = {3},
                .unit = "m", .frame_rows = self->rows),
      YOKE_SPEC(yoke_dataset_spec, .path = "100%/stream", .type = YOKE_DOUBLE),
      YOKE_SPEC(yoke_dataset_spec, .path = "steps", .type = YOKE_INT64, .replicated = true)};
  for (int k = FRAMES; k <= STEPS; k++)
    YOKE_TRY(yoke_dataset_create(stage, specs[k], &self->datasets[k]));
  YOKE_TRY(yoke_store_link(stage, "alias", "steps"));
  YOKE_TRY(yoke_store_link(stage, "/steps", "steps"));
  YOKE_TRY(yoke_store_text_array(stage, "names", (const char *[]){"Å", "b"}, 2));
  YOKE_TRY(yoke_store_text_array(stage, "no_names", NULL, 0));
  YOKE_TRY(yoke_attribute_numbers(stage, ".", "no_numbers", YOKE_DOUBLE, NULL, 0));
  int64_t own = 0;
  double *values = count_up(self, 0, 7 * self->rows, 1, &own);
  const yoke_status status = yoke_store_array(
      stage, YOKE_SPEC(yoke_dataset_spec, .path = "array", .type = YOKE_DOUBLE), values, own);
  free(values);
  return status;
}

static yoke_status store_frame(job *self) {
  yoke_stage *stage = &self->stage;
  const int64_t streamed = self->frame % 4 * self->rows;
  YOKE_TRY(append(self, FRAMES, self->frame * self->rows, self->rows, 3));
  YOKE_TRY(append(self, STREAM, self->streamed, streamed, 1));
  YOKE_TRY(yoke_dataset_append(self->datasets[STEPS], &self->frame, 1));
  if (self->frame >= LATE_FRAME && !self->datasets[LATE])
    YOKE_TRY(yoke_dataset_create(
        stage, YOKE_SPEC(yoke_dataset_spec, .path = "late", .type = YOKE_DOUBLE, .frame_rows = 2),
        &self->datasets[LATE]));
  if (self->datasets[LATE]) YOKE_TRY(append(self, LATE, (self->frame - LATE_FRAME) * 2, 2, 1));
  if (self->frame == 1)
    YOKE_TRY(yoke_attribute_text(stage, "frames", "once", "in the second frame"));
  YOKE_TRY(yoke_attribute_numbers(stage, ".", "last", YOKE_INT64, &self->frame, YOKE_AS_SCALAR));
  self->frame++;
  self->streamed += streamed;
  return yoke_store_commit(stage);
}

static yoke_status save(job *self) {
  yoke_session *session = self->stage.session;
  YOKE_TRY(yoke_store_seal(session, &self->seal));
  const uint64_t numbers[] = {self->seal.segments, self->seal.token, self->frame, self->streamed};
  int64_t own = 0;
  double *values = count_up(self, 0, MOST_OWN, 1, &own);
  const yoke_file_entry entries[] = {
      {.path = "numbers", .type = YOKE_UINT64, .rows = numbers, .count = YOKE_COUNT(numbers)},
      {.path = "a/text", .text = "two\nlines"},
      {.path = "a/rows", .type = YOKE_DOUBLE, .rows = values, .count = own, .partitioned = true}};
  yoke_export *file = NULL;
  yoke_status status = yoke_export_open(session, session->world, self->state_path, &file);
  for (int k = 0; k < YOKE_COUNT(entries) && status == YOKE_OK; k++)
    status = yoke_export_add(file, &entries[k]);
  free(values);
  return file ? yoke_export_close(file, status) : status;
}

// Prints what this rank gets.
static yoke_status restore(job *self, yoke_import *file) {
  const yoke_column *column = NULL;
  uint64_t numbers[4];
  YOKE_TRY(yoke_import_find(file, "numbers", &column));
  YOKE_TRY(yoke_import_read(file, column, 0, 4, yoke_import_type(file, column), numbers));
  self->seal = (yoke_seal){(int64_t)numbers[0], numbers[1]};
  self->frame = (int64_t)numbers[2];
  self->streamed = (int64_t)numbers[3];
  const char *text = NULL;
  int64_t first = 0, rows = 0;
  double values[MOST_OWN] = {0};
  YOKE_TRY(yoke_import_text(file, "a/text", &text));
  YOKE_TRY(yoke_import_find(file, "a/rows", &column));
  YOKE_TRY(yoke_import_part(file, column, self->rank, self->ranks, &first, &rows));
  YOKE_TRY(yoke_import_read(file, column, first, rows, YOKE_DOUBLE, values));
  printf("rank %d has %d rows from %g and %zu letters\n", self->rank, (int)rows, values[0],
         strlen(text));
  return YOKE_OK;
}

static yoke_status start(job *self) {
  yoke_session *session = self->stage.session;
  if (access(self->state_path, F_OK) == 0) {
    yoke_import *file = NULL;
    YOKE_TRY(yoke_import_open(session, self->state_path, &file));
    const yoke_status status = restore(self, file);
    yoke_import_close(file);
    YOKE_TRY(status);
  }
  const yoke_destination destination = {.input = "in",
                                        .output = self->words[1],
                                        .force = setting(self, "force=", 0),
                                        .seal = self->seal,
                                        .compress = setting(self, "compress=", 0),
                                        .writing = setting(self, "writing=", YOKE_WRITING_AUTO)};
  YOKE_TRY(yoke_store_check(session, &destination));
  return yoke_store_open(session, &destination);
}

static yoke_status run(job *self) {
  bool is_complete = false;
  YOKE_TRY(yoke_store_find_complete(self->stage.session, self->words[1], &is_complete));
  if (is_complete && access(self->state_path, F_OK) == 0) return YOKE_OK;
  YOKE_TRY(start(self));
  YOKE_TRY(lay_out(self));
  const int64_t every = setting(self, "every=", INT64_MAX);
  while (self->frame < setting(self, "frames=", 10)) {
    YOKE_TRY(store_frame(self));
    if (self->frame % every == 0) YOKE_TRY(save(self));
    if (self->frame == setting(self, "stop=", -1)) return YOKE_STOPPED;
    if (self->frame == setting(self, "wait=", -1)) getchar();
  }
  return YOKE_OK;
}

int main(int count, char **words) {
  yoke_session session = {.services = &yoke_core_services};
  if (count < 2 || yoke_timers_create(&session) != YOKE_OK || yoke_world_start(&session) != YOKE_OK)
    return YOKE_FAILED;
  job self = {.words = words,
              .stage = {session.services, &session, "job", .comm = session.world},
              .rank = yoke_comm_rank(session.world),
              .ranks = yoke_comm_size(session.world)};
  snprintf(self.state_path, sizeof self.state_path, "%s.state", words[1]);
  self.rows = setting(&self, "rows=", 1000);
  faults_arm(setting(&self, "die=", 0), setting(&self, "full=", 0));
  yoke_status status = yoke_comm_agree(session.world, yoke_store_close(&session, run(&self)));
  if (status == YOKE_OK && self.rank == 0) yoke_export_remove(self.state_path);
  faults_disarm(setting(&self, "count=", 0));
  status = yoke_world_end(&session, status);
  yoke_timers_destroy(session.timers);
  return status;
}
