#include "script/lines.h"

#include <errno.h>
#include <inttypes.h>
#include <zlib.h>

enum { WINDOW_BYTES = 16 * MD_MAX_LINE_BYTES };
enum { FREELY_UNPACKED_BYTES = 16 << 20, MAX_PACKING = 200 };

// What arrives when a text is pasted from a PDF or a web page. LAMMPS replaces these too.
static const struct {
  const char *typographic, *plain;
} REPLACEMENTS[] = {
    {"\u00A0", " "},  {"\u2000", " "},  {"\u2001", " "}, {"\u2002", " "}, {"\u2003", " "},
    {"\u2004", " "},  {"\u2005", " "},  {"\u2006", " "}, {"\u2007", " "}, {"\u2008", " "},
    {"\u2009", " "},  {"\u200A", " "},  {"\u202F", " "}, {"\u205F", " "}, {"\u3000", " "},
    {"\u200B", ""},   {"\u2060", ""},   {"\uFEFF", ""},  {"\u2018", "'"}, {"\u2019", "'"},
    {"\u201C", "\""}, {"\u201D", "\""}, {"\u2212", "-"},
};

// In place. True if anything was replaced ahead of a comment.
static bool replace_typography(char *text) {
  bool replaced = false, comment = false;
  char *to = text;
  for (; *to && (unsigned char)*to < 0x80; to++) comment |= *to == '#';
  for (const char *from = to; *from;) {
    int k = (unsigned char)*from < 0x80 ? YOKE_COUNT(REPLACEMENTS) : 0;
    while (k < YOKE_COUNT(REPLACEMENTS) &&
           strncmp(from, REPLACEMENTS[k].typographic, strlen(REPLACEMENTS[k].typographic)) != 0)
      k++;
    if (k == YOKE_COUNT(REPLACEMENTS)) {
      comment |= *from == '#';
      *to++ = *from++;
      continue;
    }
    from += strlen(REPLACEMENTS[k].typographic);
    if (*REPLACEMENTS[k].plain) *to++ = *REPLACEMENTS[k].plain;
    replaced |= !comment;
  }
  *to = '\0';
  return replaced;
}

static yoke_status open_here(md_lines *lines) {
  lines->window = yoke_stage_allocate(lines->stage, WINDOW_BYTES + 1, 1);
  if (!lines->window) return YOKE_FAILED;
  if (yoke_comm_rank(yoke_stage_comm(lines->stage)) != 0) return YOKE_OK;
  lines->file = gzopen(lines->path, "rbe");
  if (lines->file) return YOKE_OK;
  return yoke_stage_fail(lines->stage, YOKE_BAD_INPUT, "cannot open %s: %s", lines->path,
                         strerror(errno));
}

yoke_status md_lines_open(md_lines *lines, yoke_stage *stage, const char *path) {
  *lines = (md_lines){.path = path, .stage = stage};
  return yoke_comm_agree(yoke_stage_comm(stage), open_here(lines));
}

void md_lines_close(md_lines *lines) {
  if (lines->file) gzclose(lines->file);
  free(lines->window);
  lines->file = NULL;
  lines->window = NULL;
}

static yoke_status check_packing(const md_lines *lines) {
  const int64_t packed = gzoffset(lines->file); // negative for a pipe
  if (packed < 0 || gztell(lines->file) <= FREELY_UNPACKED_BYTES + MAX_PACKING * packed)
    return YOKE_OK;
  return yoke_stage_fail(lines->stage, YOKE_BAD_INPUT,
                         "%s unpacks to more than the limit of %d times its size; if it is sound, "
                         "gunzip it",
                         lines->path, MAX_PACKING);
}

static yoke_status read_here(md_lines *lines, int *bytes) {
  if (!lines->file) return YOKE_OK;
  *bytes = gzread(lines->file, lines->window + lines->end, WINDOW_BYTES - lines->end);
  int code = Z_OK;
  const char *reason = gzerror(lines->file, &code); // it starts with the path
  if (code == Z_OK) return check_packing(lines);
  return yoke_stage_fail(lines->stage, YOKE_BAD_INPUT, "cannot read %s", reason);
}

// Keeps the unfinished line and fills the window behind it.
static yoke_status refill(md_lines *lines) {
  yoke_comm *comm = yoke_stage_comm(lines->stage);
  lines->end -= lines->start;
  memmove(lines->window, lines->window + lines->start, lines->end);
  lines->start = 0;
  int bytes = 0;
  YOKE_TRY(yoke_comm_agree(comm, read_here(lines, &bytes)));
  YOKE_TRY(yoke_comm_broadcast(comm, 0, &bytes, sizeof bytes));
  YOKE_TRY(yoke_comm_broadcast(comm, 0, lines->window + lines->end, bytes));
  lines->end += bytes;
  lines->drained = lines->end < WINDOW_BYTES;
  return YOKE_OK;
}

static yoke_status refuse(const md_lines *lines, const char *reason) {
  return yoke_stage_fail(lines->stage, YOKE_BAD_INPUT, "%s:%" PRId64 ": %s", lines->path,
                         lines->number, reason);
}

yoke_status md_lines_next(md_lines *lines, char **text) {
  *text = NULL;
  if (!lines->drained && lines->end - lines->start <= MD_MAX_LINE_BYTES) YOKE_TRY(refill(lines));
  if (lines->start == lines->end) return YOKE_OK;

  char *line = lines->window + lines->start;
  const char *newline = memchr(line, '\n', lines->end - lines->start);
  size_t length = newline ? (size_t)(newline - line) : lines->end - lines->start;
  lines->start += length + (newline != NULL);
  lines->number++;
  if (memchr(line, '\0', length))
    return refuse(lines, "the line holds NUL bytes, as UTF-16 and binary files do; save the file "
                         "as ASCII or UTF-8 text");
  while (length > 0 && line[length - 1] == '\r') length--;
  if (memchr(line, '\r', length))
    return refuse(lines, "lines end in a bare carriage return; save the file with LF or CRLF");
  if (length >= MD_MAX_LINE_BYTES) return refuse(lines, "the line is longer than 65535 bytes");
  line[length] = '\0';
  *text = lines->number == 1 && !strncmp(line, "\xEF\xBB\xBF", 3) ? line + 3 : line;
  lines->was_typographic = replace_typography(*text);
  return YOKE_OK;
}
