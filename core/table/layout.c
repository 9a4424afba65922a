// Each separator gives a reading of the first lines, and the most plausible reading wins.
// A reading may only set lines aside as a title where they cannot be rows.
#include "table/layout.h"

#include "table/number.h"

#include <inttypes.h>

enum { SAMPLE_LINES = 1000, SAMPLE_BYTES = 8 << 20, NONE = -1 };

// A line as one separator splits it.
typedef struct shape {
  int count, filled, numbers, texts;
  int words, bracketed; // texts that do not start like a number, or start like a unit
  int digits;           // in the numbers
  bool starts_with_number, starts_empty;
} shape;

typedef struct sample {
  int count;
  yoke_line lines[SAMPLE_LINES];
  yoke_line comments[SAMPLE_LINES]; // the one directly above each line
  shape shapes[SAMPLE_LINES];
} sample;

// Lines are given by their index in the sample.
typedef struct reading {
  char separator;
  shape usual;
  int width, header, units, first_row;
  int doubtful;   // a line that could be a title or a row
  int digits;     // in the rows' numbers
  bool is_ragged; // or has a row without numbers
} reading;

static yoke_status take_sample(yoke_lines *lines, yoke_arena *arena, sample *taken) {
  char *comment = yoke_arena_allocate(arena, YOKE_MAX_LINE_BYTES + 1, 1);
  if (!comment) return YOKE_FAILED;
  for (size_t bytes = 0; taken->count < SAMPLE_LINES && bytes < SAMPLE_BYTES;) {
    yoke_line line, *above = &taken->comments[taken->count];
    YOKE_TRY(yoke_lines_next(lines, &line));
    if (!line.text) break;
    if (line.is_comment) {
      *above = line;
      const char *words = line.text + strspn(line.text, "#% \t");
      above->text = memcpy(comment, words, strlen(words) + 1);
      continue;
    }
    if (above->text && !(above->text = yoke_arena_print(arena, "%s", comment))) return YOKE_FAILED;
    if (!(line.text = yoke_arena_print(arena, "%s", line.text))) return YOKE_FAILED;
    bytes += strlen(line.text) + (above->text ? strlen(above->text) : 0);
    taken->lines[taken->count++] = line;
  }
  return YOKE_OK;
}

static bool starts_like_number(const char *text) {
  text += strspn(text, " \t\"+-.,;");
  return *text >= '0' && *text <= '9';
}

static shape tally(const yoke_cells *cells) {
  shape line = {.count = cells->count, .filled = cells->filled};
  for (int k = 0; k < cells->filled; k++) {
    const char *cell = cells->cell[k];
    double value;
    const yoke_cell_form form = yoke_cell_parse(cell, &value);
    if (k == 0) line.starts_empty = form == YOKE_CELL_EMPTY;
    line.texts += form == YOKE_CELL_TEXT;
    line.words += form == YOKE_CELL_TEXT && !starts_like_number(cell) && strcmp(cell, "-") != 0;
    line.bracketed += *cell == '(' || *cell == '[';
    if (!yoke_cell_is_numeric(form)) continue;
    if (k == 0) line.starts_with_number = true;
    line.numbers++;
    for (; *cell; cell++) line.digits += *cell >= '0' && *cell <= '9';
  }
  return line;
}

static shape shape_of(yoke_cells *cells, const char *text, char separator) {
  yoke_cells_split(cells, text, separator);
  const shape plain = tally(cells);
  if (plain.starts_with_number || plain.bracketed == plain.texts) return plain;
  yoke_cells_attach_units(cells);
  const shape with_units = tally(cells);
  return with_units.numbers ? plain : with_units;
}

// The most frequent among the lines with numbers; of equals, the one with the fewest texts.
static shape usual_shape(const sample *from) {
  shape usual = {0};
  for (int k = 0, most = 0; k < from->count; k++) {
    const shape *one = &from->shapes[k];
    int alike = 0;
    for (int j = k; j < from->count && one->numbers; j++) {
      const shape *other = &from->shapes[j];
      alike += other->numbers && other->count == one->count && other->filled == one->filled &&
               other->texts == one->texts;
    }
    if (alike > most || (alike && alike == most && one->texts < usual.texts)) {
      most = alike;
      usual = *one;
    }
  }
  return usual;
}

static bool is_surely_row(const shape *line, const shape *usual) {
  return line->numbers && line->count >= usual->filled && line->filled <= usual->count &&
         (line->texts <= usual->texts || (line->starts_with_number && line->numbers > line->texts));
}

// A title that a spreadsheet has padded with separators has the width too, but just one text.
static bool can_be_header(const shape *line, const shape *usual) {
  return !line->numbers && line->words && line->count >= usual->filled &&
         line->filled <= usual->count && (line->texts > 1 || line->filled >= usual->filled);
}

static bool is_surely_title(const char *text, const shape *line, const shape *usual) {
  if (starts_like_number(text)) return false;
  if (!line->numbers) return true;
  return line->numbers < line->words &&
         (line->filled != usual->filled || line->words > usual->texts + 2);
}

// The nearest line above the first sure row that can be one. All lines between them are rows.
static void find_header(const sample *from, reading *made) {
  for (int k = made->first_row - 1; k >= 0; k--) {
    const shape *line = &from->shapes[k];
    if (!can_be_header(line, &made->usual)) continue;
    made->first_row = k + 1;
    if (k > 0 && line->bracketed == line->texts && can_be_header(line - 1, &made->usual))
      made->units = k--;
    made->header = k;
    if (from->shapes[k].filled > made->width) made->width = from->shapes[k].filled;
    return;
  }
}

static void find_doubtful(const sample *from, reading *made) {
  // A title may hold numbers, but not another table.
  for (int k = 0; k < made->header; k++) {
    const shape *line = &from->shapes[k];
    if (line->starts_with_number && line->numbers > line->texts + 1) made->doubtful = k;
  }
  if (made->header != NONE) return;
  for (int k = 0; k < made->first_row; k++)
    if (!is_surely_title(from->lines[k].text, &from->shapes[k], &made->usual)) made->doubtful = k;
  // As pandas heads unnamed columns: ",0,1".
  const shape *first = &from->shapes[made->first_row];
  if (first->starts_empty && made->first_row + 1 < from->count && !first[1].starts_empty)
    made->doubtful = made->first_row;
}

static reading read_with(sample *from, yoke_cells *cells, char separator) {
  for (int k = 0; k < from->count; k++)
    from->shapes[k] = shape_of(cells, from->lines[k].text, separator);
  const shape usual = usual_shape(from);
  reading made = {.separator = separator, .header = NONE, .units = NONE, .doubtful = NONE};
  if (!usual.numbers || (usual.count == 1 && separator != ' ')) return made;
  made.usual = usual;
  made.width = usual.filled;
  while (!is_surely_row(&from->shapes[made.first_row], &usual)) made.first_row++;
  find_header(from, &made);
  find_doubtful(from, &made);
  for (int k = made.first_row; k < from->count; k++) {
    const shape *line = &from->shapes[k];
    made.digits += line->digits;
    made.is_ragged |= !line->numbers || line->count < made.width || line->filled > made.width;
  }
  return made;
}

// A header counts unless it sets the other's rows aside as a title, or its own rows fit worse.
static bool has_good_header(const reading *one, const reading *other) {
  return one->header != NONE && one->header <= other->first_row &&
         (!one->is_ragged || (other->is_ragged && 2 * one->digits >= other->digits));
}

// `best` comes earlier among the separators, and wins a tie.
static bool is_better(const reading *next, const reading *best) {
  if (!next->width || !best->width) return next->width;
  // One column with decimal commas must not hide that a table with commas has a short row.
  if (next->width == 1 && next->separator == ' ')
    return !next->is_ragged && has_good_header(next, best) && best->header == NONE;
  if (has_good_header(next, best) != has_good_header(best, next))
    return has_good_header(next, best);
  if (next->digits != best->digits) return next->digits > best->digits;
  if ((next->header == NONE) != (best->header == NONE)) return next->header != NONE;
  // Tabs that only align the columns.
  return best->separator == '\t' && next->separator == ' ' && best->is_ragged && !next->is_ragged;
}

// numpy.savetxt writes the header as it is given, so with any separator.
static void take_comment_as_header(yoke_cells *cells, yoke_line comment, yoke_layout *layout) {
  const char separators[] = {layout->separator, ',', ';', '\t', ' '};
  for (int k = 0; k < YOKE_COUNT(separators); k++) {
    const shape line = shape_of(cells, comment.text, separators[k]);
    const bool is_misplit = separators[k] == ' ' && strpbrk(cells->cell[0], ",;");
    if (line.numbers || line.filled != layout->width || is_misplit) continue;
    layout->header = comment;
    layout->header_separator = separators[k];
    return;
  }
}

static void describe(const sample *from, const reading *best, yoke_cells *cells,
                     yoke_layout *layout) {
  *layout = (yoke_layout){.separator = best->separator,
                          .header_separator = best->separator,
                          .width = best->width,
                          .first_row = from->lines[best->first_row].number};
  const int top = best->header == NONE ? best->first_row : best->header;
  if (top > 0) layout->title = from->lines[top - 1];
  if (best->units != NONE) layout->units = from->lines[best->units];
  if (best->header != NONE)
    layout->header = from->lines[top];
  else if (from->comments[top].text)
    take_comment_as_header(cells, from->comments[top], layout);
}

// A lone line of several names is a table without rows.
static bool is_bare_header(const sample *from, yoke_cells *cells, yoke_layout *layout) {
  for (const char *separator = YOKE_SEPARATORS; *separator && from->count == 1; separator++) {
    const shape line = shape_of(cells, from->lines[0].text, *separator);
    if (line.words < 2) continue;
    *layout = (yoke_layout){.separator = *separator,
                            .header_separator = *separator,
                            .width = line.filled,
                            .first_row = INT64_MAX,
                            .header = from->lines[0]};
    return line.filled <= YOKE_MAX_COLUMNS;
  }
  return false;
}

yoke_status yoke_layout_find(yoke_lines *lines, yoke_cells *cells, yoke_arena *arena,
                             yoke_layout *layout) {
  sample *taken = yoke_arena_allocate(arena, 1, sizeof *taken);
  if (!taken) return YOKE_FAILED;
  YOKE_TRY(take_sample(lines, arena, taken));
  reading best = {0};
  for (const char *separator = YOKE_SEPARATORS; *separator; separator++) {
    const reading next = read_with(taken, cells, *separator);
    if (next.usual.count > YOKE_MAX_COLUMNS)
      return yoke_fail(lines->error, YOKE_BAD_INPUT,
                       "%s has more than the limit of %d columns; store such data as HDF5",
                       lines->path, YOKE_MAX_COLUMNS);
    if (is_better(&next, &best)) best = next;
  }
  if (!best.width && lines->at_end && is_bare_header(taken, cells, layout)) return YOKE_OK;
  if (!best.width)
    return yoke_fail(lines->error, YOKE_BAD_INPUT,
                     "%s has no row of numbers%s; separate them by commas, semicolons, tabs or "
                     "blanks",
                     lines->path, lines->at_end ? "" : " near its start");
  if (best.doubtful != NONE)
    return yoke_fail(lines->error, YOKE_BAD_INPUT,
                     "%s:%" PRId64 ": '%.60s' could be a title, a header or a broken row; mend it, "
                     "or start it with #",
                     lines->path, taken->lines[best.doubtful].number,
                     taken->lines[best.doubtful].text);
  describe(taken, &best, cells, layout);
  return YOKE_OK;
}
