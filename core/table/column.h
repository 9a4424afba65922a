// The cells of a text table's column. They are judged only when the column is read.
#ifndef YOKE_TABLE_COLUMN_H
#define YOKE_TABLE_COLUMN_H

#include "table/number.h"
#include "table/spool.h"

typedef struct yoke_example {
  int64_t row;
  char text[40];
} yoke_example;

typedef struct yoke_text_column {
  yoke_column public; // first, so that each leads to the other
  yoke_spool *spool;  // has NaN for a cell without a value
  int index;
  unsigned forms;                      // a bit for each yoke_cell_form among the cells
  yoke_example first[YOKE_CELL_FORMS]; // of each form
} yoke_text_column;

// Adds a row. `form` tells what the cell held.
yoke_status yoke_column_append(yoke_text_column *column, const char *cell, yoke_cell_form *form);

// On failure these give the row at fault, and the message lacks its place.
// The first refuses decimal marks that leave doubt; `table_forms` are those of all columns.
yoke_status yoke_column_check_marks(yoke_error *error, const yoke_text_column *column,
                                    unsigned table_forms, char separator, int64_t *fault);
yoke_status yoke_column_read(yoke_error *error, const yoke_text_column *column, int64_t first,
                             int64_t rows, yoke_type type, void *values, int64_t *fault);

#endif
