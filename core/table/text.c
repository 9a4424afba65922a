// Text tables. They are parsed whole when opened, into a spool.
#include "table/column.h"
#include "table/format.h"
#include "table/header.h"

#include <inttypes.h>

// From this row on, rows are on consecutive lines.
typedef struct run {
  int64_t row, line;
} run;

typedef struct text_table {
  yoke_header header;
  yoke_text_column *columns;
  yoke_spool spool;
  char separator;
  unsigned forms; // of all columns
  run *runs;
  int64_t run_count, run_capacity;
} text_table;

static yoke_status note_line(yoke_error *error, text_table *text, int64_t line) {
  const int64_t row = text->columns->public.rows;
  const run *last = text->runs ? &text->runs[text->run_count - 1] : NULL;
  if (last && line - last->line == row - last->row) return YOKE_OK;
  if (!last || text->run_count == text->run_capacity) {
    const int64_t capacity = 2 * text->run_capacity + 16;
    run *runs = realloc(text->runs, capacity * sizeof *runs);
    if (!runs) return yoke_fail(error, YOKE_FAILED, "out of host memory for a table's rows");
    text->runs = runs;
    text->run_capacity = capacity;
  }
  text->runs[text->run_count++] = (run){row, line};
  return YOKE_OK;
}

static const char *separator_name(char separator) {
  if (separator == ',') return "commas";
  if (separator == ';') return "semicolons";
  return separator == '\t' ? "tabs" : "blanks";
}

static yoke_status add_row(yoke_table *table, yoke_cells *cells, const yoke_line *line) {
  text_table *text = table->contents;
  const int width = text->header.count;
  yoke_cells_split(cells, line->text, text->separator);
  if (cells->count < width || cells->filled > width) {
    const int count = cells->count < width ? cells->count : cells->filled;
    return yoke_fail(table->error, YOKE_BAD_INPUT,
                     "%s:%" PRId64 ": '%.60s' has %d cell%s where the table has %d, separated by "
                     "%s; mend the row, or start it with #",
                     table->path, line->number, line->text, count, count == 1 ? "" : "s", width,
                     separator_name(text->separator));
  }
  YOKE_TRY(note_line(table->error, text, line->number));
  int numbers = 0, texts = 0;
  for (int k = 0; k < width; k++) {
    yoke_cell_form form;
    YOKE_TRY(yoke_column_append(&text->columns[k], cells->cell[k], &form));
    text->forms |= 1U << form;
    numbers += yoke_cell_is_numeric(form);
    texts += form == YOKE_CELL_TEXT;
  }
  if (numbers || texts < width || width == 1) return YOKE_OK;
  return yoke_fail(table->error, YOKE_BAD_INPUT,
                   "%s:%" PRId64 ": '%.60s' has no number, like a second header; keep one table "
                   "in a file, or start the line with #",
                   table->path, line->number, line->text);
}

static yoke_status make_columns(yoke_table *table, yoke_lines *lines, yoke_cells *cells,
                                yoke_arena *scratch, int64_t *first_row) {
  text_table *text = table->contents;
  yoke_header *header = &text->header;
  yoke_layout layout;
  YOKE_TRY(yoke_layout_find(lines, cells, scratch, &layout));
  YOKE_TRY(yoke_header_check(&layout, table->error, table->path));
  YOKE_TRY(yoke_header_read(&layout, cells, &table->arena, header));
  text->columns = yoke_arena_allocate(&table->arena, header->count, sizeof *text->columns);
  if (!text->columns) return YOKE_FAILED;
  for (int k = 0; k < header->count; k++)
    text->columns[k] =
        (yoke_text_column){.public = {.name = header->names[k], .unit = header->units[k]},
                           .spool = &text->spool,
                           .index = k};
  text->separator = layout.separator;
  table->names = header->names;
  table->name_count = header->count;
  table->remark = header->origin;
  *first_row = layout.first_row;
  return yoke_spool_open(&text->spool, table->error, header->count);
}

static yoke_status parse(yoke_table *table, yoke_lines *lines, yoke_cells *cells) {
  yoke_arena scratch = {.error = table->error};
  int64_t first_row = 0;
  const yoke_status status = make_columns(table, lines, cells, &scratch, &first_row);
  yoke_arena_clear(&scratch);
  YOKE_TRY(status);
  YOKE_TRY(yoke_lines_rewind(lines));
  for (;;) {
    yoke_line line;
    YOKE_TRY(yoke_lines_next(lines, &line));
    if (!line.text) return YOKE_OK;
    if (!line.is_comment && line.number >= first_row) YOKE_TRY(add_row(table, cells, &line));
  }
}

static yoke_status open_text(yoke_table *table) {
  table->contents = yoke_arena_allocate(&table->arena, 1, sizeof(text_table));
  yoke_cells *cells = table->contents ? yoke_cells_create(table->error) : NULL;
  if (!cells) return YOKE_FAILED;
  yoke_lines lines;
  yoke_status status = yoke_lines_open(&lines, table->error, table->path);
  if (status == YOKE_OK) status = parse(table, &lines, cells);
  yoke_lines_close(&lines);
  yoke_cells_destroy(cells);
  return status;
}

static void close_text(yoke_table *table) {
  text_table *text = table->contents;
  yoke_spool_close(&text->spool);
  free(text->runs);
}

static yoke_status find_column(yoke_table *table, const char *name, const yoke_column **column) {
  const text_table *text = table->contents;
  int index = 0;
  YOKE_TRY(yoke_header_find(&text->header, table->error, table->path, name, &index));
  *column = &text->columns[index].public;
  return YOKE_OK;
}

static int64_t line_of(const text_table *text, int64_t row) {
  if (!text->runs) return 0;
  int64_t low = 0, high = text->run_count;
  while (high - low > 1) {
    const int64_t middle = low + (high - low) / 2;
    *(text->runs[middle].row <= row ? &low : &high) = middle;
  }
  return text->runs[low].line + row - text->runs[low].row;
}

static void locate_cell(yoke_table *table, const yoke_column *column, int64_t row) {
  const text_table *text = table->contents;
  snprintf(table->place, sizeof table->place, "%s:%" PRId64 ": column %td (%s)", table->path,
           line_of(text, row), (const yoke_text_column *)column - text->columns + 1, column->name);
}

static yoke_status read_column(yoke_table *table, const yoke_column *column, int64_t first,
                               int64_t rows, yoke_type type, void *values) {
  const text_table *text = table->contents;
  const yoke_text_column *own = (const yoke_text_column *)column;
  yoke_error *error = table->error;
  int64_t fault = 0;
  yoke_status status = yoke_column_read(error, own, first, rows, type, values, &fault);
  if (status == YOKE_OK)
    status = yoke_column_check_marks(error, own, text->forms, text->separator, &fault);
  if (status == YOKE_OK) return YOKE_OK;
  locate_cell(table, column, fault);
  return yoke_fail(error, status, "%s: %s", table->place, error->message);
}

const yoke_table_format yoke_text_format = {open_text, close_text, find_column, read_column,
                                            locate_cell};
