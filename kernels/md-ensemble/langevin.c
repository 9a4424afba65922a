// fix langevin. The random force is uniform, which serves as well as a normal one (Duenweg and
// Paul, Int. J. Mod. Phys. C 2, 817) and takes one block of the generator.
#include <yoke/random.h>

#include "md-ensemble/shared.h"
#include "md/totals.h"

// A bias that takes all of a component leaves it at exactly zero, and the bath leaves that alone.
YOKE_FUNCTION void random_force(const heat_bath *bath, int64_t id, double friction,
                                double temperature, const double v[3], double force[3]) {
  yoke_random random = yoke_random_start(bath->seed, (uint64_t)id, (uint64_t)bath->step);
  const double range = yoke_sqrt(bath->noise * friction * temperature);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const double draw = yoke_random_float(&random) - 0.5F;
    force[axis] = axis >= bath->dimension || (bath->biased && v[axis] == 0) ? 0 : range * draw;
  }
}

YOKE_TEAM(sum_random_forces, (int64_t, stretch), (int64_t, count), (heat_bath, bath),
          (const uint32_t *, groups), (const int64_t *, ids), (const int32_t *, types),
          (const double *, frictions), (const double *, temperatures), (const double *, velocities),
          (double *, partials)) {
  double sums[4] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & bath.group)) continue;
    double force[3];
    random_force(&bath, ids[i], frictions[types[i] - 1],
                 bath.per_atom ? temperatures[i] : bath.temperature, velocities + 3 * i, force);
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) sums[axis] += force[axis];
    sums[3] += 1;
  }
  md_store_sums(sums, 4, partials + yoke_team(0) * 4);
}

YOKE_FLAT(add_bath_forces, (heat_bath, bath), (const uint32_t *, groups), (const int64_t *, ids),
          (const int32_t *, types), (const double *, frictions), (const double *, temperatures),
          (const double *, velocities), (double *, forces), (double *, applied)) {
  const int64_t i = yoke_item(0);
  double force[3] = {0, 0, 0};
  if (groups[i] & bath.group) {
    const double friction = frictions[types[i] - 1], *v = velocities + 3 * i;
    random_force(&bath, ids[i], friction, bath.per_atom ? temperatures[i] : bath.temperature, v,
                 force);
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      force[axis] -= friction * v[axis] + bath.shift[axis];
      forces[3 * i + axis] += force[axis];
    }
  }
  if (!bath.tallies) return;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) applied[3 * i + axis] = force[axis];
}

// An atom's account holds the work done on it, by the trapezoid rule, and the latest power.
YOKE_FLAT(tally_work, (double, timestep), (const double *, applied), (const double *, velocities),
          (double *, accounts)) {
  const int64_t i = yoke_item(0);
  const double *f = applied + 3 * i, *v = velocities + 3 * i;
  const double power = f[0] * v[0] + f[1] * v[1] + f[2] * v[2];
  accounts[2 * i] += 0.5 * timestep * (accounts[2 * i + 1] + power);
  accounts[2 * i + 1] = power;
}

YOKE_TEAM(sum_work, (int64_t, stretch), (int64_t, count), (const double *, accounts),
          (double *, partials)) {
  double work = 0;
  MD_FOR_TEAM_ATOMS (i, stretch, count) work += accounts[2 * i];
  md_store_sums(&work, 1, partials + yoke_team(0));
}

YOKE_TEAM(count_negative, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (const double *, temperatures), (double *, partials)) {
  double found = 0;
  MD_FOR_TEAM_ATOMS (i, stretch, count) found += (groups[i] & group) && !(temperatures[i] >= 0);
  md_store_sums(&found, 1, partials + yoke_team(0));
}
