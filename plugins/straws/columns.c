#include "columns.h"

#include <inttypes.h>
#include <math.h>
#include <strings.h>

yoke_status straw_columns_open(yoke_stage *stage, const char *path, straw_columns *columns) {
  columns->stage = stage;
  columns->path = path;
  return yoke_table_open(stage, path, &columns->table);
}

void straw_columns_close(straw_columns *columns) {
  if (columns->table) yoke_table_close(columns->table);
  free(columns->cells);
}

bool straw_columns_have(const straw_columns *columns, const char *name) {
  for (int k = 0; yoke_table_name(columns->table, k); k++)
    if (strcasecmp(yoke_table_name(columns->table, k), name) == 0) return true;
  return false;
}

static yoke_status read_column(straw_columns *columns, int which, double *values) {
  const yoke_column *column = columns->found[which];
  if (column->rows != columns->rows || column->row_shape[0])
    return yoke_stage_fail(columns->stage, YOKE_BAD_INPUT,
                           "%s: %s needs one number for each row of %s", columns->path,
                           column->name, columns->found[0]->name);
  YOKE_TRY(yoke_table_read(columns->table, column, 0, column->rows, YOKE_DOUBLE, values));
  for (int32_t row = 0; row < columns->rows; row++) {
    if (!isfinite(values[row]))
      return yoke_stage_fail(columns->stage, YOKE_BAD_INPUT,
                             "%s: %g is no finite number; mend or remove the row",
                             straw_columns_place(columns, which, row), values[row]);
    columns->cells[(ptrdiff_t)row * columns->count + which] = values[row];
  }
  return YOKE_OK;
}

yoke_status straw_columns_read(straw_columns *columns, const char *const *names, int32_t least_rows,
                               int32_t most_rows) {
  for (columns->count = 0; names[columns->count]; columns->count++)
    YOKE_TRY(
        yoke_table_find(columns->table, names[columns->count], &columns->found[columns->count]));
  const int64_t rows = columns->found[0]->rows;
  if (rows < least_rows || rows > most_rows)
    return yoke_stage_fail(columns->stage, YOKE_BAD_INPUT,
                           "%s has %" PRId64 " rows, and needs %d to %d", columns->path, rows,
                           least_rows, most_rows);
  columns->rows = (int32_t)rows;
  columns->cells =
      yoke_stage_allocate(columns->stage, (size_t)(rows * columns->count), sizeof(double));
  double *values = yoke_stage_allocate(columns->stage, (size_t)rows, sizeof *values);
  yoke_status status = columns->cells && values ? YOKE_OK : YOKE_FAILED;
  for (int k = 0; k < columns->count && !status; k++) status = read_column(columns, k, values);
  free(values);
  return status;
}
