#include "system/measure.h"

#include "system/region.h"

#include <math.h>
#include <string.h>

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

// What needs the centre first, or is no sum.
static yoke_status measure_spread(const md_members *members, md_group_measures *measures) {
  const md_host_atoms *atoms = &members->atoms;
  const double(*forces)[3] =
      yoke_buffer_host_rows(members->simulation->atoms->force, YOKE_READ, 0, atoms->count);
  if (!forces) return YOKE_FAILED;
  double moment = 0, low[3] = {MD_FAR, MD_FAR, MD_FAR}, high[3] = {-MD_FAR, -MD_FAR, -MD_FAR};
  for (int64_t row = 0; row < atoms->count; row++) {
    if (!md_is_member(members, row)) continue;
    double offset[3];
    md_member_offset(members, row, measures->centre, offset);
    moment += md_dot(offset, offset) * md_member_mass(members, row);
    for (int axis = 0; axis < 3; axis++) {
      measures->force[axis] += forces[row][axis];
      low[axis] = fmin(low[axis], atoms->position[row][axis]);
      high[axis] = fmax(high[axis], atoms->position[row][axis]);
    }
  }
  yoke_comm *comm = members->simulation->comm;
  YOKE_TRY(md_members_total(members, &moment, sizeof moment));
  YOKE_TRY(md_members_total(members, measures->force, sizeof measures->force));
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MINIMUM, YOKE_DOUBLE, low, 3));
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MAXIMUM, YOKE_DOUBLE, high, 3));
  if (measures->mass > 0) measures->gyration = sqrt(moment / measures->mass);
  for (int axis = 0; axis < 3; axis++) {
    measures->bounds[axis][0] = low[axis];
    measures->bounds[axis][1] = high[axis];
  }
  return YOKE_OK;
}

yoke_status md_system_measure(md_simulation *simulation, uint32_t group, const md_region *region,
                              md_group_measures *measures) {
  *measures = (md_group_measures){0};
  if (simulation->rehearsal || !simulation->atoms) return YOKE_OK;
  md_members members = {.simulation = simulation, .group = group, .region = region};
  md_bulk bulk;
  YOKE_TRY(md_atoms_on_host(simulation->atoms, YOKE_READ, &members.atoms));
  YOKE_TRY(md_members_bulk(&members, &bulk));
  measures->count = bulk.count;
  measures->mass = bulk.mass;
  memcpy(measures->centre, bulk.centre, sizeof bulk.centre);
  memcpy(measures->velocity, bulk.velocity, sizeof bulk.velocity);
  return measure_spread(&members, measures);
}
