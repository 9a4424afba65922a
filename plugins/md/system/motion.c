#include "system/motion.h"

#include "system/vector.h"

yoke_status md_motion_stop_drift(const md_members *members) {
  md_bulk bulk;
  YOKE_TRY(md_members_bulk(members, &bulk));
  double(*velocity)[3] = members->atoms.velocity;
  for (int64_t row = 0; row < members->atoms.count; row++)
    if (md_is_member(members, row)) md_subtract(velocity[row], bulk.velocity, velocity[row]);
  return YOKE_OK;
}

typedef struct spin {
  double momentum[3];
  md_matrix inertia;
} spin;

static void add_spin(const md_members *members, int64_t row, const double centre[3], void *total) {
  spin *sums = total;
  const double mass = md_member_mass(members, row);
  double arm[3], moment[3];
  md_member_offset(members, row, centre, arm);
  md_cross(arm, members->atoms.velocity[row], moment);
  for (int i = 0; i < 3; i++) {
    sums->momentum[i] += mass * moment[i];
    sums->inertia.rows[i][i] += mass * md_dot(arm, arm);
    for (int j = 0; j < 3; j++) sums->inertia.rows[i][j] -= mass * arm[i] * arm[j];
  }
}

yoke_status md_motion_stop_rotation(const md_members *members) {
  md_bulk bulk;
  spin sums;
  double omega[3];
  YOKE_TRY(md_members_bulk(members, &bulk));
  if (bulk.count < 2) return YOKE_OK;
  YOKE_TRY(md_members_sum(members, add_spin, bulk.centre, &sums, sizeof sums));
  md_angular_velocity(&sums.inertia, sums.momentum, omega);
  for (int64_t row = 0; row < members->atoms.count; row++) {
    if (!md_is_member(members, row)) continue;
    double arm[3], rigid[3], *velocity = members->atoms.velocity[row];
    md_member_offset(members, row, bulk.centre, arm);
    md_cross(omega, arm, rigid);
    md_subtract(velocity, rigid, velocity);
  }
  return YOKE_OK;
}
