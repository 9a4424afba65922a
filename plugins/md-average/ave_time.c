// fix ave/time: averages of numbers, or of vectors side by side.
#include "averager.h"

typedef struct ave_time {
  averager base;
  inputs inputs;
  bool of_vectors;
  bool *off, *extensive; // for each input; one that is off gives its latest sample
  int64_t rows;          // of the window in hand; numbers make one
  double *sums;
} ave_time;

static yoke_status take_keyword(md_instance *self, md_words *words) {
  enum { MODE, OFF, OWN };
  const ave_time *fix = self->state;
  int keyword = 0;
  int64_t input = 0;
  YOKE_TRY(averager_take_keyword(
      self, words, MD_CHOICES("mode", "off", "ave", "start", "format", REPORT_KEYWORDS), OWN,
      &keyword));
  if (keyword == MODE)
    return md_words_choice(words, "mode", MD_CHOICES("scalar", "vector"), &keyword);
  if (keyword != OFF) return YOKE_OK;
  YOKE_TRY(md_words_integer(words, "off", 1, fix->inputs.count, &input));
  fix->off[input - 1] = true;
  return YOKE_OK;
}

static yoke_status write_titles(md_instance *self) {
  ave_time *fix = self->state;
  report *file = &fix->base.report;
  YOKE_TRY(report_open(self, file));
  if (report_needs_title(file, 0))
    fprintf(file->stream, "# Time-averaged data for fix %s\n", self->id);
  if (fix->of_vectors && report_needs_title(file, 1))
    fputs("# TimeStep Number-of-rows\n", file->stream);
  if (report_needs_title(file, fix->of_vectors ? 2 : 1)) {
    fputs(fix->of_vectors ? "# Row" : "# TimeStep", file->stream);
    for (int k = 0; k < fix->inputs.count; k++)
      fprintf(file->stream, " %s", md_value_name(fix->inputs.values[k]));
    fputc('\n', file->stream);
  }
  return report_end_titles(self, file);
}

static yoke_status shape_results(md_instance *self) {
  ave_time *fix = self->state;
  const int count = fix->inputs.count;
  const bool is_scalar = !fix->of_vectors && count == 1;
  self->results = (md_results){.has_scalar = is_scalar,
                               .has_table = !is_scalar,
                               .columns = fix->of_vectors && count > 1 ? count : 0,
                               .every = fix->base.schedule.frequency};
  if (fix->of_vectors) return archive_create(self, &fix->base.archive, count, 0);
  self->extensive_elements = fix->extensive;
  YOKE_TRY(averager_resize(self, count));
  return archive_create(self, &fix->base.archive, 0, count);
}

static yoke_status create(md_instance *self, md_words *words) {
  ave_time *fix = self->state;
  YOKE_TRY(schedule_take(words, 0, &fix->base.schedule));
  fix->of_vectors = lies_ahead(words, "mode", "vector");
  YOKE_TRY(md_take_values(self, words, fix->of_vectors ? MD_VECTOR : MD_SCALAR, &fix->inputs.values,
                          &fix->inputs.count));
  fix->off = yoke_stage_allocate(self->stage, fix->inputs.count, sizeof(bool));
  fix->extensive = yoke_stage_allocate(self->stage, fix->inputs.count, sizeof(bool));
  if (!fix->off || !fix->extensive) return YOKE_FAILED;
  while (md_words_left(words)) YOKE_TRY(take_keyword(self, words));
  YOKE_TRY(shape_results(self));
  return write_titles(self);
}

static yoke_status prepare(md_instance *self) {
  ave_time *fix = self->state;
  YOKE_TRY(inputs_describe(self, &fix->inputs, fix->base.schedule.every, &fix->base.archive));
  self->results.extensive_scalar = self->results.extensive_table = fix->inputs.extensive;
  self->results.unit = fix->inputs.unit;
  int64_t rows = 0;
  for (int k = 0; k < fix->inputs.count; k++) {
    const md_value_facts *facts = NULL;
    YOKE_TRY(md_value_describe(fix->inputs.values[k], &facts));
    fix->extensive[k] = facts->extensive;
    if (!rows) rows = facts->rows;
    if (k == 0) fix->base.archive.has_axis = facts->is_axis && self->results.columns > 1;
  }
  fix->base.archive.signal = fix->base.archive.has_axis ? 1 : 0;
  self->rows_vary |= fix->of_vectors && !rows;
  return fix->of_vectors && !fix->base.history.outputs ? averager_resize(self, rows) : YOKE_OK;
}

static void destroy(md_instance *self) {
  const ave_time *fix = self->state;
  averager_destroy(self);
  free(fix->off);
  free(fix->extensive);
  free(fix->sums);
}

static yoke_status add_sample(md_instance *self, int input) {
  ave_time *fix = self->state;
  md_value *value = fix->inputs.values[input];
  const bool is_first = !fix->base.schedule.taken;
  double scalar = 0;
  const double *elements = &scalar;
  int64_t rows = 1;
  YOKE_TRY(fix->of_vectors ? md_value_vector(value, &elements, &rows)
                           : md_value_scalar(value, &scalar));
  if (is_first && input == 0 && (!fix->sums || rows != fix->rows)) {
    fix->rows = rows;
    YOKE_TRY(renew_numbers(self, &fix->sums, rows * fix->inputs.count));
  }
  if (rows != fix->rows)
    return md_refuse(self->origin,
                     "%s has %" PRId64 " rows at step %" PRId64
                     ", and what it is averaged with %" PRId64,
                     md_value_name(value), rows, md_state_of(self)->step, fix->rows);
  for (int64_t row = 0; row < rows; row++) {
    double *sum = &fix->sums[row * fix->inputs.count + input];
    *sum = elements[row] + (is_first || fix->off[input] ? 0 : *sum);
  }
  return YOKE_OK;
}

static yoke_status average(md_instance *self) {
  ave_time *fix = self->state;
  averager *base = &fix->base;
  const int count = fix->inputs.count;
  const int64_t size = fix->rows * count;
  for (int64_t k = 0; k < size; k++)
    if (!fix->off[k % count]) fix->sums[k] /= (double)base->schedule.repeat;
  YOKE_TRY(history_add(self, &base->history, fix->sums, size));
  if (fix->of_vectors) YOKE_TRY(averager_resize(self, fix->rows));
  for (int64_t k = 0; k < size; k++)
    base->table[k] =
        fix->off[k % count] ? fix->sums[k] : base->history.sums[k] / (double)base->history.weight;
  return YOKE_OK;
}

static void write_output(const ave_time *fix, int64_t step) {
  const report *file = &fix->base.report;
  if (fix->of_vectors) fprintf(file->stream, "%" PRId64 " %" PRId64 "\n", step, fix->rows);
  for (int64_t row = 0; row < fix->rows; row++) {
    fprintf(file->stream, "%" PRId64, fix->of_vectors ? row + 1 : step);
    report_values(file, fix->base.table + row * fix->inputs.count, fix->inputs.count);
  }
}

static yoke_status watch(md_instance *self) {
  ave_time *fix = self->state;
  averager *base = &fix->base;
  const int64_t step = md_state_of(self)->step;
  if (!schedule_is_due(&base->schedule, md_state_of(self))) return YOKE_OK;
  for (int k = 0; k < fix->inputs.count; k++) YOKE_TRY(add_sample(self, k));
  if (!schedule_advance(&base->schedule)) return YOKE_OK;

  YOKE_TRY(average(self));
  YOKE_TRY(report_begin(self, &base->report));
  if (base->report.stream) write_output(fix, step);
  YOKE_TRY(md_flush_output(self));
  return archive_add(self, &base->archive, base->table, fix->rows, base->table);
}

static yoke_status scalar(md_instance *self, double *value) {
  const ave_time *fix = self->state;
  *value = fix->base.table[0];
  return YOKE_OK;
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  ave_time *fix = self->state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "window/rows", YOKE_INT64, fix->rows));
  YOKE_TRY(
      keep_numbers(self, checkpoint, "window/sums", &fix->sums, fix->rows * fix->inputs.count));
  return averager_keep(self, checkpoint);
}

const md_style fix_ave_time = {STYLE(MD_FIX, "ave/time", ave_time),
                               .create = create,
                               .prepare = prepare,
                               .destroy = destroy,
                               WATCHES_WITH(watch),
                               .scalar = scalar,
                               .table = averager_table,
                               .keep = keep};
