// For thermostats: finds the forces, and sums m v . v as it will be after the moves that follow.
// Making those moves again in the next kernel costs less than storing their result here.
#include "md/forces.h"
#include "md/totals.h"

#define chosen_stretch(stretches) ((stretches) ? (stretches)[yoke_team(0)] : yoke_team(0))

YOKE_TEAM(step_and_sum, (int64_t, stretch), (int64_t, count), (md_site_frame, frame),
          (md_motion, motion), (uint32_t, group), (const md_pair_entry *, table),
          (const double *, half_kicks), (const double *, masses), (const int32_t *, neighbours),
          (const int32_t *, neighbour_count), (const md_site *, sites), (const uint32_t *, groups),
          (const int64_t *, ids), (const double *, velocities), (const double *, forces),
          (md_carried *, carried), (md_alarms *, alarms), (const md_real *, charges),
          (const int32_t *, specials), (double, g_ewald), (const int32_t *, stretches),
          (double *, partials)) {
  const md_pair_data data = {table, charges, specials, g_ewald};
  double sum = 0;
  // In 32 bits, as registers that last through the pair loop are dear.
  const int32_t first = (int32_t)(chosen_stretch(stretches) * stretch);
  for (int32_t i = first + yoke_member(); i < yoke_min(first + (int32_t)stretch, (int32_t)count);
       i += yoke_team_size()) {
    const md_site site = sites[i];
    const md_ticks type = MD_TYPES > 1 ? site.tag : 0;
    md_particle atom = {{0}, {0}, {0}, 0, 0};
    double *f = atom.force;
    md_find_force(&frame, &motion, i, &site, &data, neighbours, neighbour_count, sites, ids, forces,
                  alarms, f);
    const md_carried own = {(md_real)f[0], (md_real)f[1], (md_real)f[2], type};
    carried[i] = own;
    f[0] = own.x, f[1] = own.y, f[2] = own.z;
    atom.half_kick = half_kicks[type];
    md_make_moves(&motion, i, groups, NULL, velocities, &atom);
    const double *v = atom.velocity;
    if (atom.groups & group) sum += masses[type] * (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
  }
  md_store_sums(&sum, 1, partials + chosen_stretch(stretches));
}
