#include "map.h"

#include <math.h>

// In pitches from the nearest wire. The second lets tracks cross the slot for the target's pipe.
static const float TUBE_REACH = 0.6F, GAP_REACH = 2.8F;

typedef struct survey {
  const straw_geometry *geometry;
  const refined_setup *setup;
  refined_run *runs;
  int64_t run_count;
} survey;

int64_t refined_map_plan(const straw_detector *detector, refined_setup *setup) {
  setup->map_side =
      2 * (int32_t)ceilf((detector->outer_radius / detector->pitch + GAP_REACH) / REFINED_CELL + 1);
  setup->bin_shift = 0;
  while ((detector->tube_count - 1) >> setup->bin_shift >= REFINED_MOST_BINS) setup->bin_shift++;
  setup->bin_count = ((detector->tube_count - 1) >> setup->bin_shift) + 1;
  return (int64_t)setup->map_side * setup->map_side + detector->tube_count;
}

// Squared, and seen along the beam, where a stereo wire is a stroke.
static float distance2_to_wire(const straw_tube *tube, float z_middle, float x, float y) {
  float dx = x - tube->x, dy = y - tube->y;
  if (tube->is_stereo) {
    float z = (dx * tube->slope_x + dy * tube->slope_y) /
              (tube->slope_x * tube->slope_x + tube->slope_y * tube->slope_y);
    if (z < tube->z_low - z_middle) z = tube->z_low - z_middle;
    if (z > tube->z_high - z_middle) z = tube->z_high - z_middle;
    dx -= z * tube->slope_x;
    dy -= z * tube->slope_y;
  }
  return dx * dx + dy * dy;
}

typedef struct tube_range {
  int32_t first, end;
} tube_range;

// Those of a sector-row that may come within so many pitches of a point.
static tube_range tubes_near(const straw_detector *detector, const straw_sector_row *row, float x,
                             float y, float pitches) {
  const float reach = pitches * detector->pitch + row->slack;
  if (fabsf(x * row->normal_x + y * row->normal_y - row->distance) > reach) return (tube_range){0};
  const float along = y * row->normal_x - x * row->normal_y - row->start;
  const float sideways = reach + fabsf(row->lean) * (detector->z_high - detector->z_low);
  const float first = fmaxf(floorf((along - sideways) * row->inverse_step), 0);
  const float end = fminf(ceilf((along + sideways) * row->inverse_step) + 1, (float)row->count);
  return (tube_range){row->first + (int32_t)first, row->first + (int32_t)end};
}

// Appends the runs of the axial or the stereo tubes within `reach` pitches, and returns how many.
// `nearest` gets the pitches to the nearest of them, if that is within GAP_REACH.
static uint8_t add_runs(survey *self, float x, float y, bool stereo, float reach, float *nearest) {
  const straw_detector *detector = &self->geometry->detector;
  const float pitch2 = detector->pitch * detector->pitch;
  float least = INFINITY;
  int count = 0, end = -1;
  for (int k = 0; k < detector->row_count * detector->sector_count; k++) {
    const straw_sector_row *row = &self->geometry->sector_rows[k];
    if (!row->count || (row->lean != 0) != stereo) continue;
    const tube_range near = tubes_near(detector, row, x, y, fmaxf(reach, GAP_REACH));
    for (int32_t tube = near.first; tube < near.end; tube++) {
      const float pitches2 =
          distance2_to_wire(&self->geometry->tubes[tube], detector->z_middle, x, y) / pitch2;
      if (pitches2 < least) least = pitches2;
      if (pitches2 > reach * reach) continue;
      const int bin = tube >> self->setup->bin_shift;
      if (bin > end && count < UINT8_MAX) {
        if (self->runs) self->runs[self->run_count + count].first = (uint16_t)bin;
        count++;
      }
      end = bin + 1;
      if (self->runs) self->runs[self->run_count + count - 1].end = (uint16_t)end;
    }
  }
  *nearest = sqrtf(least);
  self->run_count += count;
  return (uint8_t)count;
}

static refined_area survey_cell(survey *self, float x, float y) {
  refined_area area = {.first_run = (int32_t)self->run_count};
  float axial, stereo;
  area.axial_runs = add_runs(self, x, y, false, REFINED_CELL_REACH, &axial);
  area.stereo_runs = add_runs(self, x, y, true, REFINED_CELL_REACH, &stereo);
  const float nearest = fminf(axial, stereo);
  if (nearest < TUBE_REACH)
    area.ground = axial < stereo ? REFINED_AXIAL : REFINED_STEREO;
  else
    area.ground = nearest < GAP_REACH ? REFINED_GAP : REFINED_OUTSIDE;
  return area;
}

static refined_area survey_tube(survey *self, const straw_tube *tube) {
  refined_area area = {.first_run = (int32_t)self->run_count};
  float nearest;
  if (!tube->is_stereo)
    area.axial_runs = add_runs(self, tube->x, tube->y, false, REFINED_SEED_REACH, &nearest);
  return area;
}

int64_t refined_map_draw(const straw_geometry *geometry, const refined_setup *setup,
                         refined_area *areas, refined_run *runs) {
  survey self = {geometry, setup, runs, 0};
  const float middle = (float)(setup->map_side - 1) / 2,
              cell = REFINED_CELL * geometry->detector.pitch;
  for (int32_t row = 0; row < setup->map_side; row++)
    for (int32_t column = 0; column < setup->map_side; column++)
      *areas++ = survey_cell(&self, (column - middle) * cell, (row - middle) * cell);
  for (int32_t tube = 0; tube < geometry->detector.tube_count; tube++)
    *areas++ = survey_tube(&self, &geometry->tubes[tube]);
  return self.run_count;
}
