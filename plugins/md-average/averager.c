#include "averager.h"

yoke_status averager_take_keyword(md_instance *self, md_words *words, const char *const *keywords,
                                  int own, int *index) {
  averager *fix = self->state;
  YOKE_TRY(md_words_choice(words, "value or keyword", keywords, index));
  const char *keyword = keywords[*index];
  if (*index < own) return YOKE_OK;
  if (!strcmp(keyword, "ave")) return history_take(words, &fix->history);
  if (!strcmp(keyword, "start"))
    return md_words_integer(words, keyword, 0, LAST_STEP, &fix->schedule.start);
  return report_take(words, keyword, &fix->report);
}

yoke_status averager_resize(md_instance *self, int64_t rows) {
  averager *fix = self->state;
  if (fix->table && rows == self->results.rows) return YOKE_OK;
  const int columns = self->results.columns ? self->results.columns : 1;
  if (rows > MOST_ENTRIES / columns)
    return md_refuse(self->origin, "%" PRId64 " rows of %d are more than %" PRId64 " numbers", rows,
                     columns, MOST_ENTRIES);
  self->results.rows = rows;
  return renew_numbers(self, &fix->table, rows * columns);
}

yoke_status averager_table(md_instance *self, const double **values) {
  const averager *fix = self->state;
  *values = fix->table;
  return YOKE_OK;
}

yoke_status averager_keep(md_instance *self, yoke_checkpoint *checkpoint) {
  averager *fix = self->state;
  const int columns = self->results.columns ? self->results.columns : 1;
  YOKE_TRY(schedule_keep(&fix->schedule, checkpoint));
  YOKE_TRY(history_keep(self, &fix->history, checkpoint));
  YOKE_TRY(YOKE_KEEP(checkpoint, "body", YOKE_INT64, fix->report.body));
  YOKE_TRY(YOKE_KEEP(checkpoint, "rows", YOKE_INT64, self->results.rows));
  YOKE_TRY(keep_numbers(self, checkpoint, "table", &fix->table, self->results.rows * columns));
  return archive_keep(self, &fix->archive, checkpoint);
}

void averager_destroy(md_instance *self) {
  averager *fix = self->state;
  history_free(&fix->history);
  archive_free(&fix->archive);
  free(fix->table);
}
