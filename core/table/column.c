#include "table/column.h"

#include <float.h>
#include <math.h>

enum { ROWS_AT_ONCE = 4096 };

static bool has(unsigned forms, yoke_cell_form form) { return forms >> form & 1; }

yoke_status yoke_column_append(yoke_text_column *column, const char *cell, yoke_cell_form *form) {
  const int64_t row = column->public.rows;
  double value;
  *form = yoke_cell_parse(cell, &value);
  if (!has(column->forms, *form)) {
    yoke_example *example = &column->first[*form];
    column->forms |= 1U << *form;
    example->row = row;
    snprintf(example->text, sizeof example->text, "%s", cell);
  }
  column->public.rows++;
  return yoke_spool_put(column->spool, column->index, row, value);
}

// The first cell of either form, or NULL.
static const yoke_example *first_of(const yoke_text_column *column, yoke_cell_form a,
                                    yoke_cell_form b) {
  const yoke_example *one = has(column->forms, a) ? &column->first[a] : NULL;
  const yoke_example *other = has(column->forms, b) ? &column->first[b] : NULL;
  return !one || (other && other->row < one->row) ? other : one;
}

// Whether other cells show that the mark in 1,234 or 1.234 is a decimal one. A point is taken as
// such unless the table looks continental.
static bool is_mark_sure(unsigned forms, unsigned table_forms, char separator) {
  const bool has_points = has(table_forms, YOKE_CELL_POINT);
  const bool has_commas = has(table_forms, YOKE_CELL_COMMA);
  if (has(forms, YOKE_CELL_POINT) || has(forms, YOKE_CELL_COMMA)) return true;
  if (has(forms, YOKE_CELL_UNSURE_COMMA)) return has_commas && !has_points;
  if (!has(forms, YOKE_CELL_UNSURE_POINT)) return true;
  return !has_commas && (has_points || separator != ';' || !has(forms, YOKE_CELL_WHOLE));
}

yoke_status yoke_column_check_marks(yoke_error *error, const yoke_text_column *column,
                                    unsigned table_forms, char separator, int64_t *fault) {
  const yoke_example *point = first_of(column, YOKE_CELL_POINT, YOKE_CELL_UNSURE_POINT);
  const yoke_example *comma = first_of(column, YOKE_CELL_COMMA, YOKE_CELL_UNSURE_COMMA);
  if (point && comma) {
    const bool is_comma_later = comma->row > point->row;
    const yoke_example *later = is_comma_later ? comma : point;
    *fault = later->row;
    return yoke_fail(error, YOKE_BAD_INPUT,
                     "'%s' follows '%s'; use one decimal mark and no thousands separator",
                     later->text, (is_comma_later ? point : comma)->text);
  }
  const yoke_example *marked = point ? point : comma;
  if (!marked || is_mark_sure(column->forms, table_forms, separator)) return YOKE_OK;
  *fault = marked->row;
  return yoke_fail(error, YOKE_BAD_INPUT,
                   "the %s in '%s' could mark decimals or thousands; save the table without "
                   "thousands separators, or with another number of decimals",
                   point ? "point" : "comma", marked->text);
}

static yoke_status refuse_cell(yoke_error *error, const yoke_text_column *column, int64_t row) {
  static const char *const reasons[] = {
      [YOKE_CELL_TEXT] = "is no number",
      [YOKE_CELL_NOT_FINITE] = "is no finite number; mend or remove the row",
      [YOKE_CELL_GROUPED] = "has a thousands separator; save the table without them"};
  for (yoke_cell_form form = YOKE_CELL_EMPTY; form < YOKE_CELL_WHOLE; form++) {
    if (!has(column->forms, form) || column->first[form].row != row) continue;
    if (form == YOKE_CELL_EMPTY)
      return yoke_fail(error, YOKE_BAD_INPUT, "the cell is empty; fill it or remove the row");
    return yoke_fail(error, YOKE_BAD_INPUT, "'%s' %s", column->first[form].text, reasons[form]);
  }
  return yoke_fail(error, YOKE_BAD_INPUT, "the cell holds no finite number");
}

yoke_status yoke_column_read(yoke_error *error, const yoke_text_column *column, int64_t first,
                             int64_t rows, yoke_type type, void *values, int64_t *fault) {
  double piece[ROWS_AT_ONCE];
  for (int64_t k = 0; k < rows; k++) {
    *fault = first + k;
    if (k % ROWS_AT_ONCE == 0)
      YOKE_TRY(yoke_spool_get(column->spool, column->index, first + k,
                              rows - k < ROWS_AT_ONCE ? rows - k : ROWS_AT_ONCE, piece));
    const double value = piece[k % ROWS_AT_ONCE];
    if (isnan(value)) return refuse_cell(error, column, first + k);
    if (type == YOKE_DOUBLE)
      ((double *)values)[k] = value;
    else if (fabs(value) <= FLT_MAX)
      ((float *)values)[k] = (float)value;
    else
      return yoke_fail(error, YOKE_BAD_INPUT, "%g is too large for single precision", value);
  }
  return YOKE_OK;
}
