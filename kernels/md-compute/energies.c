// Each atom's energy and stress, and the heat that they carry.
#include "md/totals.h"

#include "md-compute/shared.h"

YOKE_FLAT(kinetic_energies, (uint32_t, group), (const uint32_t *, groups), (double, factor),
          (const int32_t *, types), (const double *, masses), (const double *, velocities),
          (double *, energies)) {
  const int64_t i = yoke_item(0);
  const double *v = velocities + 3 * i;
  const double mvv = masses[types[i] - 1] * (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
  energies[i] = groups[i] & group ? factor * mvv : 0;
}

YOKE_FLAT(potential_energies, (uint32_t, group), (const uint32_t *, groups),
          (const double *, potentials), (double *, energies)) {
  const int64_t i = yoke_item(0);
  energies[i] = groups[i] & group ? potentials[ATOM_POTENTIALS * i + ATOM_ENERGY] : 0;
}

YOKE_FLAT(kinetic_stresses, (uint32_t, group), (const uint32_t *, groups), (double, factor),
          (const int32_t *, types), (const double *, masses), (const double *, velocities),
          (double *, stresses)) {
  const int64_t i = yoke_item(0);
  const double *v = velocities + 3 * i, weight = factor * masses[types[i] - 1];
  const double vv[COMPONENTS] = {v[0] * v[0], v[1] * v[1], v[2] * v[2],
                                 v[0] * v[1], v[0] * v[2], v[1] * v[2]};
  YOKE_UNROLL
  for (int k = 0; k < COMPONENTS; k++)
    stresses[COMPONENTS * i + k] = groups[i] & group ? weight * vv[k] : 0;
}

YOKE_FLAT(add_virials, (uint32_t, group), (const uint32_t *, groups), (double, factor),
          (const double *, potentials), (double *, stresses)) {
  const int64_t i = yoke_item(0) / COMPONENTS, k = yoke_item(0) % COMPONENTS;
  if (groups[i] & group) stresses[yoke_item(0)] += factor * potentials[ATOM_POTENTIALS * i + k];
}

YOKE_TEAM(sum_heat_flux, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (const double *, velocities), (const double *, kinetic),
          (const double *, potential), (const double *, stresses), (double *, partials)) {
  double sums[FLUX_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    const double *v = velocities + 3 * i, *s = stresses + COMPONENTS * i;
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) sums[axis] += (kinetic[i] + potential[i]) * v[axis];
    sums[VIRIAL_FLUX + 0] -= s[XX] * v[0] + s[XY] * v[1] + s[XZ] * v[2];
    sums[VIRIAL_FLUX + 1] -= s[XY] * v[0] + s[YY] * v[1] + s[YZ] * v[2];
    sums[VIRIAL_FLUX + 2] -= s[XZ] * v[0] + s[YZ] * v[1] + s[ZZ] * v[2];
  }
  md_store_sums(sums, FLUX_SUMS, partials + yoke_team(0) * FLUX_SUMS);
}
