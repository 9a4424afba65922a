// fix move.
#include "md/places.h"

#include "md-fix/field.h"

YOKE_FUNCTION void cross(const double a[3], const double b[3], double product[3]) {
  product[0] = a[1] * b[2] - a[2] * b[1];
  product[1] = a[2] * b[0] - a[0] * b[2];
  product[2] = a[0] * b[1] - a[1] * b[0];
}

// By Rodrigues' formula.
YOKE_FUNCTION void add_rotation(const rotation *turn, const double origin[3], double shift[3],
                                double velocity[3]) {
  double arm[3], ahead[3], inward[3];
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) arm[axis] = origin[axis] - turn->point[axis];
  cross(turn->axis, arm, ahead);
  cross(turn->axis, ahead, inward);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    shift[axis] += turn->sine * ahead[axis] + turn->versine * inward[axis];
    velocity[axis] += turn->rate * ((1 - turn->versine) * ahead[axis] + turn->sine * inward[axis]);
  }
}

// Along an axis for which nothing is given, this is the first half of a Verlet step.
YOKE_FLAT(guide, (uint32_t, group), (const uint32_t *, groups), (guided_path, path),
          (const double *, dx), (const double *, dy), (const double *, dz), (const double *, vx),
          (const double *, vy), (const double *, vz), (const int32_t *, types),
          (const double *, masses), (const double *, box), (const int32_t *, images),
          (const double *, origins), (const double *, forces), (double *, positions),
          (double *, velocities)) {
  const int64_t i = yoke_item(0);
  if (!(groups[i] & group)) return;
  const double *origin = origins + 3 * i, corner[3] = {0, 0, 0};
  double shift[3], velocity[3], image_offset[3], *x = positions + 3 * i, *v = velocities + 3 * i;
  field_at(&path.shift, dx, dy, dz, i, shift);
  field_at(&path.velocity, vx, vy, vz, i, velocity);
  add_rotation(&path.turn, origin, shift, velocity);
  md_unwrap(box, corner, images + 3 * i, image_offset);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const bool placed = path.shift.forms[axis] != NOT_GIVEN;
    if (path.velocity.forms[axis] != NOT_GIVEN)
      v[axis] = velocity[axis];
    else if (!placed)
      v[axis] += path.half_kick / masses[types[i] - 1] * forces[3 * i + axis];
    x[axis] = placed ? origin[axis] + shift[axis] - image_offset[axis]
                     : x[axis] + path.timestep * v[axis];
  }
}

// `axes` has a bit for each.
YOKE_FLAT(kick_along, (uint32_t, group), (const uint32_t *, groups), (int32_t, axes),
          (double, half_kick), (const int32_t *, types), (const double *, masses),
          (const double *, forces), (double *, velocities)) {
  const int64_t i = yoke_item(0);
  if (!(groups[i] & group)) return;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    if (axes >> axis & 1)
      velocities[3 * i + axis] += half_kick / masses[types[i] - 1] * forces[3 * i + axis];
}
