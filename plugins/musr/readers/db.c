// TRIUMF's DB: parts that a keyword opens, the last being "DATA name name ...". A point is either
// lines "name = value, error, error,\" closed by "run,,, title", or one line of such triples.
#include "readers/formats.h"
#include "readers/text.h"

#include <math.h>
#include <string.h>

typedef enum part { OTHER, TITLE, LABELS } part;

static bool opens_part(const char *line, part *opened) {
  static const char *const keywords[] = {"ABSTRACT", [TITLE] = "TITLE", [LABELS] = "LABELS",
                                         "COMMENTS"};
  for (int k = 0; k < YOKE_COUNT(keywords); k++) {
    if (strcasecmp(line, keywords[k]) != 0) continue;
    *opened = k == TITLE || k == LABELS ? (part)k : OTHER;
    return true;
  }
  return false;
}

// Free text may start with the word too, so a DATA line counts only
// where a point, or the line that announces points, comes next.
static bool opens_data(const musr_text *text, const char *line) {
  if (strncasecmp(line, "DATA", 4) != 0 || (line[4] != ' ' && line[4] != '\t')) return false;
  if (!text->rest) return true;
  const char *next = text->rest + strspn(text->rest, " \t\n");
  return strchr("\\#%+-.0123456789", *next) || next[strcspn(next, "=\n")] == '=';
}

// Up to and including the DATA line.
static yoke_status read_preamble(musr_text *text) {
  musr_data *data = &text->reading->data;
  const char **labels = musr_reading_allocate(text->reading, text->lines, sizeof *labels);
  if (!labels) return YOKE_BAD_INPUT;
  int64_t label_count = 0;
  part current = OTHER;
  char *line;
  while ((line = musr_text_filled_line(text)) && !opens_data(text, line)) {
    if (opens_part(line, &current)) continue;
    if (current == LABELS) labels[label_count++] = line;
    if (current == TITLE && !*data->title) data->title = line;
  }
  if (!line)
    return musr_text_refuse(text, "a DB file needs 'DATA name name ...' before its points");
  musr_text_word(&line);
  YOKE_TRY(musr_text_add_columns(text, musr_text_count_words(line)));
  for (int k = 0; k < data->column_count; k++) {
    data->columns[k].name = musr_text_word(&line);
    data->columns[k].label = k < label_count ? labels[k] : NULL;
    data->columns[k].values[0] = NAN;
  }
  return YOKE_OK;
}

// In the point in the making, a value is NaN until it is given.
static yoke_status read_triple(const musr_text *text, char **rest, musr_column *column) {
  const int64_t row = text->reading->data.rows;
  const char *value = musr_text_cut(rest, ","), *error = musr_text_cut(rest, ",");
  musr_text_cut(rest, ",");
  if (!isnan(column->values[row]))
    return musr_text_refuse(text, "%.40s comes twice in a point; end each with 'run,,, title'",
                            column->name);
  YOKE_TRY(musr_text_number(text, value ? value : "", &column->values[row]));
  column->errors[row] = 1;
  if (!error || !*error || strcmp(error, "\\") == 0) return YOKE_OK;
  return musr_text_number(text, error, &column->errors[row]);
}

// The exact spelling goes first, since T and t may both be there.
static musr_column *find_column(const musr_data *data, const char *name) {
  musr_column *similar = NULL;
  for (int k = 0; k < data->column_count; k++) {
    if (strcmp(data->columns[k].name, name) == 0) return &data->columns[k];
    if (strcasecmp(data->columns[k].name, name) == 0) similar = &data->columns[k];
  }
  return similar;
}

static yoke_status read_named_value(const musr_text *text, char *line) {
  const char *name = musr_text_cut(&line, "=");
  musr_column *column = find_column(&text->reading->data, name);
  if (!column) return musr_text_refuse(text, "'%.40s' is not among the names after DATA", name);
  YOKE_TRY(read_triple(text, &line, column));
  if (!line || !line[strspn(line, " \t,\\")]) return YOKE_OK;
  return musr_text_refuse(text, "more than a value and two errors; write 1.5 with a point");
}

static yoke_status close_point(const musr_text *text, char *line, bool has_named_values) {
  musr_data *data = &text->reading->data;
  musr_column *run = find_column(data, "RUN");
  if (has_named_values && run && isnan(run->values[data->rows]))
    YOKE_TRY(read_triple(text, &line, run));
  for (int k = 0; k < data->column_count; k++) {
    musr_column *column = &data->columns[k];
    if (!has_named_values) YOKE_TRY(read_triple(text, &line, column));
    if (isnan(column->values[data->rows]))
      return musr_text_refuse(text, "the point that ends here lacks %.40s", column->name);
    column->values[data->rows + 1] = NAN; // there is room, since DATA took a line
  }
  data->rows++;
  return YOKE_OK;
}

yoke_status musr_read_db(musr_reading *reading, musr_cursor file) {
  musr_text text;
  YOKE_TRY(musr_text_open(&text, reading, file));
  YOKE_TRY(read_preamble(&text));
  bool in_point = false;
  for (char *line; (line = musr_text_filled_line(&text));) {
    if (strcasecmp(line, "\\-e") == 0) continue;
    const bool is_named = line[strcspn(line, "=,")] == '=';
    YOKE_TRY(is_named ? read_named_value(&text, line) : close_point(&text, line, in_point));
    in_point = is_named;
  }
  if (in_point) return musr_text_refuse(&text, "the last point lacks its line 'run,,, title'");
  return reading->data.rows ? YOKE_OK : musr_text_refuse(&text, "no point follows DATA");
}
