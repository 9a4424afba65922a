// Sums and extremes over the atoms.
#include "md/geometry.h"
#include "md/totals.h"

YOKE_TEAM(sum_atoms, (int64_t, stretch), (int64_t, count), (const double *, masses),
          (const int32_t *, types), (const double *, forces), (double *, partial_sums)) {
  double sums[MD_ATOM_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    const double *f = forces + 3 * i;
    sums[MD_MASS] += masses[types[i] - 1];
    sums[MD_FORCE_SQUARED] += f[0] * f[0] + f[1] * f[1] + f[2] * f[2];
  }
  md_store_sums(sums, MD_ATOM_SUMS, partial_sums + yoke_team(0) * MD_ATOM_SUMS);
}

YOKE_TEAM(find_largest_force, (int64_t, stretch), (int64_t, count), (const double *, forces),
          (double *, partials)) {
  double largest = 0;
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    for (int axis = 0; axis < 3; axis++)
      largest = yoke_max(largest, yoke_abs(forces[3 * i + axis]));
  }
  md_store_maxima(&largest, 1, partials + yoke_team(0));
}

YOKE_TEAM(sum_group, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (const double *, masses), (const int32_t *, types),
          (const double *, velocities), (double *, partials)) {
  double sums[MD_GROUP_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    const double mass = masses[types[i] - 1], *v = velocities + 3 * i;
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) sums[axis] += mass * v[axis] * v[axis];
    sums[MD_XY] += mass * v[0] * v[1];
    sums[MD_XZ] += mass * v[0] * v[2];
    sums[MD_YZ] += mass * v[1] * v[2];
    sums[MD_MVV] += mass * (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    sums[MD_MEMBERS] += 1;
  }
  md_store_sums(sums, MD_GROUP_SUMS, partials + yoke_team(0) * MD_GROUP_SUMS);
}

// In fractions of the edges: minus the lowest along each axis, then the highest.
YOKE_TEAM(find_extent, (int64_t, stretch), (int64_t, count), (md_map, to_fractions),
          (const double *, positions), (double *, partials)) {
  double extent[6] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    double fractions[3];
    md_apply(&to_fractions, positions + 3 * i, fractions);
    if (!yoke_is_finite(fractions[0] + fractions[1] + fractions[2])) continue;
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      extent[axis] = yoke_max(extent[axis], -fractions[axis]);
      extent[3 + axis] = yoke_max(extent[3 + axis], fractions[axis]);
    }
  }
  md_store_maxima(extent, 6, partials + yoke_team(0) * 6);
}
