#include "table/lines.h"

#include <errno.h>
#include <inttypes.h>

enum { FREELY_UNPACKED_BYTES = 16 << 20, MAX_PACKING = 200 };

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static yoke_status check_stream(yoke_lines *lines) {
  int code = Z_OK;
  const char *reason = gzerror(lines->file, &code); // starts with the path
  return code == Z_OK ? YOKE_OK : yoke_fail(lines->error, YOKE_BAD_INPUT, "cannot read %s", reason);
}

static yoke_status check_packing(yoke_lines *lines) {
  lines->unchecked_bytes = 0;
  if (gztell(lines->file) <= FREELY_UNPACKED_BYTES + MAX_PACKING * (int64_t)gzoffset(lines->file))
    return YOKE_OK;
  return yoke_fail(lines->error, YOKE_BAD_INPUT,
                   "%s unpacks to more than the limit of %d times its size; if it is sound, gunzip "
                   "it",
                   lines->path, MAX_PACKING);
}

static yoke_status refuse_other_kinds(yoke_lines *lines) {
  static const struct {
    const char *signature, *advice;
  } kinds[] = {{"\xff\xfe", "UTF-16 text; save it as UTF-8"},
               {"\xfe\xff", "UTF-16 text; save it as UTF-8"},
               {"PK\3\4", "a spreadsheet's own file or a zip archive; save the table as CSV"},
               {"\xd0\xcf\x11\xe0", "a spreadsheet's own file; save the table as CSV"},
               {"\x93NUMPY", "NumPy's own format; save it with numpy.savetxt or h5py"},
               {"\x89HDF", "a damaged or gzipped HDF5 file"}};
  char head[8] = {0};
  if (gzread(lines->file, head, sizeof head - 1) < 0) return check_stream(lines);
  for (int k = 0; k < YOKE_COUNT(kinds); k++)
    if (starts_with(head, kinds[k].signature))
      return yoke_fail(lines->error, YOKE_BAD_INPUT, "%s is %s", lines->path, kinds[k].advice);
  return yoke_lines_rewind(lines);
}

yoke_status yoke_lines_open(yoke_lines *lines, yoke_error *error, const char *path) {
  *lines = (yoke_lines){.error = error, .path = path, .file = gzopen(path, "rbe")};
  if (!lines->file)
    return yoke_fail(error, YOKE_BAD_INPUT, "cannot open %s: %s", path, strerror(errno));
  gzbuffer(lines->file, 1 << 17);
  lines->buffer = yoke_allocate(error, YOKE_MAX_LINE_BYTES + 1, 1);
  return lines->buffer ? refuse_other_kinds(lines) : YOKE_FAILED;
}

void yoke_lines_close(yoke_lines *lines) {
  if (lines->file) gzclose(lines->file);
  free(lines->buffer);
}

yoke_status yoke_lines_rewind(yoke_lines *lines) {
  lines->breaks = 0;
  lines->at_end = false;
  if (gzrewind(lines->file) == 0) return YOKE_OK;
  return yoke_fail(lines->error, YOKE_BAD_INPUT, "cannot read %s again", lines->path);
}

static yoke_status refuse(yoke_lines *lines, int64_t number, const char *reason) {
  return yoke_fail(lines->error, YOKE_BAD_INPUT, "%s:%" PRId64 ": %s", lines->path, number, reason);
}

// Adds to the buffer up to the next LF, CRLF or CR.
static yoke_status append_line(yoke_lines *lines, int64_t number, size_t *length) {
  gzFile file = lines->file;
  char *at = lines->buffer + *length;
  const char *end = lines->buffer + YOKE_MAX_LINE_BYTES;
  int byte;
  while ((byte = gzgetc(file)) > 0 && byte != '\n' && byte != '\r' && at < end) *at++ = (char)byte;
  *at = '\0';
  lines->unchecked_bytes += at - lines->buffer - (int64_t)*length + 1;
  *length = at - lines->buffer;
  if (byte == 0)
    return refuse(lines, lines->breaks + 1,
                  "a zero byte, so the file is binary or UTF-16; save the table as UTF-8 text");
  if (byte > 0 && byte != '\n' && byte != '\r')
    return refuse(lines, number,
                  number > lines->breaks ? "the line is longer than the limit of 1 MiB"
                                         : "a quote is not closed within 1 MiB");
  if (byte == '\r' && (byte = gzgetc(file)) >= 0 && byte != '\n') gzungetc(byte, file);
  if (lines->unchecked_bytes > YOKE_MAX_LINE_BYTES) YOKE_TRY(check_packing(lines));
  lines->breaks++;
  lines->at_end = byte < 0;
  return lines->at_end ? check_stream(lines) : YOKE_OK;
}

static bool is_boundary(char letter) { return strchr(",;\t ", letter) != NULL; }

// The quote that ends a quoted cell, in which a doubled one stands for itself, or NULL.
static const char *closing_quote(const char *at) {
  while ((at = strchr(at, '"')) && at[1] == '"') at += 2;
  return at;
}

// Spreadsheets quote a cell with line breaks. A stray quote must not swallow rows, though.
static yoke_status join_quoted_lines(yoke_lines *lines, const yoke_line *line, size_t length) {
  for (const char *at = line->text; (at = strchr(at, '"')); at++) {
    if (at > line->text && !is_boundary(at[-1])) continue;
    const int64_t breaks = lines->breaks;
    at = closing_quote(at + 1);
    while (!at && !lines->at_end && length < YOKE_MAX_LINE_BYTES) {
      char *added = lines->buffer + length++;
      *added = '\n';
      YOKE_TRY(append_line(lines, line->number, &length));
      at = closing_quote(added);
    }
    if (!at || (lines->breaks > breaks && !is_boundary(at[1])))
      return refuse(lines, line->number, "a quote is not closed");
  }
  return YOKE_OK;
}

// A row that starts with a spreadsheet's error value is a row all the same.
static bool is_comment(const char *text) {
  static const char *const errors[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#NUM!",
                                       "#REF!", "#NAME?",  "#NULL!"};
  text += strspn(text, " \t");
  if (*text != '#' && *text != '%') return false;
  for (int k = 0; k < YOKE_COUNT(errors); k++)
    if (starts_with(text, errors[k])) return false;
  return true;
}

static bool is_void(const char *text) {
  if (!text[strspn(text, ",;\t \"#%\x1a")]) return true;
  return !text[strspn(text, ",;\t #%-=+")] && (strstr(text, "----") || strstr(text, "===="));
}

yoke_status yoke_lines_next(yoke_lines *lines, yoke_line *line) {
  while (!lines->at_end) {
    *line = (yoke_line){.text = lines->buffer, .number = lines->breaks + 1};
    size_t length = 0;
    YOKE_TRY(append_line(lines, line->number, &length));
    if (starts_with(line->text, BYTE_ORDER_MARK)) line->text += strlen(BYTE_ORDER_MARK);
    line->is_comment = is_comment(line->text);
    if (!line->is_comment) YOKE_TRY(join_quoted_lines(lines, line, length));
    if (!is_void(line->text)) return YOKE_OK;
  }
  *line = (yoke_line){0};
  return YOKE_OK;
}
