#include "triplet/settings.h"

#include <math.h>
#include <string.h>

enum { MOST_PIVOT_PAIRS = STRAW_MOST_PIVOTS * (STRAW_MOST_PIVOTS - 1) / 2, SLOPE_CELLS = 64 };

static double real_of(yoke_stage *stage, const char *name) { return yoke_option_real(stage, name); }

// Leaves `values` as they are where the option is unset.
static yoke_status read_list(yoke_stage *stage, const char *name, int count, double least,
                             double most, double *values) {
  const yoke_value *list = yoke_stage_option(stage, name);
  if (!list) return YOKE_OK;
  bool is_valid = yoke_value_count(list) == count;
  for (int k = 0; is_valid && k < count; k++) {
    values[k] = yoke_value_real(yoke_value_item(list, k));
    is_valid = values[k] >= least && values[k] <= most;
  }
  if (is_valid) return YOKE_OK;
  return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s: `%s` needs %d numbers from %g to %g",
                         yoke_value_origin(list), name, count, least, most);
}

static yoke_status read_pair_angles(yoke_stage *stage, triplet_settings *settings) {
  const int pivots = settings->detector.pivot_count;
  if (pivots < 2)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "the method triplet needs at least two `pivot_rows`, not %d", pivots);
  double degrees[MOST_PIVOT_PAIRS] = {20, 60, 35};
  for (int k = 0; pivots != 3 && k < MOST_PIVOT_PAIRS; k++) degrees[k] = 60;
  YOKE_TRY(read_list(stage, "pair_angles", pivots * (pivots - 1) / 2, 0, 180, degrees));
  const double *next = degrees;
  for (int inner = 0; inner < pivots; inner++) {
    settings->pair_angles[inner][inner] = -1;
    for (int outer = inner + 1; outer < pivots; outer++)
      settings->pair_angles[inner][outer] = settings->pair_angles[outer][inner] =
          (float)(*next++ * M_PI / 180);
  }
  return YOKE_OK;
}

static yoke_status read_tiers(yoke_stage *stage, triplet_settings *settings) {
  double hits[TRIPLET_TIERS] = {16, 8, 7}, radii[TRIPLET_TIERS] = {0, 25, 50};
  YOKE_TRY(read_list(stage, "axial_hits", TRIPLET_TIERS, 3, 1000, hits));
  YOKE_TRY(read_list(stage, "axial_radii", TRIPLET_TIERS - 1, 0, 1e6, radii + 1));
  for (int tier = 0; tier < TRIPLET_TIERS; tier++) {
    settings->tier_hits[tier] = (int32_t)ceil(hits[tier]);
    // The band of a circle that is hardly wider than itself is no road.
    settings->tier_curvatures[tier] = (float)(1 / fmax(radii[tier], 2 * settings->band));
  }
  return YOKE_OK;
}

static void find_pivot_tubes(const straw_geometry *geometry, triplet_settings *settings) {
  for (int32_t tube = 0; tube < geometry->detector.tube_count; tube++) {
    const int pivot = (int)geometry->tubes[tube].pivot;
    if (pivot < 0) continue;
    if (!settings->pivot_end[pivot]) settings->pivot_begin[pivot] = tube;
    settings->pivot_end[pivot] = tube + 1;
  }
}

// No path to a skewlet is shorter than the distance of the nearest plane of bins.
static void find_slopes(const straw_geometry *geometry, triplet_settings *settings) {
  const straw_detector *detector = &geometry->detector;
  float nearest = detector->outer_radius;
  for (int32_t k = 0; k < detector->pair_count * detector->sector_count; k++)
    if (geometry->skewlet_bins[k].count)
      nearest = fminf(nearest, geometry->skewlet_bins[k].distance);
  settings->least_slope = fminf(detector->z_low, 0) / nearest;
  settings->slope_step =
      (fmaxf(detector->z_high, 0) / nearest - settings->least_slope) / SLOPE_CELLS;
}

// The flight to the middle of the detector, and the drift averaged over a tube's radius.
static float mean_delay(const straw_detector *detector) {
  double delay = (detector->inner_radius + detector->outer_radius) / 2 / STRAW_LIGHT_SPEED;
  for (int k = 0; k < STRAW_DRIFT_TERMS; k++)
    delay += detector->drift.terms[k] * pow(detector->tube_radius, k) / (k + 1);
  return (float)delay;
}

yoke_status triplet_settings_read(yoke_stage *stage, const straw_geometry *geometry,
                                  triplet_settings *settings) {
  const double lifetime = yoke_stage_option(stage, "hit_lifetime")
                              ? real_of(stage, "hit_lifetime")
                              : 1.05 * geometry->detector.drift.longest;
  *settings = (triplet_settings){
      .lifetime = (int32_t)(lifetime * TRACK_TICKS_PER_NS),
      .triplet_hits = (int32_t)yoke_option_integer(stage, "triplet_hits"),
      .band = (float)real_of(stage, "axial_band"),
      .tests_every_hit = strcmp(yoke_option_text(stage, "association"), "every-hit") == 0,
      .shared_part = (float)real_of(stage, "duplicate_share"),
      .own_hits = (int32_t)yoke_option_integer(stage, "own_hits"),
      .stereo_band = (float)real_of(stage, "stereo_band"),
      .skewlet_reach = (float)real_of(stage, "skewlet_reach"),
      .pt_per_cm = (float)(STRAW_PT_PER_TESLA_CM * real_of(stage, "field")),
      .mean_delay = mean_delay(&geometry->detector),
      .detector = geometry->detector};
  find_pivot_tubes(geometry, settings);
  find_slopes(geometry, settings);
  YOKE_TRY(read_pair_angles(stage, settings));
  return read_tiers(stage, settings);
}
