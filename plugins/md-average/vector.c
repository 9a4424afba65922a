// fix vector: a row for each sample.
#include "archive.h"
#include "inputs.h"

typedef struct vector {
  inputs inputs;
  archive archive;
  int64_t every, most; // only the latest `most` rows are kept
  int64_t sampled_at;
  double *rows;
  int64_t first, capacity; // the rows before `first` have been dropped
} vector;

static yoke_status create(md_instance *self, md_words *words) {
  vector *fix = self->state;
  *fix = (vector){.most = LAST_STEP, .sampled_at = -1};
  YOKE_TRY(md_words_integer(words, "Nevery", 1, INT32_MAX, &fix->every));
  YOKE_TRY(md_take_values(self, words, MD_SCALAR, &fix->inputs.values, &fix->inputs.count));
  while (md_words_left(words)) {
    YOKE_TRY(md_words_choice(words, "value or keyword", MD_CHOICES("nmax"), &(int){0}));
    YOKE_TRY(md_words_integer(words, "nmax", 1, INT32_MAX, &fix->most));
  }
  const int count = fix->inputs.count;
  self->results =
      (md_results){.has_table = true, .columns = count > 1 ? count : 0, .every = fix->every};
  self->rows_vary = true;
  return archive_create(self, &fix->archive, 0, count);
}

static yoke_status prepare(md_instance *self) {
  vector *fix = self->state;
  YOKE_TRY(inputs_describe(self, &fix->inputs, fix->every, &fix->archive));
  self->results.extensive_table = fix->inputs.extensive;
  self->results.unit = fix->inputs.unit;
  return YOKE_OK;
}

static void destroy(md_instance *self) {
  vector *fix = self->state;
  archive_free(&fix->archive);
  free(fix->rows);
}

// Moves the rows to the start, and leaves as much room behind them as they take.
static yoke_status make_room(md_instance *self) {
  vector *fix = self->state;
  const int64_t rows = self->results.rows, count = fix->inputs.count;
  if (fix->first) memmove(fix->rows, fix->rows + fix->first * count, rows * count * sizeof(double));
  fix->first = 0;
  if (fix->capacity > 2 * rows) return YOKE_OK;
  double *grown = realloc(fix->rows, (2 * rows + 1) * count * sizeof *grown);
  if (!grown) return yoke_stage_fail(self->stage, YOKE_FAILED, "out of host memory");
  fix->rows = grown;
  fix->capacity = 2 * rows + 1;
  return YOKE_OK;
}

static yoke_status watch(md_instance *self) {
  vector *fix = self->state;
  const int64_t step = md_state_of(self)->step;
  if (step % fix->every || step == fix->sampled_at || md_state_of(self)->resuming) return YOKE_OK;
  fix->sampled_at = step;
  if (fix->first + self->results.rows == fix->capacity) YOKE_TRY(make_room(self));
  double *row = fix->rows + (fix->first + self->results.rows) * fix->inputs.count;
  YOKE_TRY(inputs_read_scalars(&fix->inputs, row));
  if (self->results.rows < fix->most)
    self->results.rows++;
  else
    fix->first++;
  return archive_add(self, &fix->archive, NULL, 0, row);
}

static yoke_status table(md_instance *self, const double **values) {
  const vector *fix = self->state;
  *values = fix->rows ? fix->rows + fix->first * fix->inputs.count : NULL;
  return YOKE_OK;
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  vector *fix = self->state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "sampled_at", YOKE_INT64, fix->sampled_at));
  YOKE_TRY(YOKE_KEEP(checkpoint, "rows", YOKE_INT64, self->results.rows));
  YOKE_TRY(make_room(self));
  YOKE_TRY(yoke_checkpoint_values(checkpoint, "table", YOKE_DOUBLE, fix->rows,
                                  self->results.rows * fix->inputs.count));
  return archive_keep(self, &fix->archive, checkpoint);
}

const md_style fix_vector = {STYLE(MD_FIX, "vector", vector),
                             .create = create,
                             .prepare = prepare,
                             .destroy = destroy,
                             WATCHES_WITH(watch),
                             .table = table,
                             .keep = keep};
