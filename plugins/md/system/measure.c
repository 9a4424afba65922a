#include "system/measure.h"

#include "system/vector.h"

void md_member_offset(const md_members *members, int64_t row, const double centre[3],
                      double offset[3]) {
  const md_host_atoms *atoms = &members->atoms;
  md_box_unwrap(&members->simulation->model.box, atoms->position[row], atoms->image[row], offset);
  md_subtract(offset, centre, offset);
}

yoke_status md_members_total(const md_members *members, void *sums, size_t bytes) {
  return yoke_comm_reduce(members->simulation->comm, YOKE_SUM, YOKE_DOUBLE, sums,
                          (int64_t)(bytes / sizeof(double)));
}

yoke_status md_members_bulk(const md_members *members, md_bulk *bulk) {
  static const double origin[3] = {0};
  md_bulk sums = {0};
  for (int64_t row = 0; row < members->atoms.count; row++) {
    if (!md_is_member(members, row)) continue;
    const double mass = md_member_mass(members, row), *velocity = members->atoms.velocity[row];
    double position[3];
    md_member_offset(members, row, origin, position);
    sums.count++;
    sums.mass += mass;
    sums.mvv += md_dot(velocity, velocity) * mass;
    for (int axis = 0; axis < 3; axis++) {
      sums.centre[axis] += position[axis] * mass;
      sums.velocity[axis] += velocity[axis] * mass;
    }
  }
  *bulk = sums;
  YOKE_TRY(md_members_total(members, bulk, sizeof *bulk));
  for (int axis = 0; axis < 3 && bulk->mass > 0; axis++) {
    bulk->centre[axis] /= bulk->mass;
    bulk->velocity[axis] /= bulk->mass;
  }
  return YOKE_OK;
}
