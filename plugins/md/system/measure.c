#include "system/measure.h"

#include "system/vector.h"

#include <string.h>

void md_member_offset(const md_members *members, int64_t row, const double centre[3],
                      double offset[3]) {
  const md_host_atoms *atoms = &members->atoms;
  md_box_unwrap(&members->simulation->model.box, atoms->position[row], atoms->image[row], offset);
  md_subtract(offset, centre, offset);
}

static yoke_status sum_exactly(const md_members *members, md_adder *add, const double centre[3],
                               double *sums, int count) {
  md_exact exact[MD_MOST_TERMS] = {0};
  for (int64_t row = 0; row < members->atoms.count; row++) {
    if (!md_is_member(members, row)) continue;
    memset(sums, 0, count * sizeof *sums);
    add(members, row, centre, sums);
    for (int k = 0; k < count; k++) md_exact_add(&exact[k], sums[k]);
  }
  return md_exact_reduce(members->simulation->comm, exact, count, sums);
}

yoke_status md_members_sum(const md_members *members, md_adder *add, const double centre[3],
                           void *sums, size_t bytes) {
  const int count = (int)(bytes / sizeof(double));
  if (yoke_stage_reproducible(members->simulation->stage))
    return sum_exactly(members, add, centre, sums, count);
  memset(sums, 0, bytes);
  for (int64_t row = 0; row < members->atoms.count; row++)
    if (md_is_member(members, row)) add(members, row, centre, sums);
  return yoke_comm_reduce(members->simulation->comm, YOKE_SUM, YOKE_DOUBLE, sums, count);
}

static void add_bulk(const md_members *members, int64_t row, const double origin[3], void *sums) {
  md_bulk *bulk = sums;
  const double mass = md_member_mass(members, row), *velocity = members->atoms.velocity[row];
  double position[3];
  md_member_offset(members, row, origin, position);
  bulk->count++;
  bulk->mass += mass;
  bulk->mvv += md_dot(velocity, velocity) * mass;
  for (int axis = 0; axis < 3; axis++) {
    bulk->centre[axis] += position[axis] * mass;
    bulk->velocity[axis] += velocity[axis] * mass;
  }
}

yoke_status md_members_bulk(const md_members *members, md_bulk *bulk) {
  YOKE_TRY(md_members_sum(members, add_bulk, (const double[3]){0}, bulk, sizeof *bulk));
  for (int axis = 0; axis < 3 && bulk->mass > 0; axis++) {
    bulk->centre[axis] /= bulk->mass;
    bulk->velocity[axis] /= bulk->mass;
  }
  return YOKE_OK;
}
