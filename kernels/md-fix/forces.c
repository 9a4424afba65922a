// Forces that are imposed atom by atom.
#include "md/places.h"
#include "md/totals.h"

#include "md-fix/field.h"
#include "md-fix/shared.h"

YOKE_FLAT(flatten, (uint32_t, group), (const uint32_t *, groups), (double *, velocities),
          (double *, forces)) {
  const int64_t i = yoke_item(0);
  if (groups[i] & group) velocities[3 * i + 2] = forces[3 * i + 2] = 0;
}

YOKE_TEAM(set_forces, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (vector_field, field), (const double *, x),
          (const double *, y), (const double *, z), (double *, forces), (double *, partials)) {
  double before[3] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    double force[3];
    field_at(&field, x, y, z, i, force);
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      before[axis] += forces[3 * i + axis];
      if (field.forms[axis] != NOT_GIVEN) forces[3 * i + axis] = force[axis];
    }
  }
  md_store_sums(before, 3, partials + yoke_team(0) * 3);
}

// Without `energies` the energy is that of a uniform force.
YOKE_TEAM(add_forces, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (vector_field, field), (const double *, x),
          (const double *, y), (const double *, z), (int32_t, has_energies),
          (const double *, energies), (const double *, box), (const double *, positions),
          (const int32_t *, images), (double *, forces), (double *, partials)) {
  double sums[VIRIAL_SUMS] = {0}, *virial = sums + SUM_VIRIAL;
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    double force[3], place[3];
    field_at(&field, x, y, z, i, force);
    md_unwrap(box, positions + 3 * i, images + 3 * i, place);
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      sums[axis] += forces[3 * i + axis];
      forces[3 * i + axis] += force[axis];
      virial[axis] += force[axis] * place[axis];
      if (!has_energies) sums[SUM_ENERGY] -= force[axis] * place[axis];
    }
    if (has_energies) sums[SUM_ENERGY] += energies[i];
    virial[3] += force[0] * place[1];
    virial[4] += force[0] * place[2];
    virial[5] += force[1] * place[2];
  }
  md_store_sums(sums, VIRIAL_SUMS, partials + yoke_team(0) * VIRIAL_SUMS);
}

YOKE_TEAM(sum_forces, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (const double *, forces), (double *, partials)) {
  double sums[FORCE_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) sums[axis] += forces[3 * i + axis];
    sums[SUM_ATOMS] += 1;
  }
  md_store_sums(sums, FORCE_SUMS, partials + yoke_team(0) * FORCE_SUMS);
}

YOKE_FLAT(average_forces, (uint32_t, group), (const uint32_t *, groups), (vector_field, extra),
          (const double *, sums), (double *, forces)) {
  const int64_t i = yoke_item(0);
  if (!(groups[i] & group)) return;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    if (extra.forms[axis] != NOT_GIVEN)
      forces[3 * i + axis] = sums[axis] / sums[SUM_ATOMS] + extra.uniform[axis];
}

YOKE_FLAT(add_drag, (uint32_t, group), (const uint32_t *, groups), (const int32_t *, types),
          (const double *, frictions), (const double *, velocities), (double *, forces)) {
  const int64_t i = yoke_item(0);
  if (!(groups[i] & group)) return;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    forces[3 * i + axis] -= frictions[types[i] - 1] * velocities[3 * i + axis];
}

YOKE_TEAM(add_weights, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (vector_field, acceleration), (const int32_t *, types),
          (const double *, masses), (const double *, positions), (double *, forces),
          (double *, partials)) {
  double energy = 0;
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      const double weight = masses[types[i] - 1] * acceleration.uniform[axis];
      forces[3 * i + axis] += weight;
      energy -= weight * positions[3 * i + axis];
    }
  }
  md_store_sums(&energy, 1, partials + yoke_team(0));
}
