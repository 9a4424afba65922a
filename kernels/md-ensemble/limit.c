// fix nve/limit.
#include <yoke/kernel.h>

YOKE_FLAT(limit_speeds, (double, limit), (uint32_t, group), (const uint32_t *, groups),
          (double *, velocities), (int64_t *, limited)) {
  double *v = velocities + 3 * yoke_item(0);
  const double speed2 = v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
  if (!(groups[yoke_item(0)] & group) || speed2 <= limit * limit) return;
  const double factor = limit / yoke_sqrt(speed2);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) v[axis] *= factor;
  yoke_atomic_add_int64(limited, 1);
}
