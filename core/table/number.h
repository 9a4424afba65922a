// What a cell holds.
#ifndef YOKE_TABLE_NUMBER_H
#define YOKE_TABLE_NUMBER_H

#include <stdbool.h>

typedef enum yoke_cell_form {
  YOKE_CELL_EMPTY,
  YOKE_CELL_TEXT,
  // These stand for numbers but give none.
  YOKE_CELL_NOT_FINITE, // NaN, inf, NA, 1e999
  YOKE_CELL_GROUPED,    // 1.234,5 or 1 234
  // These have a value.
  YOKE_CELL_WHOLE, // without a decimal mark
  YOKE_CELL_POINT,
  YOKE_CELL_COMMA,
  YOKE_CELL_UNSURE_POINT, // 1.234, whose mark could set off thousands
  YOKE_CELL_UNSURE_COMMA,
  YOKE_CELL_FORMS
} yoke_cell_form;

static inline bool yoke_cell_is_numeric(yoke_cell_form form) { return form > YOKE_CELL_TEXT; }

// Takes a point or a comma as the decimal mark. The value is NaN where the cell has none.
yoke_cell_form yoke_cell_parse(const char *text, double *value);

#endif
