#include "readers/text.h"

#include "readers/formats.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define BLANKS " \t"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

enum { MAX_COLUMNS = 4096 };

void musr_text_complain(const musr_text *text, const char *format, ...) {
  char reason[1024];
  va_list values;
  va_start(values, format);
  vsnprintf(reason, sizeof reason, format, values);
  va_end(values);
  yoke_stage_set_error(text->reading->stage, "%s:%" PRId64 ": %s", text->reading->data.path,
                       text->line, reason);
}

yoke_status musr_text_open(musr_text *text, musr_reading *reading, musr_cursor file) {
  if (musr_cursor_sees(&file, "\xff\xfe") || musr_cursor_sees(&file, "\xfe\xff"))
    return musr_refuse(reading, "is UTF-16 text; save it as UTF-8");
  if (memchr(file.bytes, 0, file.size)) return musr_refuse_foreign(reading, file, "UTF-8 text");
  *text = (musr_text){.reading = reading, .lines = 1};
  text->rest = musr_reading_allocate(reading, file.size + 1, 1);
  if (!text->rest) return YOKE_BAD_INPUT;
  if (musr_cursor_sees(&file, BYTE_ORDER_MARK)) musr_cursor_take(&file, strlen(BYTE_ORDER_MARK));
  for (char *to = text->rest; musr_cursor_left(&file) > 0; to++) {
    const bool is_blank = musr_cursor_sees(&file, NO_BREAK_SPACE) && musr_cursor_u8(&file);
    *to = (char)musr_cursor_u8(&file);
    if (is_blank) *to = ' ';
    if (*to == '\r' && musr_cursor_sees(&file, "\n")) musr_cursor_u8(&file);
    if (*to == '\r' || *to == '\x1a') *to = '\n'; // the latter ends a DOS file
    text->lines += *to == '\n';
  }
  return YOKE_OK;
}

char *musr_text_cut(char **rest, const char *separators) {
  char *piece = strsep(rest, separators);
  if (!piece) return NULL;
  piece += strspn(piece, BLANKS);
  for (char *end = piece + strlen(piece); end > piece && strchr(BLANKS, end[-1]);) *--end = '\0';
  return piece;
}

// A row that starts with a spreadsheet's #N/A or #DIV/0! must not vanish as a comment.
static bool is_comment(const char *line) {
  if (*line != '#') return *line == '%';
  const size_t capitals = strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
  const char *end = line + 1 + capitals;
  const bool is_marked =
      capitals > 0 && (*end == '!' || *end == '?') && strchr("\t,;", end[1]) && end[1];
  return !is_marked && strncmp(line, "#N/A", 4) != 0;
}

char *musr_text_line(musr_text *text) {
  while (text->rest && *text->rest) {
    char *line = musr_text_cut(&text->rest, "\n");
    text->line++;
    if (!is_comment(line)) return line;
  }
  return NULL;
}

char *musr_text_filled_line(musr_text *text) {
  char *line = musr_text_line(text);
  while (line && !line[strspn(line, BLANKS ",;")]) line = musr_text_line(text);
  return line;
}

// Two commas in a row leave an empty word between them, so that no value slips into another column.
static size_t separator_length(const char *at) {
  size_t length = strspn(at, BLANKS);
  if (at[length] == ',' || at[length] == ';') length += 1 + strspn(at + length + 1, BLANKS);
  return length;
}

char *musr_text_word(char **rest) {
  char *word = *rest;
  if (!*word) return NULL;
  char *end = word + strcspn(word, BLANKS ",;");
  *rest = end + separator_length(end);
  *end = '\0';
  return word;
}

int64_t musr_text_count_words(const char *line) {
  int64_t count = 0;
  for (; *line; count++) {
    line += strcspn(line, BLANKS ",;");
    line += separator_length(line);
  }
  return count;
}

yoke_status musr_text_number(const musr_text *text, const char *word, double *value) {
  char *end;
  *value = strtod(word, &end);
  if (end > word && !*end && isfinite(*value)) return YOKE_OK;
  if (!*word) return musr_text_refuse(text, "a value is missing; fill it in or remove the row");
  return musr_text_refuse(text, "'%.40s' is no finite number; write it as in 1.5 or -2e-3", word);
}

// "1,5 2,5" is not four numbers: a bare comma stands beside another kind of separator.
static bool has_decimal_commas(const char *line) {
  bool bare_comma = false, other = false;
  while (*(line += strcspn(line, BLANKS ",;"))) {
    const size_t length = separator_length(line);
    bare_comma |= *line == ',' && isdigit((unsigned char)line[1]);
    other |= !memchr(line, ',', length);
    line += length;
  }
  return bare_comma && other;
}

yoke_status musr_text_row(const musr_text *text, char *line, int least, int most, double *values) {
  if (has_decimal_commas(line))
    return musr_text_refuse(text, "commas seem to stand within numbers; write 1234.5 with a point");
  const int64_t count = musr_text_count_words(line);
  for (int k = 0; k < count && k < most; k++)
    YOKE_TRY(musr_text_number(text, musr_text_word(&line), &values[k]));
  if (count >= least && count <= most) return YOKE_OK;
  return musr_text_refuse(text, "the row has %" PRId64 " values, but %s %d", count,
                          count < least ? "needs" : "may have only", count < least ? least : most);
}

yoke_status musr_text_add_columns(const musr_text *text, int64_t count) {
  if (count < 1 || count > MAX_COLUMNS)
    return musr_text_refuse(text, "this line must name 1 to %d columns", MAX_COLUMNS);
  musr_data *data = &text->reading->data;
  data->columns = musr_reading_allocate(text->reading, count, sizeof *data->columns);
  if (!data->columns) return YOKE_BAD_INPUT;
  for (; data->column_count < count; data->column_count++) {
    double *values = musr_reading_allocate(text->reading, 2 * text->lines, sizeof *values);
    if (!values) return YOKE_BAD_INPUT;
    data->columns[data->column_count] = (musr_column){"", NULL, values, values + text->lines};
  }
  return YOKE_OK;
}
