// The built-in layout, from the design figures of PANDA's tracker: close-packed hexagonal rows,
// with four stereo double rows among them, cut back to a circle and split by a vertical gap.
#include <math.h>

#include "survey.h"

#define PITCH 1.014
#define ROW_STEP (PITCH * 0.86602540378443865)
#define STEREO_ANGLE (2.9 * M_PI / 180)
#define LAYER_GAP 1.25 // between stereo double rows, whose tubes cross and so cannot nest
#define Z_LOW (-40.0)
#define Z_HIGH 100.0
#define LARGEST_RADIUS 40.7
#define HALF_GAP 2.5 // for the target pipe
#define SHORTEST 4.0

enum { SECTORS = 6, ROWS = 26, FIRST_STEREO = 8, FIRST_OUTER = 16, MOST_IN_SECTOR_ROW = 64 };
// The pitches along a side of the hexagon, in the first row of each axial block.
enum { INNER_SIDE = 19, OUTER_SIDE = 37 };

typedef struct plane {
  int row, sector;
  double normal_x, normal_y, distance;
  double low, high; // of u, for all of a wire
} plane;

static plane plane_at(int row, int sector, double distance, double low, double high) {
  const double angle = (120 + 60 * sector) * M_PI / 180;
  plane at = {row, sector, cos(angle), sin(angle), distance, low, high};
  if (fabs(at.normal_y) < 0.5) return at;
  const double at_gap = (distance * at.normal_x - copysign(HALF_GAP, at.normal_x)) / at.normal_y;
  if (at.normal_x * at.normal_y > 0)
    at.high = fmin(high, at_gap);
  else
    at.low = fmax(low, at_gap);
  return at;
}

// Adds what the plane holds of the wire that passes u halfway along the tracker.
static void add_wire(straw_survey *survey, const plane *at, double u, double lean) {
  const double middle = (Z_LOW + Z_HIGH) / 2;
  double z_low = Z_LOW, z_high = Z_HIGH;
  if (lean != 0) {
    const double enters = middle + (at->low - u) / lean, leaves = middle + (at->high - u) / lean;
    z_low = fmax(z_low, fmin(enters, leaves));
    z_high = fmin(z_high, fmax(enters, leaves));
    if (z_high - z_low < SHORTEST) return;
  } else if (u < at->low || u > at->high || hypot(at->distance, u) > LARGEST_RADIUS) {
    return;
  }
  survey->wires[survey->count] = (straw_wire){.x = at->distance * at->normal_x - u * at->normal_y,
                                              .y = at->distance * at->normal_y + u * at->normal_x,
                                              .z = middle,
                                              .slope_x = -lean * at->normal_y,
                                              .slope_y = lean * at->normal_x,
                                              .z_low = z_low,
                                              .z_high = z_high,
                                              .id = survey->count + 1,
                                              .row_label = at->row,
                                              .sector_label = at->sector};
  survey->count++;
}

// A corner's tube belongs to the sector that starts there.
static void add_axial(straw_survey *survey, int row, int sector) {
  const int side = row < FIRST_STEREO ? INNER_SIDE + row : OUTER_SIDE + row - FIRST_OUTER;
  const plane at = plane_at(row, sector, side * ROW_STEP, -INFINITY, INFINITY);
  for (int k = 0; k < side; k++) add_wire(survey, &at, (k - side / 2.0) * PITCH, 0);
}

static void add_stereo(straw_survey *survey, int row, int sector) {
  const int layer = (row - FIRST_STEREO) / 2, half = (row - FIRST_STEREO) % 2;
  const double distance =
      (INNER_SIDE + FIRST_STEREO - 1 + half) * ROW_STEP + PITCH + layer * (ROW_STEP + LAYER_GAP);
  const double edge = (distance - PITCH) / sqrt(3); // half a pitch from the sector's border
  const plane at = plane_at(row, sector, distance, -edge, edge);
  const double lean = tan(layer % 2 ? STEREO_ANGLE : -STEREO_ANGLE);
  for (int k = -MOST_IN_SECTOR_ROW / 2; k < MOST_IN_SECTOR_ROW / 2; k++)
    add_wire(survey, &at, (k + half / 2.0) * PITCH / cos(STEREO_ANGLE), lean);
}

yoke_status straw_make_hexagon(straw_survey *survey) {
  survey->wires = yoke_stage_allocate(survey->stage, (size_t)ROWS * SECTORS * MOST_IN_SECTOR_ROW,
                                      sizeof *survey->wires);
  if (!survey->wires) return YOKE_FAILED;
  for (int row = 0; row < ROWS; row++)
    for (int sector = 0; sector < SECTORS; sector++)
      (row >= FIRST_STEREO && row < FIRST_OUTER ? add_stereo : add_axial)(survey, row, sector);
  return YOKE_OK;
}
