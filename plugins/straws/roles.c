// What finders use the rows for: pivot rows, and the pairs of stereo layers with their bins.
#include <math.h>

#include "survey.h"

static bool has(uint64_t rows, int32_t row) {
  return row >= 0 && row < STRAW_MOST_ROWS && (rows >> row & 1);
}

static uint64_t bit(int32_t row) { return UINT64_C(1) << row; }

static yoke_status read_rows(const straw_survey *survey, const straw_detector *detector,
                             const yoke_value *list, bool are_stereo, uint64_t *rows) {
  *rows = 0;
  for (int k = 0; k < yoke_value_count(list); k++) {
    const yoke_value *item = yoke_value_item(list, k);
    int32_t row = 0;
    while (row < detector->row_count && survey->row_labels[row] != yoke_value_real(item)) row++;
    if (row == detector->row_count)
      return yoke_stage_fail(survey->stage, YOKE_BAD_INPUT,
                             "%s: the tracker has no row '%s'; its rows go from %d to %d",
                             yoke_value_origin(item),
                             yoke_value_text(item) ? yoke_value_text(item) : "[...]",
                             survey->row_labels[0], survey->row_labels[detector->row_count - 1]);
    if (has(detector->stereo_rows, row) != are_stereo)
      return yoke_stage_fail(survey->stage, YOKE_BAD_INPUT, "%s: row %d is %s",
                             yoke_value_origin(item), survey->row_labels[row],
                             are_stereo ? "axial, so it makes no skewlets"
                                        : "a stereo row, and pivot rows are axial");
    *rows |= bit(row);
  }
  return YOKE_OK;
}

// A triplet needs axial rows on both sides of its pivot. Of such rows these are the first, the last
// before the stereo rows and the first after them; with none between, three at like depths.
static uint64_t default_pivots(const straw_detector *detector) {
  const uint64_t axial =
      ~detector->stereo_rows & UINT64_MAX >> (STRAW_MOST_ROWS - detector->row_count);
  uint64_t suited = axial & axial << 1 & axial >> 1;
  if (__builtin_popcountll(suited) < 2) suited = axial;
  int32_t rows[STRAW_MOST_ROWS], count = 0, first_gap = 0, last_gap = 0;
  for (int32_t row = 0; row < detector->row_count; row++) {
    if (!has(suited, row)) continue;
    if (count && rows[count - 1] != row - 1) last_gap = count;
    if (!first_gap) first_gap = last_gap;
    rows[count++] = row;
  }
  if (!count) return 0;
  if (last_gap) return bit(rows[0]) | bit(rows[first_gap - 1]) | bit(rows[last_gap]);
  return bit(rows[0]) | bit(rows[count / 3]) | bit(rows[2 * count / 3]);
}

static yoke_status choose_pivots(const straw_survey *survey, straw_geometry *geometry) {
  straw_detector *detector = &geometry->detector;
  const yoke_value *option = yoke_stage_option(survey->stage, "pivot_rows");
  uint64_t rows = default_pivots(detector);
  if (option) YOKE_TRY(read_rows(survey, detector, option, false, &rows));
  const int count = __builtin_popcountll(rows);
  if (option && (count < 2 || count > STRAW_MOST_PIVOTS))
    return yoke_stage_fail(survey->stage, YOKE_BAD_INPUT, "%s: give 2 to %d different pivot rows",
                           yoke_value_origin(option), STRAW_MOST_PIVOTS);
  detector->pivot_count = count;
  for (straw_tube *tube = geometry->tubes; tube < geometry->tubes + survey->count; tube++)
    if (has(rows, tube->row))
      tube->pivot = (int8_t)__builtin_popcountll(rows & (bit(tube->row) - 1));
  return YOKE_OK;
}

static const straw_sector_row *sector_row(const straw_geometry *geometry, int32_t row,
                                          int32_t sector) {
  return &geometry->sector_rows[row * geometry->detector.sector_count + sector];
}

static bool lean_apart(const straw_geometry *geometry, int32_t row, int32_t other) {
  for (int32_t sector = 0; sector < geometry->detector.sector_count; sector++)
    if (sector_row(geometry, row, sector)->lean * sector_row(geometry, other, sector)->lean < 0)
      return true;
  return false;
}

// The row after the layer that starts at `row`.
static int32_t layer_end(const straw_geometry *geometry, uint64_t rows, int32_t row) {
  int32_t end = row + 1;
  while (has(rows, end) && !lean_apart(geometry, row, end)) end++;
  return end;
}

// The bins cover all of the wires of both layers, and a tube's radius more.
static void cut_bins(const straw_geometry *geometry, int32_t sector, double width,
                     straw_skewlet_bins *bins) {
  const straw_sector_row *inner = sector_row(geometry, bins->outer_row - 1, sector);
  const straw_sector_row *outer = sector_row(geometry, bins->outer_row, sector);
  if (!inner->count || !outer->count) return;
  double low = INFINITY, high = -INFINITY;
  for (int32_t row = bins->inner_row; row < bins->end_row; row++) {
    const straw_sector_row *entry = sector_row(geometry, row, sector);
    for (int32_t k = 0; k < entry->count; k++) {
      const straw_tube *tube = &geometry->tubes[entry->first + k];
      const double u = tube->y * inner->normal_x - tube->x * inner->normal_y;
      const double one_end = u + entry->lean * (tube->z_low - geometry->detector.z_middle);
      const double other_end = u + entry->lean * (tube->z_high - geometry->detector.z_middle);
      low = fmin(low, fmin(one_end, other_end) - geometry->detector.tube_radius);
      high = fmax(high, fmax(one_end, other_end) + geometry->detector.tube_radius);
    }
  }
  bins->normal_x = inner->normal_x;
  bins->normal_y = inner->normal_y;
  bins->distance = (inner->distance + outer->distance) / 2;
  bins->start = (float)low;
  bins->width = (float)width;
  bins->inverse_width = (float)(1 / width);
  bins->count = (int32_t)ceil((high - low) / width);
}

static yoke_status pair_layers(const straw_survey *survey, straw_geometry *geometry) {
  straw_detector *detector = &geometry->detector;
  const yoke_value *option = yoke_stage_option(survey->stage, "stereo_rows");
  uint64_t rows = detector->stereo_rows;
  if (option) YOKE_TRY(read_rows(survey, detector, option, true, &rows));
  option = yoke_stage_option(survey->stage, "skewlet_bin_width");
  const double width = option ? yoke_value_real(option) : 2.0 * detector->pitch;
  straw_skewlet_bins *bins = geometry->skewlet_bins = yoke_stage_allocate(
      survey->stage, (size_t)detector->row_count * (size_t)detector->sector_count, sizeof *bins);
  if (!bins) return YOKE_FAILED;
  for (int32_t row = 0, end; row < detector->row_count; row = end) {
    end = has(rows, row) ? layer_end(geometry, rows, row) : row + 1;
    if (!has(rows, row) || !has(rows, end)) continue;
    detector->pair_count++;
    for (int32_t sector = 0; sector < detector->sector_count; sector++, bins++) {
      *bins = (straw_skewlet_bins){.first = detector->skewlet_bin_count,
                                   .inner_row = row,
                                   .outer_row = end,
                                   .end_row = layer_end(geometry, rows, end)};
      cut_bins(geometry, sector, width, bins);
      detector->skewlet_bin_count += bins->count;
    }
  }
  return YOKE_OK;
}

yoke_status straw_assign_roles(const straw_survey *survey, straw_geometry *geometry) {
  YOKE_TRY(choose_pivots(survey, geometry));
  return pair_layers(survey, geometry);
}
