// Verifies that each sector-row is a plane of parallel, evenly spaced wires, and measures it.
// Medians come first, so that one bad tube gets the blame and not those around it.
#include <math.h>

#include "survey.h"

// In steps. Shortened stereo tubes of PANDA lie 0.05 off the spacing of the others.
#define GROSS_TOLERANCE 0.2
#define TOLERANCE 0.02
#define STEREO_TOLERANCE 0.1
#define SLOPE_TOLERANCE 1e-3

typedef struct line {
  const straw_survey *survey;
  const straw_wire *wires;
  int32_t count;
  double *scratch;
  double normal_x, normal_y, distance, start, step, lean;
} line;

static line *turn_to(line *row, const straw_sector_row *entry) {
  row->wires = row->survey->wires + entry->first;
  row->count = entry->count;
  return row;
}

static int compare_numbers(const void *left, const void *right) {
  const double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

static double median(double *values, int32_t count) {
  qsort(values, (size_t)count, sizeof *values, compare_numbers);
  return values[count / 2];
}

static double across(const line *row, int32_t k) {
  return row->wires[k].x * row->normal_x + row->wires[k].y * row->normal_y;
}

static double along(const line *row, int32_t k) {
  return row->wires[k].y * row->normal_x - row->wires[k].x * row->normal_y;
}

static void set_step(line *row, double x, double y) {
  row->step = hypot(x, y);
  row->normal_x = row->step > 0 ? y / row->step : 1;
  row->normal_y = row->step > 0 ? -x / row->step : 0;
}

static void estimate_step(line *row) {
  const straw_wire *wires = row->wires;
  const int32_t gaps = row->count - 1;
  for (int32_t k = 0; k < gaps; k++) row->scratch[k] = wires[k + 1].x - wires[k].x;
  const double x = median(row->scratch, gaps);
  for (int32_t k = 0; k < gaps; k++) row->scratch[k] = wires[k + 1].y - wires[k].y;
  set_step(row, x, median(row->scratch, gaps));
}

static yoke_status check_lean(line *row) {
  for (int32_t k = 0; k < row->count; k++)
    row->scratch[k] = row->wires[k].slope_y * row->normal_x - row->wires[k].slope_x * row->normal_y;
  row->lean = median(row->scratch, row->count);
  for (const straw_wire *wire = row->wires; wire < row->wires + row->count; wire++)
    if (hypot(wire->slope_x + row->lean * row->normal_y,
              wire->slope_y - row->lean * row->normal_x) > SLOPE_TOLERANCE)
      return straw_refuse(row->survey, wire,
                          "does not lean as row %d of sector %d does, by %.3g degrees within its "
                          "plane; check its direction, row and sector",
                          wire->row_label, wire->sector_label, atan(row->lean) * 180 / M_PI);
  return YOKE_OK;
}

static yoke_status refuse_offset(const line *row, int32_t k, double offset) {
  const straw_wire *wire = &row->wires[k];
  return straw_refuse(row->survey, wire,
                      "lies %.3g cm off its place in row %d of sector %d, which must be straight "
                      "and evenly spaced; check its position, row and sector",
                      offset, wire->row_label, wire->sector_label);
}

static yoke_status check_extent(const line *row) {
  for (int32_t k = 0; k < row->count; k++) row->scratch[k] = row->wires[k].z_low;
  const double low = median(row->scratch, row->count);
  for (int32_t k = 0; k < row->count; k++) row->scratch[k] = row->wires[k].z_high;
  const double high = median(row->scratch, row->count), length = high - low;
  // Generous, since most tubes of a short stereo row may be shortened.
  for (const straw_wire *wire = row->wires; wire < row->wires + row->count; wire++)
    if (wire->z_low > high + length || wire->z_high < low - length)
      return straw_refuse(row->survey, wire,
                          "starts at z = %.4g cm, far from its row, which runs from %.4g to %.4g",
                          wire->z_low, low, high);
  return YOKE_OK;
}

static yoke_status find_stray(line *row) {
  if (row->count < 3) return YOKE_OK;
  estimate_step(row);
  for (int32_t k = 0; k < row->count; k++) row->scratch[k] = across(row, k);
  const double distance = median(row->scratch, row->count);
  int32_t farthest = 0;
  for (int32_t k = 1; k < row->count; k++)
    if (fabs(across(row, k) - distance) > fabs(across(row, farthest) - distance)) farthest = k;
  const double offset = fabs(across(row, farthest) - distance);
  if (offset > 2 * GROSS_TOLERANCE * row->step) return refuse_offset(row, farthest, offset);
  YOKE_TRY(check_lean(row));
  return check_extent(row);
}

static yoke_status check_spacing(const line *row) {
  const double tolerance = GROSS_TOLERANCE * row->step;
  int32_t least = 1, widest = 1;
  for (int32_t k = 1; k < row->count; k++) {
    row->scratch[k] = along(row, k) - along(row, k - 1);
    if (row->scratch[k] < row->scratch[least]) least = k;
    if (row->scratch[k] > row->scratch[widest]) widest = k;
  }
  const int32_t odd = row->scratch[least] <= row->step - tolerance ? least : widest;
  if (fabs(row->scratch[odd] - row->step) < tolerance) return YOKE_OK;
  const straw_wire *wire = &row->wires[odd];
  return straw_refuse(row->survey, wire,
                      "lies %.3g cm from tube %d, but those of row %d in sector %d are %.3g cm "
                      "apart; one is misplaced or missing",
                      row->scratch[odd], wire[-1].id, wire->row_label, wire->sector_label,
                      row->step);
}

// By least squares.
static void fit_step(line *row) {
  double x = 0, y = 0, weight = 0;
  for (int32_t k = 0; k < row->count; k++) {
    const double lever = k - (row->count - 1) / 2.0;
    x += lever * row->wires[k].x;
    y += lever * row->wires[k].y;
    weight += lever * lever;
  }
  set_step(row, x / weight, y / weight);
}

static yoke_status measure(line *row, straw_sector_row *entry) {
  YOKE_TRY(check_lean(row));
  row->distance = row->start = 0;
  for (int32_t k = 0; k < row->count; k++) {
    row->distance += across(row, k) / row->count;
    row->start += (along(row, k) - k * row->step) / row->count;
  }
  double slack = 0;
  int32_t worst = 0;
  for (int32_t k = 0; k < row->count; k++) {
    const double offset =
        hypot(across(row, k) - row->distance, along(row, k) - row->start - k * row->step);
    if (offset > slack) worst = k;
    slack = fmax(slack, offset);
  }
  if (slack > (row->lean != 0 ? STEREO_TOLERANCE : TOLERANCE) * row->step)
    return refuse_offset(row, worst, slack);
  entry->normal_x = (float)row->normal_x;
  entry->normal_y = (float)row->normal_y;
  entry->distance = (float)row->distance;
  entry->start = (float)row->start;
  entry->step = (float)row->step;
  entry->inverse_step = (float)(1 / row->step);
  entry->lean = (float)row->lean;
  entry->slack = (float)(slack + 1e-5 * (fabs(row->distance) + 1)); // and a float's rounding
  return YOKE_OK;
}

// A row of one tube, or of none, takes the direction and the step of the sector's longest.
static yoke_status measure_sector(line *row, straw_geometry *geometry, int32_t sector) {
  const straw_detector *detector = &geometry->detector;
  straw_sector_row *first = geometry->sector_rows + sector, *longest = first;
  for (int32_t k = 0; k < detector->row_count; k++) {
    straw_sector_row *entry = first + (ptrdiff_t)k * detector->sector_count;
    if (entry->count > longest->count) longest = entry;
  }
  if (longest->count < 2)
    return straw_refuse(row->survey, &row->survey->wires[longest->first],
                        "is in a sector that has no row of two or more tubes");
  const straw_sector_row *inner = NULL;
  for (int32_t k = 0; k < detector->row_count; k++) {
    straw_sector_row *entry = first + (ptrdiff_t)k * detector->sector_count;
    const straw_sector_row *guide = entry->count < 2 ? longest : entry;
    estimate_step(turn_to(row, guide));
    YOKE_TRY(check_spacing(row));
    fit_step(row);
    if (!entry->count) continue;
    YOKE_TRY(measure(turn_to(row, entry), entry));
    if (entry->distance <= (inner ? inner->distance : 0))
      return straw_refuse(row->survey, row->wires,
                          "is in row %d of sector %d, which lies no farther from the beam than the "
                          "row before it; number the rows outwards",
                          row->wires->row_label, row->wires->sector_label);
    inner = entry;
  }
  return YOKE_OK;
}

// A row is axial or stereo all the way round.
static yoke_status find_stereo_rows(const straw_survey *survey, straw_geometry *geometry) {
  const straw_tube *tubes = geometry->tubes;
  for (int32_t k = 0; k < survey->count; k++) {
    if (k && tubes[k].row == tubes[k - 1].row && tubes[k].is_stereo != tubes[k - 1].is_stereo)
      return straw_refuse(survey, &survey->wires[k],
                          "and tube %d are both in row %d, but only one is a stereo tube",
                          tubes[k - 1].id, survey->wires[k].row_label);
    geometry->detector.stereo_rows |= (uint64_t)tubes[k].is_stereo << tubes[k].row;
  }
  return YOKE_OK;
}

// Strays come first: a tube with a wrong row or sector also leaves a gap where it belongs.
static yoke_status measure_all(line *row, straw_geometry *geometry) {
  const straw_survey *survey = row->survey;
  straw_detector *detector = &geometry->detector;
  for (int32_t entry = 0; entry < detector->row_count * detector->sector_count; entry++)
    YOKE_TRY(find_stray(turn_to(row, &geometry->sector_rows[entry])));
  for (int32_t sector = 0; sector < detector->sector_count; sector++)
    YOKE_TRY(measure_sector(row, geometry, sector));
  for (int32_t k = 0; k < survey->count; k++)
    row->scratch[k] = geometry->sector_rows[survey->wires[k].sector_row].step;
  detector->pitch = (float)median(row->scratch, survey->count);
  return find_stereo_rows(survey, geometry);
}

yoke_status straw_measure_rows(const straw_survey *survey, straw_geometry *geometry) {
  line row = {.survey = survey,
              .scratch = yoke_stage_allocate(survey->stage, (size_t)survey->count, sizeof(double))};
  const yoke_status status = row.scratch ? measure_all(&row, geometry) : YOKE_FAILED;
  free(row.scratch);
  return status;
}
