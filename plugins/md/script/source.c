#include "script/source.h"

#include "script/lines.h"
#include "script/list.h"

static const size_t MAX_SCRIPT_BYTES = 16 << 20;

// What arrives when a command is pasted from a PDF or a web page. LAMMPS replaces these too.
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
  for (const char *from = text; *from;) {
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

static int count_triple_quotes(const char *text) {
  int count = 0;
  for (; (text = strstr(text, "\"\"\"")); text += 3) count++;
  return count;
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
    if (!*first_line) *first_line = (int)lines->number;
    if (replace_typography(text) && !source->typographic_line)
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
  for (size_t bytes = 0;;) {
    int line = 0;
    YOKE_TRY(join_lines(source, lines, joined, &line));
    if (!line) return YOKE_OK;
    bytes += strlen(joined) + 1;
    if (bytes > MAX_SCRIPT_BYTES)
      return yoke_stage_fail(lines->stage, YOKE_BAD_INPUT,
                             "%s:%d: the script is larger than %zu MiB; put atoms in a data file",
                             source->path, line, MAX_SCRIPT_BYTES >> 20);
    YOKE_TRY(add_statement(source, lines->stage, joined, line));
  }
}

yoke_status md_source_read(md_source *source, yoke_stage *stage, const char *path) {
  *source = (md_source){.path = path};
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
