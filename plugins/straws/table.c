// Reads a table of tubes, and checks each by itself.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "survey.h"

enum { ID, X, Y, Z, HALF_LENGTH, ROW, SECTOR, DX, DY, DZ, SKEWED, COLUMNS };

#define LARGEST_LENGTH 1e4
#define LEAST_STEREO_SLOPE 2e-3
#define STEEPEST_SLOPE 0.5

void straw_blame(const straw_survey *survey, const straw_wire *wire, const char *format, ...) {
  char rest[400];
  va_list values;
  va_start(values, format);
  (void)vsnprintf(rest, sizeof rest, format, values);
  va_end(values);
  const char *place = survey->table.rows ? straw_columns_place(&survey->table, ID, wire->table_row)
                                         : "the built-in layout";
  yoke_stage_set_error(survey->stage, "%s: tube %d %s", place, wire->id, rest);
}

static yoke_status check_cells(const straw_columns *table, int32_t row) {
  const double *cell = straw_columns_row(table, row);
  for (int column = 0; column < table->count; column++) {
    const double value = cell[column];
    const bool is_label = column == ID || column == ROW || column == SECTOR;
    if (is_label ? value < 0 || value > INT32_MAX || value != floor(value)
                 : fabs(value) > LARGEST_LENGTH)
      return yoke_stage_fail(table->stage, YOKE_BAD_INPUT, "%s: %.10g is no %s",
                             straw_columns_place(table, column, row), value,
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

yoke_status straw_read_table(straw_survey *survey, const char *path) {
  straw_columns *table = &survey->table;
  YOKE_TRY(straw_columns_open(survey->stage, path, table));
  const char *names[COLUMNS + 1] = {"tube_id", "x",  "y",  "z",  "half_length", "row",
                                    "sector",  "dx", "dy", "dz", "skewed"};
  if (!straw_columns_have(table, "skewed")) names[SKEWED] = NULL;
  // Without a direction, all tubes are axial.
  bool has_direction = false;
  for (int column = DX; column <= DZ; column++)
    has_direction |= straw_columns_have(table, names[column]);
  if (!has_direction && !names[SKEWED]) names[DX] = NULL;
  YOKE_TRY(straw_columns_read(table, names, 2, STRAW_MOST_TUBES));
  survey->count = table->rows;
  survey->wires = yoke_stage_allocate(survey->stage, (size_t)survey->count, sizeof *survey->wires);
  if (!survey->wires) return YOKE_FAILED;
  for (int32_t row = 0; row < survey->count; row++) {
    YOKE_TRY(check_cells(table, row));
    double cell[COLUMNS] = {[DZ] = 1, [SKEWED] = NAN};
    memcpy(cell, straw_columns_row(table, row), (size_t)table->count * sizeof *cell);
    survey->wires[row].table_row = row;
    YOKE_TRY(make_wire(survey, cell, &survey->wires[row]));
  }
  return YOKE_OK;
}
