// Reads a table of tubes, and checks each by itself.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "survey.h"

enum { ID, X, Y, Z, HALF_LENGTH, ROW, SECTOR, DX, DY, DZ, SKEWED, COLUMNS };
static const char *const names[COLUMNS] = {"tube_id", "x",  "y",  "z",  "half_length", "row",
                                           "sector",  "dx", "dy", "dz", "skewed"};

#define LARGEST_LENGTH 1e4
#define LEAST_STEREO_SLOPE 2e-3
#define STEEPEST_SLOPE 0.5

void straw_blame(const straw_survey *survey, const straw_wire *wire, const char *format, ...) {
  char rest[400];
  va_list values;
  va_start(values, format);
  (void)vsnprintf(rest, sizeof rest, format, values);
  va_end(values);
  const char *place = survey->table ? yoke_table_place(survey->table, survey->ids, wire->table_row)
                                    : "the built-in layout";
  yoke_stage_set_error(survey->stage, "%s: tube %d %s", place, wire->id, rest);
}

static bool has_column(const yoke_table *table, int column) {
  for (int k = 0; yoke_table_name(table, k); k++)
    if (strcasecmp(yoke_table_name(table, k), names[column]) == 0) return true;
  return false;
}

// A direction is given whole or not at all.
static bool is_needed(const yoke_table *table, int column) {
  if (column == SKEWED) return has_column(table, SKEWED);
  return column < DX || has_column(table, DX) || has_column(table, DY) || has_column(table, DZ);
}

static yoke_status read_column(const straw_survey *survey, int which, double *values) {
  const yoke_column *column;
  YOKE_TRY(yoke_table_find(survey->table, names[which], &column));
  if (column->rows != survey->count || column->row_shape[0])
    return yoke_stage_fail(survey->stage, YOKE_BAD_INPUT, "%s: one number for each tube is needed",
                           yoke_table_place(survey->table, column, 0));
  YOKE_TRY(yoke_table_read(survey->table, column, 0, column->rows, YOKE_DOUBLE, values));
  const bool is_label = which == ID || which == ROW || which == SECTOR;
  for (int32_t k = 0; k < survey->count; k++) {
    const double value = values[k];
    if (is_label ? value >= 0 && value <= INT32_MAX && value == floor(value)
                 : fabs(value) <= LARGEST_LENGTH)
      continue;
    return yoke_stage_fail(survey->stage, YOKE_BAD_INPUT, "%s: %.10g is no %s",
                           yoke_table_place(survey->table, column, k), value,
                           is_label ? "whole number from 0 to 2147483647"
                                    : "number between -10000 and 10000; lengths are in cm");
  }
  return YOKE_OK;
}

static yoke_status make_wire(const straw_survey *survey, const double *cell, straw_wire *wire) {
  wire->id = (int32_t)cell[ID];
  wire->row_label = (int32_t)cell[ROW];
  wire->sector_label = (int32_t)cell[SECTOR];
  const double across = hypot(cell[DX], cell[DY]), length = hypot(across, cell[DZ]);
  if (fabs(length - 1) > 0.01)
    return straw_refuse(survey, wire, "has a direction of length %.4g; give a unit vector", length);
  if (across > STEEPEST_SLOPE * fabs(cell[DZ]))
    return straw_refuse(survey, wire, "does not run along the beam, which is the z axis");
  if (cell[HALF_LENGTH] <= 0) return straw_refuse(survey, wire, "needs a positive half_length");
  const bool leans = across > LEAST_STEREO_SLOPE;
  if (!isnan(cell[SKEWED]) && (cell[SKEWED] != 0) != leans)
    return straw_refuse(survey, wire, "has skewed = %g, but its wire is %s", cell[SKEWED],
                        leans ? "at an angle to the beam" : "parallel to the beam");
  const double reach = cell[HALF_LENGTH] * fabs(cell[DZ]) / length;
  wire->x = cell[X];
  wire->y = cell[Y];
  wire->z = cell[Z];
  wire->slope_x = leans ? cell[DX] / cell[DZ] : 0;
  wire->slope_y = leans ? cell[DY] / cell[DZ] : 0;
  wire->z_low = cell[Z] - reach;
  wire->z_high = cell[Z] + reach;
  return YOKE_OK;
}

static yoke_status read_wires(straw_survey *survey, double *columns) {
  const int64_t count = survey->count;
  bool is_read[COLUMNS];
  for (int column = 0; column < COLUMNS; column++) {
    is_read[column] = is_needed(survey->table, column);
    if (is_read[column]) YOKE_TRY(read_column(survey, column, columns + column * count));
  }
  for (int32_t k = 0; k < count; k++) {
    double cell[COLUMNS] = {[DZ] = 1, [SKEWED] = NAN};
    for (int column = 0; column < COLUMNS; column++)
      if (is_read[column]) cell[column] = columns[column * count + k];
    survey->wires[k].table_row = k;
    YOKE_TRY(make_wire(survey, cell, &survey->wires[k]));
  }
  return YOKE_OK;
}

yoke_status straw_read_table(straw_survey *survey, const char *path) {
  yoke_stage *stage = survey->stage;
  YOKE_TRY(yoke_table_open(stage, path, &survey->table));
  YOKE_TRY(yoke_table_find(survey->table, names[ID], &survey->ids));
  if (survey->ids->rows < 2 || survey->ids->rows > STRAW_MOST_TUBES)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s has %" PRId64 " tubes; a tracker has 2 to %d",
                           path, survey->ids->rows, STRAW_MOST_TUBES);
  survey->count = (int32_t)survey->ids->rows;
  survey->wires = yoke_stage_allocate(stage, (size_t)survey->count, sizeof *survey->wires);
  double *columns = yoke_stage_allocate(stage, (size_t)survey->count, COLUMNS * sizeof *columns);
  const yoke_status status = survey->wires && columns ? read_wires(survey, columns) : YOKE_FAILED;
  free(columns);
  return status;
}
