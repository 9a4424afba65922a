// DAT: a row of names, then rows of numbers. A name that ends in "Err" belongs to the column
// before.
#include "readers/formats.h"
#include "readers/text.h"

#include <string.h>

typedef struct fields {
  int count;
  const char **names;
  double *row;
} fields;

static bool is_error(const char *name) {
  const size_t length = strlen(name);
  return length >= 3 && strcmp(name + length - 3, "Err") == 0;
}

static yoke_status read_names(const musr_text *text, char *line, fields *all) {
  char *end;
  if (strtod(line, &end), end > line && strchr(" \t,;", *end))
    return musr_text_refuse(text, "a DAT file starts with a row of names, which is no comment; "
                                  "for plain rows put ASCII on the RUN line");
  const int64_t count = musr_text_count_words(line);
  all->names = musr_reading_allocate(text->reading, count, sizeof *all->names);
  all->row = musr_reading_allocate(text->reading, count, sizeof *all->row);
  if (!all->names || !all->row) return YOKE_BAD_INPUT;
  all->count = (int)count;
  int64_t columns = 0;
  for (int k = 0; k < all->count; k++) {
    all->names[k] = musr_text_word(&line);
    columns += !is_error(all->names[k]);
  }
  YOKE_TRY(musr_text_add_columns(text, columns));
  musr_column *column = text->reading->data.columns;
  for (int k = 0; k < all->count; k++)
    if (!is_error(all->names[k])) column++->name = all->names[k];
  return YOKE_OK;
}

static void store_row(musr_data *data, const fields *all) {
  musr_column *column = data->columns;
  for (int k = 0; k < all->count; k++) {
    if (is_error(all->names[k])) continue;
    const bool has_error = k + 1 < all->count && is_error(all->names[k + 1]);
    column->values[data->rows] = all->row[k];
    column++->errors[data->rows] = has_error ? all->row[k + 1] : 0;
  }
  data->rows++;
}

yoke_status musr_read_dat(musr_reading *reading, musr_cursor file) {
  musr_text text;
  YOKE_TRY(musr_text_open(&text, reading, file));
  fields all = {0};
  char *line = musr_text_filled_line(&text);
  if (line) YOKE_TRY(read_names(&text, line, &all));
  while ((line = musr_text_filled_line(&text))) {
    if (reading->data.rows == 0 && musr_text_count_words(line) < all.count)
      return musr_text_refuse(&text,
                              "the row has fewer values than the %d names; a name may not "
                              "contain blanks",
                              all.count);
    YOKE_TRY(musr_text_row(&text, line, all.count, all.count, all.row));
    store_row(&reading->data, &all);
  }
  if (reading->data.rows) return YOKE_OK;
  return musr_text_refuse(&text, "a DAT file needs a row of names, then rows of numbers");
}
