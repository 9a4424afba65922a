#include "table/header.h"

#include "base/utf8.h"
#include "table/names.h"

#include <inttypes.h>

// Where the brackets that end a label open, or NULL.
static const char *unit_in(const char *label) {
  const char *at = label + strlen(label);
  if (at == label || (at[-1] != ')' && at[-1] != ']')) return NULL;
  for (int depth = 0; at-- > label;) {
    depth += (*at == ')' || *at == ']') - (*at == '(' || *at == '[');
    if (depth == 0) return at;
  }
  return NULL;
}

static yoke_status set_unit(yoke_header *header, yoke_arena *arena, int k, const char *bracketed) {
  const int length = (int)strlen(bracketed) - 2;
  if (length == 0) return YOKE_OK;
  header->units[k] = yoke_arena_print(arena, "%.*s", length, bracketed + 1);
  return header->units[k] ? YOKE_OK : YOKE_FAILED;
}

// Brackets that follow a name directly and hold only digits, as in LAMMPS' "c_msd[4]".
static bool is_index(const char *brackets) {
  if (*brackets != '[' || brackets[-1] == ' ') return false;
  const size_t digits = strspn(brackets + 1, "0123456789");
  return digits && brackets[digits + 1] == ']';
}

// "c_msd[4]" becomes "c_msd_4", which a formula can name.
static void spell_indices(char *name) {
  char *end = name;
  bool in_index = false;
  for (const char *at = name; *at; at++) {
    const bool opens = at > name && is_index(at), closes = in_index && *at == ']';
    in_index = opens || (in_index && !closes);
    if (!closes) *end++ = opens ? '_' : *at;
  }
  *end = '\0';
}

static yoke_status set_label(yoke_header *header, yoke_arena *arena, int k, const char *cell) {
  char *label = *cell ? yoke_arena_allocate(arena, yoke_utf8_room(cell), 1)
                      : yoke_arena_print(arena, "c%d", k + 1);
  if (!label) return YOKE_FAILED;
  if (*cell) yoke_utf8_copy(label, cell);
  for (char *at = label; (at = strchr(at, '\n'));) *at = ' ';
  const char *unit = unit_in(label);
  if (unit && (unit == label || is_index(unit))) unit = NULL;
  size_t length = unit ? (size_t)(unit - label) : strlen(label);
  while (unit && length > 1 && label[length - 1] == ' ') length--;
  char *name = yoke_arena_print(arena, "%.*s", (int)length, label);
  if (!name) return YOKE_FAILED;
  spell_indices(name);
  header->labels[k] = label;
  header->names[k] = name;
  return unit ? set_unit(header, arena, k, unit) : YOKE_OK;
}

#define NOT_UTF8 "is not in UTF-8; save the file in that encoding, in Excel as \"CSV UTF-8\""

static bool is_garbled(const yoke_line *line) { return line->text && !yoke_is_utf8(line->text); }

// A comment may only look like a header, so it is no reason to refuse a file.
yoke_status yoke_header_check(const yoke_layout *layout, yoke_error *error, const char *path) {
  const yoke_line *line = is_garbled(&layout->header) ? &layout->header : &layout->units;
  if (line->is_comment || !is_garbled(line)) return YOKE_OK;
  return yoke_fail(error, YOKE_BAD_INPUT, "%s:%" PRId64 ": the header " NOT_UTF8, path,
                   line->number);
}

static const char *tell_origin(const yoke_layout *layout, yoke_arena *arena) {
  if (is_garbled(&layout->header))
    return yoke_arena_print(arena, "The header, line %" PRId64 ", " NOT_UTF8,
                            layout->header.number);
  if (layout->header.text && layout->title.text)
    return yoke_arena_print(arena,
                            "The header is line %" PRId64 ", under the title '%.60s'; a line of "
                            "units needs each in brackets, or # at its start",
                            layout->header.number, layout->title.text);
  if (layout->header.text)
    return yoke_arena_print(arena, "The header is line %" PRId64, layout->header.number);
  if (!layout->title.text) return "The table has no header, so its columns are c1, c2, ...";
  return yoke_arena_print(arena,
                          "Line %" PRId64 " ('%.60s') is no header, since it does not have a name "
                          "for each of the rows' %d cells",
                          layout->title.number, layout->title.text, layout->width);
}

yoke_status yoke_header_read(const yoke_layout *layout, yoke_cells *cells, yoke_arena *arena,
                             yoke_header *header) {
  const int count = layout->width;
  *header = (yoke_header){.count = count,
                          .labels = yoke_arena_allocate(arena, count, sizeof(char *)),
                          .names = yoke_arena_allocate(arena, count, sizeof(char *)),
                          .units = yoke_arena_allocate(arena, count, sizeof(char *)),
                          .is_numbered = layout->header.is_comment,
                          .origin = tell_origin(layout, arena)};
  if (!header->labels || !header->names || !header->units || !header->origin) return YOKE_FAILED;

  yoke_cells_split(cells, layout->header.text ? layout->header.text : "", layout->header_separator);
  if (cells->filled > count) yoke_cells_attach_units(cells);
  for (int k = 0; k < count; k++)
    YOKE_TRY(set_label(header, arena, k, k < cells->count ? cells->cell[k] : ""));

  yoke_cells_split(cells, layout->units.text ? layout->units.text : "", layout->separator);
  for (int k = 0; k < count && k < cells->count; k++)
    if (unit_in(cells->cell[k]) == cells->cell[k])
      YOKE_TRY(set_unit(header, arena, k, cells->cell[k]));
  return YOKE_OK;
}

static bool find_by_number(const yoke_header *header, const char *name, int *index) {
  if (!header->is_numbered || tolower((unsigned char)name[0]) != 'c') return false;
  if (name[1] < '1' || name[1] > '9') return false;
  char *end;
  const long number = strtol(name + 1, &end, 10);
  if (*end || number > header->count) return false;
  *index = (int)number - 1;
  return true;
}

yoke_status yoke_header_find(const yoke_header *header, yoke_error *error, const char *path,
                             const char *name, int *index) {
  for (int attempt = 0; attempt < 4; attempt++) {
    int found[2];
    const int matches = yoke_names_match(attempt % 2 ? header->names : header->labels,
                                         header->count, name, attempt >= 2, found);
    if (matches > 1)
      return yoke_fail(error, YOKE_BAD_INPUT,
                       "%s: '%s' could be column %d (%s) or column %d (%s); give them different "
                       "names",
                       path, name, found[0] + 1, header->labels[found[0]], found[1] + 1,
                       header->labels[found[1]]);
    if (matches == 0) continue;
    *index = found[0];
    return YOKE_OK;
  }
  if (find_by_number(header, name, index)) return YOKE_OK;
  return yoke_fail(error, YOKE_BAD_INPUT, "%s has no column '%s'; did you mean '%s'? %s", path,
                   name, yoke_names_nearest(header->names, header->count, name), header->origin);
}
