// The straw map: numbers the rows, the sectors and the tubes.
#include <math.h>
#include <string.h>

#include "survey.h"

enum { WIDEST_ID_RANGE = 1 << 24 };

typedef struct labels {
  const char *of;
  int32_t *values; // rising
  int32_t count, most;
} labels;

static int32_t place_of(const labels *known, int32_t label) {
  int32_t place = 0;
  while (place < known->count && known->values[place] < label) place++;
  return place;
}

static yoke_status note_label(const straw_survey *survey, const straw_wire *wire, labels *known,
                              int32_t label) {
  const int32_t place = place_of(known, label);
  if (place < known->count && known->values[place] == label) return YOKE_OK;
  if (known->count == known->most)
    return straw_refuse(survey, wire, "is in one %s more than the %d that a tracker may have",
                        known->of, known->most);
  memmove(known->values + place + 1, known->values + place,
          (size_t)(known->count++ - place) * sizeof label);
  known->values[place] = label;
  return YOKE_OK;
}

// Moves each wire's point to the middle, where a stereo row is evenly spaced.
static void find_extent(straw_survey *survey, straw_detector *detector) {
  double low = INFINITY, high = -INFINITY, inner = INFINITY, outer = 0;
  for (int32_t k = 0; k < survey->count; k++) {
    low = fmin(low, survey->wires[k].z_low);
    high = fmax(high, survey->wires[k].z_high);
  }
  detector->z_low = (float)low;
  detector->z_high = (float)high;
  detector->z_middle = (float)((low + high) / 2);
  for (straw_wire *wire = survey->wires; wire < survey->wires + survey->count; wire++) {
    for (int step = 0; step <= 8; step++) {
      const double along = wire->z_low + (wire->z_high - wire->z_low) * step / 8 - wire->z;
      const double radius = hypot(wire->x + along * wire->slope_x, wire->y + along * wire->slope_y);
      inner = fmin(inner, radius);
      outer = fmax(outer, radius);
    }
    wire->x += (detector->z_middle - wire->z) * wire->slope_x;
    wire->y += (detector->z_middle - wire->z) * wire->slope_y;
    wire->z = detector->z_middle;
  }
  detector->inner_radius = (float)inner;
  detector->outer_radius = (float)outer;
}

// Sectors go anticlockwise from the one with the least label.
static void place_wires(straw_survey *survey, const labels *rows, const labels *sectors) {
  double x[STRAW_MOST_SECTORS] = {0}, y[STRAW_MOST_SECTORS] = {0}, turn[STRAW_MOST_SECTORS] = {0};
  for (const straw_wire *wire = survey->wires; wire < survey->wires + survey->count; wire++) {
    x[place_of(sectors, wire->sector_label)] += wire->x;
    y[place_of(sectors, wire->sector_label)] += wire->y;
  }
  for (int32_t k = 1; k < sectors->count; k++)
    turn[k] = fmod(atan2(y[k], x[k]) - atan2(y[0], x[0]) + 2 * M_PI, 2 * M_PI);
  for (straw_wire *wire = survey->wires; wire < survey->wires + survey->count; wire++) {
    const int32_t own = place_of(sectors, wire->sector_label);
    wire->sector_row = place_of(rows, wire->row_label) * sectors->count;
    for (int32_t k = 0; k < sectors->count; k++)
      wire->sector_row += turn[k] < turn[own] || (turn[k] == turn[own] && k < own);
    wire->order = x[own] * wire->y - y[own] * wire->x;
  }
}

static int compare_wires(const void *left, const void *right) {
  const straw_wire *a = left, *b = right;
  if (a->sector_row != b->sector_row) return a->sector_row - b->sector_row;
  if (a->order != b->order) return a->order < b->order ? -1 : 1;
  return a->table_row - b->table_row;
}

// Before the wires are sorted, so that the later of two with one id is blamed.
static yoke_status check_ids(const straw_survey *survey, straw_geometry *geometry) {
  const straw_wire *least = survey->wires, *greatest = survey->wires;
  for (const straw_wire *wire = survey->wires; wire < survey->wires + survey->count; wire++) {
    if (wire->id < least->id) least = wire;
    if (wire->id > greatest->id) greatest = wire;
  }
  if (greatest->id - least->id >= WIDEST_ID_RANGE)
    return straw_refuse(survey, greatest, "and tube %d have ids that differ by %d or more",
                        least->id, WIDEST_ID_RANGE);
  const int32_t count = greatest->id - least->id + 1;
  geometry->detector.first_id = least->id;
  geometry->detector.id_count = count;
  int32_t *index = geometry->index_of_id =
      yoke_stage_allocate(survey->stage, (size_t)count, sizeof *index);
  if (!index) return YOKE_FAILED;
  for (int32_t k = 0; k < count; k++) index[k] = -1;
  for (int32_t k = 0; k < survey->count; k++) {
    const int32_t place = survey->wires[k].id - least->id;
    if (index[place] >= 0) return straw_refuse(survey, &survey->wires[k], "is listed twice");
    index[place] = k;
  }
  return YOKE_OK;
}

static yoke_status list_tubes(const straw_survey *survey, straw_geometry *geometry) {
  straw_detector *detector = &geometry->detector;
  const int32_t sectors = detector->sector_count, sector_rows = detector->row_count * sectors;
  geometry->tubes = yoke_stage_allocate(survey->stage, (size_t)survey->count, sizeof(straw_tube));
  geometry->sector_rows =
      yoke_stage_allocate(survey->stage, (size_t)sector_rows, sizeof(straw_sector_row));
  if (!geometry->tubes || !geometry->sector_rows) return YOKE_FAILED;
  int32_t next = 0;
  for (int32_t entry = 0; entry < sector_rows; entry++) {
    straw_sector_row *line = &geometry->sector_rows[entry];
    *line = (straw_sector_row){.first = next, .row = entry / sectors, .sector = entry % sectors};
    for (; next < survey->count && survey->wires[next].sector_row == entry; next++) {
      const straw_wire *wire = &survey->wires[next];
      geometry->tubes[next] = (straw_tube){.x = (float)wire->x,
                                           .y = (float)wire->y,
                                           .slope_x = (float)wire->slope_x,
                                           .slope_y = (float)wire->slope_y,
                                           .z_low = (float)wire->z_low,
                                           .z_high = (float)wire->z_high,
                                           .id = wire->id,
                                           .row = (uint8_t)line->row,
                                           .sector = (uint8_t)line->sector,
                                           .is_stereo = wire->slope_x != 0 || wire->slope_y != 0,
                                           .pivot = -1};
      geometry->index_of_id[wire->id - detector->first_id] = next;
    }
    line->count = next - line->first;
  }
  return YOKE_OK;
}

yoke_status straw_map_tubes(straw_survey *survey, straw_geometry *geometry) {
  YOKE_TRY(check_ids(survey, geometry));
  int32_t sector_labels[STRAW_MOST_SECTORS];
  labels rows = {"row", survey->row_labels, 0, STRAW_MOST_ROWS};
  labels sectors = {"sector", sector_labels, 0, STRAW_MOST_SECTORS};
  for (const straw_wire *wire = survey->wires; wire < survey->wires + survey->count; wire++) {
    YOKE_TRY(note_label(survey, wire, &rows, wire->row_label));
    YOKE_TRY(note_label(survey, wire, &sectors, wire->sector_label));
  }
  geometry->detector.tube_count = survey->count;
  geometry->detector.row_count = rows.count;
  geometry->detector.sector_count = sectors.count;
  find_extent(survey, &geometry->detector);
  place_wires(survey, &rows, &sectors);
  qsort(survey->wires, (size_t)survey->count, sizeof *survey->wires, compare_wires);
  return list_tubes(survey, geometry);
}
