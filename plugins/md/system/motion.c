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

static void find_angular_velocity(const spin *sums, double omega[3]) {
  const double(*inertia)[3] = sums->inertia.rows;
  const double half_trace = (inertia[0][0] + inertia[1][1] + inertia[2][2]) / 2;
  if (md_determinant(&sums->inertia) > 1e-12 * half_trace * half_trace * half_trace) {
    const md_matrix inverse = md_invert(&sums->inertia);
    md_apply(&inverse, sums->momentum, omega);
    return;
  }
  // Atoms on a line have one moment of inertia, about every axis across it.
  for (int axis = 0; axis < 3; axis++)
    omega[axis] = half_trace > 0 ? sums->momentum[axis] / half_trace : 0;
}

yoke_status md_motion_stop_rotation(const md_members *members) {
  md_bulk bulk;
  spin sums;
  double omega[3];
  YOKE_TRY(md_members_bulk(members, &bulk));
  if (bulk.count < 2) return YOKE_OK;
  YOKE_TRY(md_members_sum(members, add_spin, bulk.centre, &sums, sizeof sums));
  find_angular_velocity(&sums, omega);
  for (int64_t row = 0; row < members->atoms.count; row++) {
    if (!md_is_member(members, row)) continue;
    double arm[3], rigid[3], *velocity = members->atoms.velocity[row];
    md_member_offset(members, row, bulk.centre, arm);
    md_cross(omega, arm, rigid);
    md_subtract(velocity, rigid, velocity);
  }
  return YOKE_OK;
}
