// What atoms remember of an earlier time, and how far they have come since.
#include "md/places.h"
#include "md/totals.h"

#include "md-compute/shared.h"

YOKE_FUNCTION void find_place(const reference_point *from, const double *box,
                              const double position[3], const int32_t image[3], double place[3]) {
  md_unwrap(box, position, image, place);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) place[axis] -= from->at[axis];
}

YOKE_FUNCTION void set_once(double origin[ORIGIN_COLUMNS], const double vector[3]) {
  if (origin[ORIGIN_IS_SET] != 0) return;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) origin[axis] = vector[axis];
  origin[ORIGIN_IS_SET] = 1;
}

YOKE_FLAT(note_places, (reference_point, from), (const double *, box), (const double *, positions),
          (const int32_t *, images), (double *, origins)) {
  const int64_t i = yoke_item(0);
  double place[3];
  find_place(&from, box, positions + 3 * i, images + 3 * i, place);
  set_once(origins + ORIGIN_COLUMNS * i, place);
}

YOKE_FLAT(note_velocities, (const double *, velocities), (double *, origins)) {
  set_once(origins + ORIGIN_COLUMNS * yoke_item(0), velocities + 3 * yoke_item(0));
}

YOKE_FLAT(average_places, (reference_point, from), (const double *, box),
          (const double *, positions), (const int32_t *, images), (double, samples),
          (double *, origins)) {
  const int64_t i = yoke_item(0);
  double place[3], *origin = origins + ORIGIN_COLUMNS * i;
  find_place(&from, box, positions + 3 * i, images + 3 * i, place);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) origin[axis] += (place[axis] - origin[axis]) / samples;
}

YOKE_FLAT(displacements, (uint32_t, group), (const uint32_t *, groups), (reference_point, from),
          (const double *, box), (const double *, positions), (const int32_t *, images),
          (const double *, origins), (double *, rows)) {
  const int64_t i = yoke_item(0);
  double d[3];
  find_place(&from, box, positions + 3 * i, images + 3 * i, d);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    d[axis] = groups[i] & group ? d[axis] - origins[ORIGIN_COLUMNS * i + axis] : 0;
    rows[4 * i + axis] = d[axis];
  }
  rows[4 * i + 3] = yoke_sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
}

YOKE_TEAM(sum_squared_displacements, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (reference_point, from), (const double *, box),
          (const double *, positions), (const int32_t *, images), (const double *, origins),
          (double *, partials)) {
  double sums[AXIS_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    double place[3];
    find_place(&from, box, positions + 3 * i, images + 3 * i, place);
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      const double d = place[axis] - origins[ORIGIN_COLUMNS * i + axis];
      sums[axis] += d * d;
    }
    sums[SUMMED_ATOMS] += 1;
  }
  md_store_sums(sums, AXIS_SUMS, partials + yoke_team(0) * AXIS_SUMS);
}

YOKE_TEAM(sum_velocity_products, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (const double *, velocities), (const double *, origins),
          (double *, partials)) {
  double sums[AXIS_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++)
      sums[axis] += velocities[3 * i + axis] * origins[ORIGIN_COLUMNS * i + axis];
    sums[SUMMED_ATOMS] += 1;
  }
  md_store_sums(sums, AXIS_SUMS, partials + yoke_team(0) * AXIS_SUMS);
}
