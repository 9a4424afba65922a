// The steps from a list of wires to the tables of straws.h.
#ifndef STRAWS_SURVEY_H
#define STRAWS_SURVEY_H

#include "columns.h"
#include "straws.h"

// A tube as a table gives it.
typedef struct straw_wire {
  double x, y, z, slope_x, slope_y; // a point of the wire, and how it moves with z
  double z_low, z_high;
  int32_t id, row_label, sector_label;
  int32_t table_row;
  int32_t sector_row; // its entry of that table, once known
  double order;       // within it
} straw_wire;

typedef struct straw_survey {
  yoke_stage *stage;
  straw_columns table; // empty for the built-in layout
  straw_wire *wires;   // straw_map_tubes() puts them in the order of the tubes
  int32_t count;
  int32_t row_labels[STRAW_MOST_ROWS];
} straw_survey;

// Either gives the wires.
yoke_status straw_read_table(straw_survey *survey, const char *path);
yoke_status straw_make_hexagon(straw_survey *survey);

// These fill the geometry, in this order.
yoke_status straw_map_tubes(straw_survey *survey, straw_geometry *geometry);
yoke_status straw_measure_rows(const straw_survey *survey, straw_geometry *geometry);
yoke_status straw_find_neighbours(const straw_survey *survey, straw_geometry *geometry);
yoke_status straw_assign_roles(const straw_survey *survey, straw_geometry *geometry);
yoke_status straw_tabulate_drift(yoke_stage *stage, straw_geometry *geometry);

// Records "tubes.csv:58: column 1 (tube_id): tube 57 " and the rest of the sentence.
YOKE_PRINTF(3, 4)
void straw_blame(const straw_survey *survey, const straw_wire *wire, const char *format, ...);
#define straw_refuse(...) (straw_blame(__VA_ARGS__), YOKE_BAD_INPUT)

#endif
