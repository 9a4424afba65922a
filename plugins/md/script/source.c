#include "script/source.h"

#include "script/lines.h"
#include "script/list.h"

enum { MAX_SCRIPT_BYTES = 64 << 20, MAX_SCRIPT_LINES = 1000000 };

static int count_triple_quotes(const char *text) {
  int count = 0;
  for (; (text = strstr(text, "\"\"\"")); text += 3) count++;
  return count;
}

static yoke_status count_line(md_source *source, const md_lines *lines, const char *text) {
  source->size.bytes += (int64_t)strlen(text) + 1;
  if (++source->size.lines <= MAX_SCRIPT_LINES && source->size.bytes <= MAX_SCRIPT_BYTES)
    return YOKE_OK;
  return yoke_stage_fail(lines->stage, YOKE_BAD_INPUT,
                         "%s:%d: the script%s is larger than %d MiB or %d lines; put atoms in a "
                         "data file",
                         source->path, (int)lines->number,
                         source->size.lines > lines->number ? ", with those that include it," : "",
                         MAX_SCRIPT_BYTES >> 20, MAX_SCRIPT_LINES);
}

// Joins lines until one neither ends in & nor lies within triple quotes. `first_line` stays 0 at
// the end of the file.
static yoke_status join_lines(md_source *source, md_lines *lines, char *joined, int *first_line) {
  size_t length = 0;
  bool quoted = false;
  for (;;) {
    char *text = NULL;
    YOKE_TRY(md_lines_next(lines, &text));
    if (!text && quoted)
      return yoke_stage_fail(lines->stage, YOKE_BAD_INPUT, "%s:%d: the \"\"\" is never closed",
                             source->path, *first_line);
    if (!text) return YOKE_OK;
    YOKE_TRY(count_line(source, lines, text));
    if (!*first_line) *first_line = (int)lines->number;
    if (lines->was_typographic && !source->typographic_line)
      source->typographic_line = (int)lines->number;
    quoted ^= count_triple_quotes(text) % 2;

    size_t end = strlen(text);
    while (end > 0 && isspace((unsigned char)text[end - 1])) end--;
    const bool continued = end > 0 && text[end - 1] == '&';
    if (continued) end--;
    if (length + end + 1 >= MD_MAX_LINE_BYTES)
      return yoke_stage_fail(lines->stage, YOKE_BAD_INPUT,
                             "%s:%d: the command is longer than %d bytes", source->path,
                             *first_line, MD_MAX_LINE_BYTES - 2);
    memcpy(joined + length, text, end);
    length += end;
    if (quoted && !continued) joined[length++] = '\n';
    joined[length] = '\0';
    if (!quoted && !continued) return YOKE_OK;
  }
}

static yoke_status add_statement(md_source *source, yoke_stage *stage, const char *text, int line) {
  md_statement *grown = md_list_grow(stage, source->statements, source->count, sizeof *grown);
  if (!grown) return YOKE_FAILED;
  source->statements = grown;
  grown[source->count] = (md_statement){md_text_copy(stage, text), line};
  return grown[source->count++].text ? YOKE_OK : YOKE_FAILED;
}

static yoke_status read_statements(md_source *source, md_lines *lines, char *joined) {
  for (;;) {
    int line = 0;
    YOKE_TRY(join_lines(source, lines, joined, &line));
    if (!line) return YOKE_OK;
    YOKE_TRY(add_statement(source, lines->stage, joined, line));
  }
}

yoke_status md_source_read(md_source *source, yoke_stage *stage, const char *path,
                           md_script_size outer) {
  *source = (md_source){.path = path, .size = outer};
  char *joined = yoke_stage_allocate(stage, MD_MAX_LINE_BYTES, 1);
  if (!joined) return YOKE_FAILED;
  md_lines lines;
  yoke_status status = md_lines_open(&lines, stage, path);
  if (status == YOKE_OK) status = read_statements(source, &lines, joined);
  md_lines_close(&lines);
  free(joined);
  return status;
}

void md_source_free(md_source *source) {
  for (int k = 0; k < source->count; k++) free(source->statements[k].text);
  free(source->statements);
  *source = (md_source){0};
}
