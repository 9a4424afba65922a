// Gives atoms their chunks, from 1 or 0 for none, and sums over the atoms of each chunk.
#include "md/places.h"
#include "md/totals.h"

#include "md-average/shared.h"

// In the bins' coordinates, and back inside a periodic box.
YOKE_FUNCTION void locate(const bin_plan *plan, const double *position, double place[3]) {
  YOKE_UNROLL
  for (int a = 0; a < 3; a++) {
    place[a] = plan->reduced ? 0 : position[a];
    YOKE_UNROLL
    for (int b = 0; b < 3; b++)
      if (plan->reduced) place[a] += plan->inverse[a][b] * (position[b] - plan->corner[b]);
    if (!plan->periodic[a]) continue;
    if (place[a] < plan->low[a]) place[a] += plan->high[a] - plan->low[a];
    if (place[a] >= plan->high[a]) place[a] -= plan->high[a] - plan->low[a];
  }
}

YOKE_FUNCTION double component(const double vector[3], int axis) {
  return axis == 0 ? vector[0] : axis == 1 ? vector[1] : vector[2];
}

YOKE_FUNCTION double coordinate_on(const bin_plan *plan, const bin_axis *axis,
                                   const double place[3]) {
  if (!axis->radial) return component(place, axis->along);
  double radius2 = 0;
  YOKE_UNROLL
  for (int a = 0; a < 3; a++) {
    const double length = plan->high[a] - plan->low[a];
    double offset = place[a] - plan->centre[a];
    if (plan->nearest_image && plan->periodic[a]) offset -= length * yoke_rint(offset / length);
    if (axis->radial >> a & 1) radius2 += offset * offset;
  }
  return yoke_sqrt(radius2);
}

YOKE_FLAT(bin_atoms, (uint32_t, group), (const uint32_t *, groups), (const double *, positions),
          (bin_plan, plan), (double *, chunks)) {
  const int64_t i = yoke_item(0);
  double place[3], chunk = 0;
  bool belongs = groups[i] & group;
  locate(&plan, positions + 3 * i, place);
  YOKE_UNROLL
  for (int k = 0; k < 3; k++) {
    if (k >= plan.axis_count) continue;
    const bin_axis *axis = &plan.axes[k];
    const double bin =
        yoke_floor((coordinate_on(&plan, axis, place) - axis->low) * axis->per_width);
    if (bin < 0 ? !axis->keeps_below : bin >= axis->count && !axis->keeps_above) belongs = false;
    chunk = chunk * axis->count + yoke_min(yoke_max(bin, 0.0), axis->count - 1.0);
  }
  chunks[i] = belongs ? chunk + 1 : 0;
}

// `stray` is the chunk of atoms whose value names none.
YOKE_FLAT(number_atoms, (uint32_t, group), (const uint32_t *, groups), (const double *, values),
          (double, last), (double, stray), (double *, chunks)) {
  const int64_t i = yoke_item(0);
  const double chunk = yoke_floor(values[i]);
  chunks[i] = !(groups[i] & group) ? 0 : chunk >= 1 && chunk <= last ? chunk : stray;
}

YOKE_TEAM(greatest_value, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (const double *, values), (double *, partials)) {
  double greatest = 0;
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (groups[i] & group && values[i] > greatest) greatest = values[i];
  }
  md_store_maxima(&greatest, 1, partials + yoke_team(0));
}

// Each atom's mass, or that times its squared velocity.
YOKE_FLAT(weigh, (const int32_t *, types), (const double *, masses), (const double *, velocities),
          (int32_t, with_velocity), (double *, values)) {
  const int64_t i = yoke_item(0);
  const double *v = velocities + 3 * i;
  values[i] = masses[types[i] - 1] * (with_velocity ? v[0] * v[0] + v[1] * v[1] + v[2] * v[2] : 1);
}

// From 0; negative for an atom that does not count.
YOKE_FUNCTION int64_t chunk_of(uint32_t membership, double chunk, int64_t chunk_count) {
  return membership && chunk >= 1 && chunk <= (double)chunk_count ? (int64_t)chunk - 1 : -1;
}

YOKE_FLAT(weigh_vector, (const int32_t *, types), (const double *, masses), (const double *, box),
          (const double *, positions), (const int32_t *, images), (const double *, velocities),
          (int32_t, of_velocity), (int32_t, axis), (double *, values)) {
  const int64_t i = yoke_item(0);
  double place[3];
  md_unwrap(box, positions + 3 * i, images + 3 * i, place);
  values[i] =
      masses[types[i] - 1] * (of_velocity ? velocities[3 * i + axis] : component(place, axis));
}

YOKE_FLAT(weigh_moment, (const int32_t *, types), (const double *, masses), (const double *, box),
          (const double *, positions), (const int32_t *, images), (const double *, chunks),
          (int64_t, chunk_count), (const double *, centres), (int32_t, a), (int32_t, b),
          (double *, values)) {
  const int64_t i = yoke_item(0), chunk = chunk_of(1, chunks[i], chunk_count);
  double place[3];
  md_unwrap(box, positions + 3 * i, images + 3 * i, place);
  values[i] = chunk < 0 ? 0
                        : masses[types[i] - 1] * (component(place, a) - centres[3 * chunk + a]) *
                              (component(place, b) - centres[3 * chunk + b]);
}

YOKE_FLAT(count_members, (uint32_t, group), (const uint32_t *, groups), (const double *, chunks),
          (tally_shape, shape), (int64_t *, counters)) {
  const int64_t i = yoke_item(0), chunk = chunk_of(groups[i] & group, chunks[i], shape.slots);
  if (chunk >= 0) yoke_atomic_add_int64(counters + copy_for(shape, i) + chunk, 1);
}

// Of the finite values that count.
YOKE_TEAM(greatest_size, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (const double *, chunks), (const double *, values),
          (double *, partials)) {
  double greatest = 0;
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (groups[i] & group && chunks[i] >= 1 && yoke_is_finite(values[i]))
      greatest = yoke_max(greatest, yoke_abs(values[i]));
  }
  md_store_maxima(&greatest, 1, partials + yoke_team(0));
}

YOKE_FLAT(sum_members, (uint32_t, group), (const uint32_t *, groups), (const double *, chunks),
          (const double *, values), (fixed_point, point), (tally_shape, shape),
          (int64_t *, counters)) {
  const int64_t i = yoke_item(0);
  const int64_t chunk = chunk_of(groups[i] & group, chunks[i], shape.slots / SUM_SLOTS);
  if (chunk < 0) return;
  int64_t *sum = counters + copy_for(shape, i) + chunk * SUM_SLOTS;
  if (!yoke_is_finite(values[i])) {
    yoke_atomic_add_int64(sum + WILD, 1);
    return;
  }
  const double scaled = values[i] * point.scale, high = yoke_rint(scaled);
  yoke_atomic_add_int64(sum + HIGH, (int64_t)high);
  yoke_atomic_add_int64(sum + LOW, (int64_t)yoke_rint((scaled - high) * point.low_scale));
}
