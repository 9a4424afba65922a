#include "report/sheet.h"

#include <math.h>

enum { MAX_LOADED_ROWS = 100000 };

static bool is_below(const char *name, const char *ancestor, size_t length) {
  return !strncmp(name, ancestor, length) && (name[length] == '/' || !name[length]);
}

static yoke_sheet_row *add_row(yoke_sheet *sheet, yoke_sheet_row **place, const char *name) {
  const size_t values = (size_t)sheet->layout->column_count * sheet->ranks;
  yoke_sheet_row *row = yoke_allocate(sheet->error, 1, sizeof *row + values * sizeof(double));
  if (!row) return NULL;
  snprintf(row->name, sizeof row->name, "%s", name);
  row->next = *place;
  sheet->row_count++;
  return *place = row;
}

// A new row goes behind the last descendant of its parent.
static yoke_sheet_row *find_or_add_row(yoke_sheet *sheet, const char *name) {
  const char *slash = strrchr(name, '/');
  yoke_sheet_row **place = &sheet->first;
  for (yoke_sheet_row *row = sheet->first; row; row = row->next) {
    if (!strcmp(row->name, name)) return row;
    if (!slash || is_below(row->name, name, slash - name)) place = &row->next;
  }
  return add_row(sheet, place, name);
}

static yoke_status add_entries(void *context, const void *entries, int64_t count) {
  yoke_sheet *sheet = context;
  for (const yoke_sheet_entry *entry = entries; count > 0; count--, entry++) {
    yoke_sheet_row *row = find_or_add_row(sheet, entry->name);
    if (!row) return YOKE_FAILED;
    for (int column = 0; column < sheet->layout->column_count; column++)
      row->values[column * sheet->ranks + entry->rank] += entry->values[column];
  }
  return YOKE_OK;
}

yoke_status yoke_sheet_gather(yoke_sheet *sheet, yoke_comm *comm, const yoke_sheet_entry *entries,
                              int count) {
  sheet->ranks = yoke_comm_size(comm);
  return yoke_comm_funnel(comm, sizeof *entries, entries, count, add_entries, sheet);
}

static yoke_status store_column(const yoke_sheet *sheet, yoke_stage *timing, int column) {
  const yoke_sheet_column *about = &sheet->layout->columns[column];
  const bool is_time = !strcmp(about->unit, "s");
  union {
    double real;
    int64_t integer;
  } *cells = yoke_allocate(sheet->error, (size_t)sheet->row_count * sheet->ranks, sizeof *cells),
    *cell = cells;
  if (!cells) return YOKE_FAILED;
  for (const yoke_sheet_row *row = sheet->first; row; row = row->next)
    for (int rank = 0; rank < sheet->ranks; rank++, cell++) {
      cell->real = row->values[column * sheet->ranks + rank];
      if (!is_time) cell->integer = llround(cell->real);
    }
  const yoke_status status = yoke_store_array(
      timing,
      YOKE_SPEC(yoke_dataset_spec, .path = about->path, .type = is_time ? YOKE_DOUBLE : YOKE_INT64,
                .row_shape = {sheet->ranks}, .unit = about->unit, .replicated = true),
      cells, sheet->row_count);
  free(cells);
  return status;
}

yoke_status yoke_sheet_store(const yoke_sheet *sheet, yoke_stage *timing) {
  const char **names = yoke_allocate(sheet->error, sheet->row_count, sizeof *names), **name = names;
  if (!names) return YOKE_FAILED;
  for (const yoke_sheet_row *row = sheet->first; row; row = row->next) *name++ = row->name;
  yoke_status status =
      yoke_store_text_array(timing, sheet->layout->names_path, names, sheet->row_count);
  free(names);
  for (int column = 0; column < sheet->layout->column_count && status == YOKE_OK; column++)
    status = store_column(sheet, timing, column);
  return status;
}

yoke_status yoke_sheet_load(yoke_sheet *sheet, yoke_reader *reader, const char *file) {
  char path[64], **names = NULL;
  int64_t rows = 0, count = 0;
  snprintf(path, sizeof path, "/timing/%s", sheet->layout->names_path);
  YOKE_TRY(yoke_reader_texts(reader, path, &names, &rows));
  if (rows > MAX_LOADED_ROWS)
    return yoke_fail(sheet->error, YOKE_BAD_INPUT, "%s: %s is over the limit of %d rows", file,
                     path, MAX_LOADED_ROWS);
  for (int column = 0; column < sheet->layout->column_count; column++) {
    double *values = NULL;
    snprintf(path, sizeof path, "/timing/%s", sheet->layout->columns[column].path);
    YOKE_TRY(yoke_reader_numbers(reader, path, &values, &count));
    if (column == 0 && rows > 0) sheet->ranks = (int)(count / rows);
    if (sheet->ranks == 0 || count != rows * sheet->ranks)
      return yoke_fail(sheet->error, YOKE_BAD_INPUT, "%s: %s has the wrong shape", file, path);
    yoke_sheet_row **place = &sheet->first;
    for (int64_t k = 0; k < rows; k++, place = &(*place)->next) {
      if (!*place && !add_row(sheet, place, names[k])) return YOKE_FAILED;
      memcpy(&(*place)->values[column * sheet->ranks], &values[k * sheet->ranks],
             sheet->ranks * sizeof *values);
    }
  }
  return YOKE_OK;
}

void yoke_sheet_free(yoke_sheet *sheet) {
  while (sheet->first) {
    yoke_sheet_row *row = sheet->first;
    sheet->first = row->next;
    free(row);
  }
}

yoke_spread yoke_sheet_spread(const yoke_sheet *sheet, const yoke_sheet_row *row, int column) {
  yoke_spread spread = {INFINITY, 0, -INFINITY};
  const yoke_sheet_row *first = row ? row : sheet->first, *end = row ? row->next : NULL;
  for (int rank = 0; rank < sheet->ranks; rank++) {
    double value = 0;
    for (const yoke_sheet_row *part = first; part != end; part = part->next)
      value += part->values[column * sheet->ranks + rank];
    spread.least = fmin(spread.least, value);
    spread.most = fmax(spread.most, value);
    spread.mean += value / sheet->ranks;
  }
  return spread;
}
