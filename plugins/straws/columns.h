// Some columns of a user's table, read whole, as rows of finite doubles.
#ifndef STRAWS_COLUMNS_H
#define STRAWS_COLUMNS_H

#include <yoke/yoke.h>

enum { STRAW_MOST_COLUMNS = 12 };

typedef struct straw_columns {
  yoke_stage *stage;
  const char *path;
  yoke_table *table;
  const yoke_column *found[STRAW_MOST_COLUMNS];
  int32_t count, rows;
  double *cells;
} straw_columns;

// `columns` starts zeroed, and can be closed at any time.
yoke_status straw_columns_open(yoke_stage *stage, const char *path, straw_columns *columns);
void straw_columns_close(straw_columns *columns);

bool straw_columns_have(const straw_columns *columns, const char *name);
// `names` ends with NULL.
yoke_status straw_columns_read(straw_columns *columns, const char *const *names, int32_t least_rows,
                               int32_t most_rows);

static inline const double *straw_columns_row(const straw_columns *columns, int32_t row) {
  return columns->cells + (ptrdiff_t)row * columns->count;
}

static inline const char *straw_columns_place(const straw_columns *columns, int column,
                                              int32_t row) {
  return yoke_table_place(columns->table, columns->found[column], row);
}

#endif
