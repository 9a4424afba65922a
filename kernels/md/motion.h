// Carries out the moves that fixes have asked for, on one atom held in registers.
// Every operation is fused by hand, so its bits do not depend on the kernel that it lands in.
#ifndef MD_MOTION_H
#define MD_MOTION_H

#include "md/site.h"

typedef struct md_particle {
  double position[3], velocity[3], force[3];
  double half_kick;
  uint32_t groups;
} md_particle;

// A force on its way from one kernel to the next, with all else that a kick needs in one load.
typedef struct YOKE_ALIGNED(16) md_carried {
  md_real x, y, z;
  md_ticks type;
} md_carried;

YOKE_FUNCTION void md_copy3(const double from[3], double to[3]) {
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) to[axis] = from[axis];
}

YOKE_FUNCTION void md_transform(const md_move *move, double x[3]) {
  const double *m = move->matrix, *offset = move->offset;
  x[0] = yoke_fma(m[MD_XX], x[0], yoke_fma(m[MD_XY], x[1], yoke_fma(m[MD_XZ], x[2], offset[0])));
  x[1] = yoke_fma(m[MD_YY], x[1], yoke_fma(m[MD_YZ], x[2], offset[1]));
  x[2] = yoke_fma(m[MD_ZZ], x[2], offset[2]);
}

YOKE_FUNCTION void md_add_times(double factor, const double rate[3], double sum[3]) {
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) sum[axis] = yoke_fma(factor, rate[axis], sum[axis]);
}

// Loads what the moves need, apart from the force and the half kick, and makes them.
YOKE_FUNCTION void md_make_moves(const md_motion *motion, int64_t i, const uint32_t *groups,
                                 const double *positions, const double *velocities,
                                 md_particle *atom) {
  atom->groups = motion->reads_groups ? groups[i] : UINT32_MAX;
  if (positions && motion->reads_positions) md_copy3(positions + 3 * i, atom->position);
  if (motion->reads_velocities) md_copy3(velocities + 3 * i, atom->velocity);
  YOKE_UNROLL
  for (int k = 0; k < MD_MAX_MOVES; k++) {
    if (k == motion->count) return;
    const md_move *move = &motion->moves[k];
    if (!(atom->groups & move->group)) continue;
    if (move->kind == MD_KICK)
      md_add_times(atom->half_kick, atom->force, atom->velocity);
    else if (move->kind == MD_DRIFT)
      md_add_times(motion->timestep, atom->velocity, atom->position);
    else if (move->kind == MD_MAP_VELOCITY)
      md_transform(move, atom->velocity);
    else
      md_transform(move, atom->position);
  }
}

YOKE_FUNCTION void md_store_moves(const md_motion *motion, int64_t i, const md_particle *atom,
                                  double *positions, double *velocities) {
  if (motion->writes_positions) md_copy3(atom->position, positions + 3 * i);
  if (motion->writes_velocities) md_copy3(atom->velocity, velocities + 3 * i);
}

// This very step may raise the alarm meanwhile, which does not change the answer.
YOKE_FUNCTION bool md_follows_stale_step(const md_motion *motion, const md_alarms *alarms) {
  if (!motion->unconfirmed_before) return false;
  const int64_t since = motion->evaluation - alarms->stale_at;
  return since > 0 && since <= motion->unconfirmed_before;
}

// Writes the atom's next site, and raises the alarm if it has gone too far for the lists.
YOKE_FUNCTION void md_publish(const md_site_frame *frame, const md_motion *motion, int64_t i,
                              const md_particle *atom, md_ticks type, const md_site *anchors,
                              md_site *next_sites, md_alarms *alarms) {
  const md_site site = md_site_at(frame, atom->position, type);
  next_sites[i] = site;
  if (!motion->watches) return;
  const md_site at_build = anchors[i];
  if (md_length2(md_separation(frame, &site, &at_build)) > (md_real)motion->stale_distance2)
    yoke_atomic_max_int64(&alarms->stale_at, motion->evaluation);
}

#endif
