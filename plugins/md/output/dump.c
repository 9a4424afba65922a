// The definition of a dump: its style, file, fields and formats.
#include "output/dump.h"

#include "script/script.h"
#include "system/system.h"

#include <stdio.h>

static const struct {
  const char *name;
  md_dump_style style;
  bool compressed;
} styles[] = {{"atom", MD_DUMP_ATOM, false},   {"custom", MD_DUMP_CUSTOM, false},
              {"xyz", MD_DUMP_XYZ, false},     {"dcd", MD_DUMP_DCD, false},
              {"atom/gz", MD_DUMP_ATOM, true}, {"custom/gz", MD_DUMP_CUSTOM, true},
              {"xyz/gz", MD_DUMP_XYZ, true},   {0}};

yoke_status md_dump_take_name(md_words *words, const char *what, char *name, size_t size) {
  const char *word = NULL;
  YOKE_TRY(md_words_text(words, what, &word));
  if (strlen(word) >= size)
    return md_refuse(words, "the %s '%.20s...' is longer than %zu bytes", what, word, size - 1);
  snprintf(name, size, "%s", word);
  return YOKE_OK;
}

static yoke_status take_file(md_dump *dump, md_simulation *simulation, md_words *words,
                             bool compressed) {
  static const char *const unsupported[] = {".bin", ".lammpsbin", ".bz2", ".zst",
                                            ".xz",  ".lzma",      ".lz4"};
  const char *name = NULL;
  YOKE_TRY(md_words_text(words, "file", &name));
  const char *dot = strrchr(name, '.'), *suffix = dot ? dot : "", *star = strchr(name, '*');
  for (int k = 0; k < YOKE_COUNT(unsupported); k++)
    if (!strcmp(suffix, unsupported[k]))
      return md_refuse(words, "'%s' files are not supported; write text, or compress it with .gz",
                       suffix);
  if (compressed && strcmp(suffix, ".gz") != 0)
    return md_refuse(words, "the file of a /gz style must end in .gz");
  if (dump->style == MD_DUMP_DCD && (star || !strcmp(suffix, ".gz")))
    return md_refuse(words,
                     "the style dcd writes one file, uncompressed, so its name has no * or .gz");
  if (strchr(name, '%'))
    return md_refuse(words, "a file for each rank ('%%' in the name) is not supported; without "
                            "the '%%', all ranks write one file");
  YOKE_TRY(md_script_output_path(simulation, words, name, dump->path));
  if (star) dump->star = dump->path + strlen(dump->path) - strlen(star);
  return YOKE_OK;
}

static void add_fields(md_dump *dump, const char *const *names) {
  for (; *names; names++) dump->fields[dump->field_count++].column = md_column_named(*names);
}

#define ADD_FIELDS(dump, ...) add_fields(dump, (const char *const[]){__VA_ARGS__, NULL})

void md_dump_choose_fields(md_dump *dump) {
  if (dump->style != MD_DUMP_ATOM && dump->style != MD_DUMP_DCD) return;
  dump->field_count = 0;
  if (dump->style == MD_DUMP_DCD) {
    if (dump->unwrapped) ADD_FIELDS(dump, "xu", "yu", "zu");
    if (!dump->unwrapped) ADD_FIELDS(dump, "x", "y", "z");
    return;
  }
  ADD_FIELDS(dump, "id", "type");
  if (dump->scaled) ADD_FIELDS(dump, "xs", "ys", "zs");
  if (!dump->scaled) ADD_FIELDS(dump, "x", "y", "z");
  if (dump->with_images) ADD_FIELDS(dump, "ix", "iy", "iz");
}

static yoke_status take_fields(md_dump *dump, md_simulation *simulation, md_words *words,
                               bool periodic) {
  do {
    md_dump_column column;
    int64_t more = 0;
    YOKE_TRY(md_column_take(simulation, words, &column, &more));
    if (dump->field_count + more >= MD_MAX_COLUMNS)
      return md_refuse(words, "a dump has at most %d attributes", MD_MAX_COLUMNS);
    dump->fields[dump->field_count++].column = column;
    for (; more > 0; more--) {
      md_column_next(&column);
      dump->fields[dump->field_count++].column = column;
    }
  } while (md_words_left(words) && (periodic || strcmp(md_words_peek(words), "modify") != 0));
  return YOKE_OK;
}

yoke_status md_dump_parse(md_dump *dump, md_simulation *simulation, md_words *words,
                          bool periodic) {
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_system_take_group(simulation->system, words, &dump->group));
  if (md_words_accept(words, "h5md"))
    return md_refuse(words, "the style 'h5md' is not supported; run with --set trajectory=N for an "
                            "H5MD frame every N steps in the output file");
  int style = 0;
  YOKE_TRY(md_words_entry(words, "style", styles, sizeof *styles, &style));
  dump->style = styles[style].style;
  if (periodic) YOKE_TRY(md_words_integer(words, "interval", 1, INT64_MAX, &dump->every));
  YOKE_TRY(take_file(dump, simulation, words, styles[style].compressed));

  dump->last_step = -1;
  dump->scaled = dump->with_header = dump->flush = true;
  for (int type = 0; type < MD_MAX_TYPES; type++)
    if (dump->style == MD_DUMP_XYZ)
      snprintf(dump->elements[type], MD_ELEMENT_BYTES, "%d", type + 1);
    else
      dump->elements[type][0] = 'C';
  if (dump->style == MD_DUMP_XYZ) ADD_FIELDS(dump, "element", "x", "y", "z");
  md_dump_choose_fields(dump);
  return dump->style == MD_DUMP_CUSTOM ? take_fields(dump, simulation, words, periodic) : YOKE_OK;
}

// Cuts the next field's part off a line format. For the style `custom` that is a word. The other
// styles keep the line as it is, so a part reaches up to the next conversion.
static size_t cut_part(const md_dump *dump, const char **line, bool is_last) {
  if (dump->style == MD_DUMP_CUSTOM) {
    *line += strspn(*line, " \t");
    return strcspn(*line, " \t");
  }
  const char *own = md_number_format_find(*line);
  const char *next = own && !is_last ? md_number_format_find(own + 1) : NULL;
  return next ? (size_t)(next - *line) : strlen(*line);
}

yoke_status md_dump_choose_formats(md_dump *dump, const md_words *words) {
  static const char *const defaults[] = {[MD_INTEGER] = "%d", [MD_REAL] = "%g", [MD_TEXT] = "%s"};
  const char *line = dump->line_format;
  for (int k = 0; k < dump->field_count; k++) {
    md_field *field = &dump->fields[k];
    const md_value_kind kind = field->column.kind;
    char part[sizeof dump->line_format];
    const size_t length = cut_part(dump, &line, k + 1 == dump->field_count);
    snprintf(part, sizeof part, "%.*s", (int)length, line);
    line += length;
    if (dump->line_format[0] && !length)
      return md_refuse(words, "the format line '%s' has nothing for the attribute %s",
                       dump->line_format, field->column.name);
    const char *problem =
        md_number_format_parse(&field->format, kind, length ? part : defaults[kind]);
    if (field->chosen.text[0])
      field->format = field->chosen;
    else if (kind != MD_TEXT && dump->kind_formats[kind].text[0])
      field->format = dump->kind_formats[kind];
    else if (problem)
      return md_refuse(words, "the format '%s' for the attribute %s %s", part, field->column.name,
                       problem);
  }
  return YOKE_OK;
}
