// Streaming velocities, which a temperature leaves out.
#include "md-ensemble/matrix.h"
#include "md/totals.h"

// An atom in no group lies outside the thermometer's region, and none of its motion is thermal.
YOKE_FLAT(follow_flow, (flow, field), (box_frame, frame), (const uint32_t *, groups),
          (const double *, positions), (const double *, velocities), (double *, streaming)) {
  const int64_t i = yoke_item(0);
  double place[3], shear[3];
  place_of(&frame, positions + 3 * i, place);
  multiply(&field.gradient, place, shear);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    streaming[3 * i + axis] = field.takes_all[axis] || !groups[i]
                                  ? velocities[3 * i + axis]
                                  : field.uniform[axis] + shear[axis];
}

YOKE_FLAT(add_streaming, (double, sign), (const double *, streaming), (double *, velocities)) {
  velocities[yoke_item(0)] += sign * streaming[yoke_item(0)];
}

YOKE_TEAM(sum_thermal, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (const int32_t *, types), (const double *, masses),
          (const double *, velocities), (const double *, streaming), (double *, partials)) {
  double sums[THERMAL_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    const double mass = masses[types[i] - 1];
    double v[3];
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      v[axis] = velocities[3 * i + axis] - streaming[3 * i + axis];
      sums[axis] += mass * v[axis] * v[axis];
    }
    sums[XY] += mass * v[0] * v[1];
    sums[XZ] += mass * v[0] * v[2];
    sums[YZ] += mass * v[1] * v[2];
    sums[THERMAL_ATOMS] += 1;
  }
  md_store_sums(sums, THERMAL_SUMS, partials + yoke_team(0) * THERMAL_SUMS);
}

YOKE_FUNCTION int64_t bin_of(const bin_grid *grid, const box_frame *frame,
                             const double position[3]) {
  double place[3];
  place_of(frame, position, place);
  int64_t bin = 0;
  YOKE_UNROLL
  for (int axis = 2; axis >= 0; axis--) {
    const double inside = place[axis] - (grid->periodic[axis] ? yoke_floor(place[axis]) : 0);
    const double index = yoke_min(inside * grid->counts[axis], grid->counts[axis] - 1.0);
    bin = bin * grid->counts[axis] + (index > 0 ? (int64_t)index : 0);
  }
  return bin;
}

YOKE_FLAT(sum_bins, (bin_grid, grid), (box_frame, frame), (bin_scales, scales), (uint32_t, group),
          (const uint32_t *, groups), (const int32_t *, types), (const double *, masses),
          (const double *, positions), (const double *, velocities), (int64_t *, bins)) {
  const int64_t i = yoke_item(0);
  if (!(groups[i] & group)) return;
  const double m = masses[types[i] - 1], *v = velocities + 3 * i;
  const double mvv = m * (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
  const double terms[BIN_SUMS] = {m * v[0], m * v[1], m * v[2], m, mvv, 1};
  int64_t *sums = bins + BIN_SUMS * bin_of(&grid, &frame, positions + 3 * i);
  YOKE_UNROLL
  for (int k = 0; k < BIN_SUMS; k++)
    if (scales.at[k] != 0)
      yoke_atomic_add_int64(sums + k, (int64_t)yoke_rint(terms[k] * scales.at[k]));
}

YOKE_FLAT(follow_bins, (bin_grid, grid), (box_frame, frame), (const double *, means),
          (const double *, positions), (double *, streaming)) {
  const int64_t i = yoke_item(0), bin = bin_of(&grid, &frame, positions + 3 * i);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) streaming[3 * i + axis] = means[3 * bin + axis];
}
