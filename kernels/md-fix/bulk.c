// What acts on a group as a whole. A `bulk` is its BULK_SUMS over all ranks.
#include "md/places.h"
#include "md/totals.h"

#include "md-fix/shared.h"

YOKE_TEAM(sum_bulk, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (const int32_t *, types), (const double *, masses),
          (const double *, box), (const double *, positions), (const int32_t *, images),
          (const double *, velocities), (double *, partials)) {
  double sums[BULK_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    const double mass = masses[types[i] - 1], *v = velocities + 3 * i;
    double place[3];
    md_unwrap(box, positions + 3 * i, images + 3 * i, place);
    sums[BULK_MASS] += mass;
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      sums[BULK_MOMENT + axis] += mass * place[axis];
      sums[BULK_MOMENTUM + axis] += mass * v[axis];
      sums[BULK_MVV] += mass * v[axis] * v[axis];
    }
  }
  md_store_sums(sums, BULK_SUMS, partials + yoke_team(0) * BULK_SUMS);
}

YOKE_FUNCTION double centre_of(const double *bulk, int axis) {
  return bulk[BULK_MASS] > 0 ? bulk[BULK_MOMENT + axis] / bulk[BULK_MASS] : 0;
}

// One item.
YOKE_FLAT(stretch_spring, (spring_law, law), (const double *, first), (const double *, second),
          (double *, pull)) {
  double d[3], square = 0; // towards where the first group is drawn
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const double given = law.anchor.uniform[axis];
    const double goal = law.couples ? centre_of(second, axis) - given : given;
    d[axis] = law.anchor.forms[axis] == NOT_GIVEN ? 0 : goal - centre_of(first, axis);
    square += d[axis] * d[axis];
  }
  const double r = yoke_sqrt(square), tension = law.stiffness * (r - law.length);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) pull[axis] = r > 0 ? tension * d[axis] / r : 0;
  pull[PULL_TENSION] = r > 0 ? tension : 0;
  pull[PULL_ENERGY] = 0.5 * tension * (r - law.length);
}

YOKE_FLAT(spread_pull, (uint32_t, group), (const uint32_t *, groups), (const int32_t *, types),
          (const double *, masses), (const double *, bulk), (double, sign), (const double *, pull),
          (double *, forces)) {
  const int64_t i = yoke_item(0);
  if (!(groups[i] & group)) return;
  const double share = sign * masses[types[i] - 1] / bulk[BULK_MASS];
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) forces[3 * i + axis] += share * pull[axis];
}

YOKE_FLAT(recenter, (uint32_t, group), (const uint32_t *, groups), (vector_field, goal),
          (const double *, bulk), (double *, positions)) {
  const int64_t i = yoke_item(0);
  if (!(groups[i] & group) || !(bulk[BULK_MASS] > 0)) return;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    if (goal.forms[axis] != NOT_GIVEN)
      positions[3 * i + axis] += goal.uniform[axis] - centre_of(bulk, axis);
}

YOKE_FLAT(remove_drift, (uint32_t, group), (const uint32_t *, groups), (drift, motion),
          (const double *, bulk), (const double *, box), (const double *, positions),
          (const int32_t *, images), (double *, velocities)) {
  const int64_t i = yoke_item(0);
  if (!(groups[i] & group)) return;
  double arm[3];
  md_unwrap(box, positions + 3 * i, images + 3 * i, arm);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) arm[axis] -= centre_of(bulk, axis);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const int next = (axis + 1) % 3, last = (axis + 2) % 3;
    const double linear = motion.linear[axis] ? bulk[BULK_MOMENTUM + axis] / bulk[BULK_MASS] : 0;
    velocities[3 * i + axis] -=
        linear + motion.spin[next] * arm[last] - motion.spin[last] * arm[next];
  }
}

YOKE_FLAT(restore_energy, (uint32_t, group), (const uint32_t *, groups), (const double *, before),
          (const double *, after), (double *, velocities)) {
  const int64_t i = yoke_item(0);
  if (!(groups[i] & group) || after[BULK_MVV] == 0) return;
  const double factor = yoke_sqrt(before[BULK_MVV] / after[BULK_MVV]);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) velocities[3 * i + axis] *= factor;
}
