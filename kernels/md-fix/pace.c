// fix dt/reset.
#include "md/totals.h"

#include "md-fix/shared.h"

YOKE_FUNCTION double norm(const double a[3]) {
  return yoke_sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2]);
}

// The longest step for one atom. `response` turns its force into its acceleration.
YOKE_FUNCTION double longest_step(const step_limits *limits, const double v[3], const double f[3],
                                  double response) {
  const double speed = norm(v), force = norm(f);
  if (speed == 0 && force == 0) return INFINITY;
  double step =
      yoke_min(limits->distance / speed, yoke_sqrt(2 * limits->distance / (response * force)));
  if (limits->energy > 0) step = yoke_min(step, limits->energy / (force * speed));
  double move[3];
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    move[axis] = step * (v[axis] + 0.5 * step * response * f[axis]);
  return step * yoke_min(1.0, limits->distance / norm(move));
}

YOKE_TEAM(find_timestep, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (step_limits, limits), (const int32_t *, types),
          (const double *, masses), (const double *, velocities), (const double *, forces),
          (double *, partials)) {
  double negated = -INFINITY;
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    const double response = limits.velocity_per_impulse / masses[types[i] - 1];
    negated =
        yoke_max(negated, -longest_step(&limits, velocities + 3 * i, forces + 3 * i, response));
  }
  md_store_maxima(&negated, 1, partials + yoke_team(0));
}
