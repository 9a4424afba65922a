// For thermostats: stores the forces, and sums m v . v as it will be after the moves that follow.
// Making those moves again in the next kernel costs less than storing their result here.
#include "md/forces.h"
#include "md/totals.h"

YOKE_TEAM(step_and_sum, (int64_t, stretch), (int64_t, count), (md_site_frame, frame),
          (md_motion, motion), (uint32_t, group), (const md_pair_entry *, table),
          (const double *, half_kicks), (const double *, masses), (const int32_t *, neighbours),
          (const int32_t *, neighbour_count), (const md_site *, sites), (const uint32_t *, groups),
          (const int64_t *, ids), (const double *, positions), (const double *, velocities),
          (double *, forces), (md_alarms *, alarms), (double *, partials)) {
  double sum = 0;
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    const md_site site = sites[i];
    const md_ticks type = MD_TYPES > 1 ? site.tag : 0;
    md_particle atom = {{0}, {0}, {0}, 0, 0};
    md_find_force(&frame, &motion, i, &site, table, neighbours, neighbour_count, sites, ids, forces,
                  alarms, atom.force);
    atom.half_kick = half_kicks[type];
    md_make_moves(&motion, i, groups, positions, velocities, &atom);
    const double *v = atom.velocity;
    if (atom.groups & group) sum += masses[type] * (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
  }
  md_store_sums(&sum, 1, partials + yoke_team(0));
}
