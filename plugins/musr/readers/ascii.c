// ASCII: an optional HEADER of "KEY: value" lines, then DATA and rows of x, y and perhaps y's
// error.
#include "readers/formats.h"
#include "readers/quantity.h"
#include "readers/text.h"

#include <string.h>

static yoke_status read_key(const musr_text *text, char *line) {
  musr_data *data = &text->reading->data;
  const char *key = musr_text_cut(&line, ":"), *value = musr_text_cut(&line, "");
  if (!value)
    return musr_text_refuse(text, "'%.40s' is no 'KEY: value'; put a line DATA before the rows",
                            key);
  if (strcasecmp(key, "TITLE") == 0) data->title = value;
  if (strcasecmp(key, "FIELD") == 0) data->field = musr_gauss(value);
  if (strcasecmp(key, "TEMP") == 0) musr_reading_add_temperature(text->reading, musr_kelvin(value));
  if (strcasecmp(key, "ENERGY") == 0) data->energy = musr_kev(value);
  if (strcasecmp(key, "X-AXIS-TITLE") == 0) data->columns[0].label = value;
  if (strcasecmp(key, "Y-AXIS-TITLE") == 0) data->columns[1].label = value;
  return YOKE_OK;
}

static yoke_status read_row(const musr_text *text, char *line) {
  musr_data *data = &text->reading->data;
  double row[3] = {0, 0, 1};
  YOKE_TRY(musr_text_row(text, line, 2, 3, row));
  data->columns[0].values[data->rows] = row[0];
  data->columns[1].values[data->rows] = row[1];
  data->columns[1].errors[data->rows++] = row[2];
  return YOKE_OK;
}

static bool is_keyword(const char *line, const char *keyword) {
  const size_t length = strlen(keyword);
  return strncasecmp(line, keyword, length) == 0 && !line[length + strspn(line + length, " \t,;:")];
}

yoke_status musr_read_ascii(musr_reading *reading, musr_cursor file) {
  musr_data *data = &reading->data;
  musr_text text;
  YOKE_TRY(musr_text_open(&text, reading, file));
  YOKE_TRY(musr_text_add_columns(&text, 2));
  data->columns[0].name = "x";
  data->columns[1].name = "y";
  data->fixed_columns = true;
  bool in_header = false;
  for (char *line; (line = musr_text_filled_line(&text));) {
    if (is_keyword(line, "HEADER") || is_keyword(line, "DATA"))
      in_header = is_keyword(line, "HEADER");
    else
      YOKE_TRY(in_header ? read_key(&text, line) : read_row(&text, line));
  }
  return data->rows ? YOKE_OK : musr_text_refuse(&text, "no row 'x y [error]' follows DATA");
}
