#include "report.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

yoke_status report_take(md_words *words, const char *keyword, report *file) {
  if (!strcmp(keyword, "format")) return md_words_format(words, file->format);
  if (!strncmp(keyword, "title", strlen("title"))) {
    const char digit = keyword[strlen("title")];
    return md_words_text(words, keyword, &file->titles[digit ? digit - '1' : 0]);
  }
  if (!strcmp(keyword, "overwrite")) {
    file->overwrites = true;
    return YOKE_OK;
  }
  file->appends = !strcmp(keyword, "append");
  return md_words_text(words, "the file name", &file->name);
}

yoke_status report_open(md_instance *self, report *file) {
  return file->name ? md_open_output(self, file->name, file->appends, &file->stream) : YOKE_OK;
}

bool report_needs_title(const report *file, int index) {
  if (file->stream && file->titles[index]) fprintf(file->stream, "%s\n", file->titles[index]);
  return file->stream && !file->titles[index];
}

yoke_status report_end_titles(md_instance *self, report *file) {
  YOKE_TRY(md_flush_output(self));
  if (file->stream) file->body = ftello(file->stream);
  return YOKE_OK;
}

yoke_status report_begin(md_instance *self, const report *file) {
  if (!file->overwrites) return YOKE_OK;
  yoke_status status = YOKE_OK;
  if (file->stream && (fseeko(file->stream, file->body, SEEK_SET) != 0 ||
                       ftruncate(fileno(file->stream), file->body) != 0))
    status = md_give_up(self, "cannot overwrite its file: %s", strerror(errno));
  return yoke_comm_agree(yoke_stage_comm(self->stage), status);
}

void report_values(const report *file, const double *values, int count) {
  for (int k = 0; k < count; k++)
    fprintf(file->stream, *file->format ? file->format : " %g", values[k]);
  fputc('\n', file->stream);
}

void report_exactly(const report *file, double value) {
  enum { MOST_DIGITS = 17 };
  char text[32];
  // %g drops the exponent where it has the digits to do without, and LAMMPS does so below 1e16.
  const bool is_plain = fabs(value) >= 1 && fabs(value) < 1e16;
  for (int digits = 1; digits <= MOST_DIGITS; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, value);
    if (strtod(text, NULL) == value && !(is_plain && strchr(text, 'e'))) break;
  }
  fprintf(file->stream, " %s", text);
}
