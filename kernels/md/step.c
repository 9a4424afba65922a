// Velocity Verlet. One kernel computes an atom's force, completes its step and begins the next, so
// that forces reach memory only when somebody wants to see them.
#include "md/pair.h"

#ifndef MD_ALL_MOVE
#define MD_ALL_MOVE 0
#endif

YOKE_FUNCTION md_vector sum_forces(const md_site_frame *frame, const md_pair_entry *table,
                                   const md_site *sites, const md_site *site, int32_t atom,
                                   yoke_list_reader list) {
  const md_pair_row row = md_pair_row_of(table, site);
  md_real x = 0, y = 0, z = 0;
  while (yoke_list_next(&list)) {
    md_site batch[YOKE_LIST_BATCH];
    md_load_batch(&list, sites, batch);
    YOKE_SUM_LOOP(x, y, z)
    for (int k = 0; k < yoke_list_size(&list); k++) {
      const md_pair_term term =
          md_pair_between(frame, &row, site, &batch[k], list.entries[k] == atom);
      x += term.force * term.separation.x;
      y += term.force * term.separation.y;
      z += term.force * term.separation.z;
    }
  }
  const md_vector force = {x, y, z};
  return force;
}

// Both kernels round alike here, so a trajectory does not depend on where the run pauses.
YOKE_FUNCTION void move(const md_motion *motion, double half_kick, const double force[3],
                        double position[3], double velocity[3]) {
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    double v = velocity[axis];
    if (motion->kicks) v = yoke_fma(half_kick, force[axis], v);
    if (motion->drifts) {
      v = yoke_fma(half_kick, force[axis], v);
      position[axis] = yoke_fma(motion->timestep, v, position[axis]);
    }
    velocity[axis] = v;
  }
}

YOKE_FUNCTION void publish(const md_site_frame *frame, const md_motion *motion,
                           const double position[3], md_ticks type, const md_site *anchor,
                           md_site *published, md_alarms *alarms) {
  const md_site site = md_site_at(frame, position, type);
  *published = site;
  if (!motion->watches) return;
  const md_site at_build = *anchor;
  if (md_length2(md_separation(frame, &site, &at_build)) > (md_real)motion->stale_distance2)
    yoke_atomic_max_int64(&alarms->stale_step, motion->step + 1);
}

// Keeps the lowest id of the first step at which any force was not finite.
YOKE_FUNCTION void report_bad_force(md_alarms *alarms, int64_t step, int64_t id) {
  if (yoke_atomic_min_int64(&alarms->bad_force_step, step) >= step)
    yoke_atomic_min_int64(&alarms->bad_force_atom, id);
}

YOKE_FLAT(step, (md_site_frame, frame), (md_motion, motion), (const md_pair_entry *, table),
          (const double *, half_kicks), (const int32_t *, neighbours),
          (const int32_t *, neighbour_count), (const md_site *, sites), (const md_site *, anchors),
          (const uint32_t *, groups), (const int64_t *, ids), (double *, positions),
          (double *, velocities), (double *, forces), (md_site *, next_sites),
          (md_alarms *, alarms)) {
  const int64_t i = yoke_item(0);
  const md_site site = sites[i];
  const md_vector sum = sum_forces(&frame, table, sites, &site, (int32_t)i,
                                   md_neighbours(&frame, neighbours, neighbour_count, (int32_t)i));
  if (!yoke_is_finite(sum.x + sum.y + sum.z)) report_bad_force(alarms, motion.step, ids[i]);

  const double force[3] = {sum.x, sum.y, sum.z};
  if (MD_ALL_MOVE || groups[i] & motion.groups)
    move(&motion, half_kicks[MD_TYPES > 1 ? site.tag : 0], force, positions + 3 * i,
         velocities + 3 * i);
  if (motion.drifts)
    publish(&frame, &motion, positions + 3 * i, site.tag, anchors + i, next_sites + i, alarms);
  else
    for (int axis = 0; axis < 3; axis++) forces[3 * i + axis] = force[axis];
}

// Begins a step from stored forces.
YOKE_FLAT(resume, (md_site_frame, frame), (md_motion, motion), (const double *, half_kicks),
          (const int32_t *, types), (const md_site *, anchors), (const uint32_t *, groups),
          (const double *, forces), (double *, positions), (double *, velocities),
          (md_site *, next_sites), (md_alarms *, alarms)) {
  const int64_t i = yoke_item(0);
  const int32_t type = types[i] - 1;
  if (MD_ALL_MOVE || groups[i] & motion.groups)
    move(&motion, half_kicks[type], forces + 3 * i, positions + 3 * i, velocities + 3 * i);
  publish(&frame, &motion, positions + 3 * i, type, anchors + i, next_sites + i, alarms);
}
