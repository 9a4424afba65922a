#include "table/cells.h"

// Line breaks that get here are inside a cell.
static int is_never(unsigned char byte) {
  (void)byte;
  return 0;
}

yoke_cells *yoke_cells_create(yoke_error *error) {
  yoke_cells *cells = yoke_allocate(error, 1, sizeof *cells);
  if (!cells) return NULL;
  csv_init(&cells->parser, CSV_EMPTY_IS_NULL);
  csv_set_term_func(&cells->parser, is_never);
  // The first cell makes the parser take room for the longest, so no later call can fail.
  csv_set_blk_size(&cells->parser, YOKE_MAX_LINE_BYTES + 2);
  const bool has_room = csv_parse(&cells->parser, "0", 1, NULL, NULL, NULL) == 1;
  csv_fini(&cells->parser, NULL, NULL, NULL);
  if (has_room) return cells;
  yoke_cells_destroy(cells);
  yoke_error_set(error, "out of host memory for the cells of a line");
  return NULL;
}

void yoke_cells_destroy(yoke_cells *cells) {
  if (cells) csv_free(&cells->parser);
  free(cells);
}

static void take_cell(void *text, size_t length, void *context) {
  yoke_cells *cells = context;
  if (cells->by_blanks && !text) return;
  if (cells->in_remark || cells->count > YOKE_MAX_COLUMNS) return;
  char *copy = cells->free_space;
  if (length) memcpy(copy, text, length);
  copy[length] = '\0';
  cells->in_remark = cells->by_blanks && cells->count && length == 1 && strchr("#%", *copy);
  if (cells->in_remark) return;
  cells->free_space += length + 1;
  cells->cell[cells->count++] = copy;
  if (length) cells->filled = cells->count;
}

void yoke_cells_split(yoke_cells *cells, const char *line, char separator) {
  const size_t length = strlen(line);
  cells->count = cells->filled = 0;
  cells->free_space = cells->texts;
  cells->by_blanks = separator == ' ';
  cells->in_remark = false;
  if (cells->by_blanks) {
    for (size_t k = 0; k < length; k++) cells->untabbed[k] = line[k] == '\t' ? ' ' : line[k];
    line = cells->untabbed;
  }
  csv_set_delim(&cells->parser, separator);
  csv_parse(&cells->parser, line, length, take_cell, NULL, cells);
  csv_fini(&cells->parser, take_cell, NULL, cells);
}

void yoke_cells_attach_units(yoke_cells *cells) {
  if (!cells->by_blanks) return;
  int kept = 0, depth = 0;
  for (int k = 0; k < cells->filled; k++) {
    char *cell = cells->cell[k];
    // Cells lie end to end, so a blank in place of the terminator joins two.
    if (kept && (depth > 0 || *cell == '(' || *cell == '['))
      cell[-1] = ' ';
    else
      cells->cell[kept++] = cell;
    for (; *cell; cell++) depth += (*cell == '(' || *cell == '[') - (*cell == ')' || *cell == ']');
  }
  cells->count = cells->filled = kept;
}
