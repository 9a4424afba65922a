// Lists each tube's neighbours, and finds tubes that pass through each other.
#include <math.h>

#include "survey.h"

#define NEIGHBOUR_PITCHES 1.485 // 1.5 cm in PANDA: past the six nearest, short of the next at 1.73
// Of a diameter. In PandaRoot's table the ends of stereo tubes cut into those of the next sector.
#define DEEPEST_OVERLAP 0.03
#define DEEPEST_STEREO_OVERLAP 0.5
enum { MOST_NEIGHBOURS = 255 };

// The least distance at one z, which for such small angles is that of the wires.
static double separation(const straw_wire *a, const straw_wire *b) {
  const double low = fmax(a->z_low, b->z_low) - a->z, high = fmin(a->z_high, b->z_high) - a->z;
  if (low > high) return INFINITY;
  const double x = a->x - b->x, y = a->y - b->y;
  const double slope_x = a->slope_x - b->slope_x, slope_y = a->slope_y - b->slope_y;
  const double square = slope_x * slope_x + slope_y * slope_y;
  const double z = fmin(fmax(square > 0 ? -(x * slope_x + y * slope_y) / square : 0, low), high);
  const double apart_x = x + z * slope_x, apart_y = y + z * slope_y;
  return sqrt(apart_x * apart_x + apart_y * apart_y);
}

// Whether some part of the wire is within `reach` of the sector-row's plane.
static bool comes_near(const straw_wire *wire, const straw_sector_row *row, double reach) {
  const double height = wire->x * row->normal_x + wire->y * row->normal_y - row->distance;
  const double rise = wire->slope_x * row->normal_x + wire->slope_y * row->normal_y;
  return fabs(height + rise * ((wire->z_low + wire->z_high) / 2 - wire->z)) <
         reach + row->slack + fabs(rise) * (wire->z_high - wire->z_low) / 2;
}

static yoke_status list_neighbours(const straw_survey *survey, const straw_geometry *geometry,
                                   double reach, int32_t tube, int32_t *list, int32_t *count) {
  const straw_detector *detector = &geometry->detector;
  const straw_wire *wire = &survey->wires[tube];
  const double diameter = 2.0 * detector->tube_radius;
  for (int32_t entry = 0; entry < detector->row_count * detector->sector_count; entry++) {
    const straw_sector_row *row = &geometry->sector_rows[entry];
    if (!comes_near(wire, row, fmax(reach, diameter))) continue;
    const double overlap = row->lean != 0 ? DEEPEST_STEREO_OVERLAP : DEEPEST_OVERLAP;
    for (int32_t other = row->first; other < row->first + row->count; other++) {
      const double apart = other == tube ? INFINITY : separation(wire, &survey->wires[other]);
      if (apart < (1 - overlap) * diameter)
        return straw_refuse(survey, wire,
                            "passes %.3g cm from tube %d, but tubes are %.3g cm wide; check their "
                            "positions and the option tube_radius",
                            apart, survey->wires[other].id, diameter);
      if (apart >= reach) continue;
      if (*count == MOST_NEIGHBOURS)
        return straw_refuse(survey, wire, "has over %d neighbours; lower neighbour_distance",
                            MOST_NEIGHBOURS);
      list[(*count)++] = other;
    }
  }
  return YOKE_OK;
}

yoke_status straw_find_neighbours(const straw_survey *survey, straw_geometry *geometry) {
  const straw_detector *detector = &geometry->detector;
  const yoke_value *option = yoke_stage_option(survey->stage, "neighbour_distance");
  const double reach = option ? yoke_value_real(option) : NEIGHBOUR_PITCHES * detector->pitch;
  const size_t tubes = (size_t)survey->count;
  int32_t *offsets = geometry->neighbour_offsets =
      yoke_stage_allocate(survey->stage, tubes + 1, sizeof *offsets);
  // Room for the most; the pages that stay untouched cost nothing.
  geometry->neighbours =
      yoke_stage_allocate(survey->stage, tubes * MOST_NEIGHBOURS, sizeof(int32_t));
  if (!offsets || !geometry->neighbours) return YOKE_FAILED;
  for (int32_t tube = 0; tube < survey->count; tube++) {
    int32_t count = 0;
    YOKE_TRY(list_neighbours(survey, geometry, reach, tube, geometry->neighbours + offsets[tube],
                             &count));
    offsets[tube + 1] = offsets[tube] + count;
  }
  return YOKE_OK;
}
