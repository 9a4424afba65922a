// One kernel finds an atom's force and makes the moves that follow it, typically the end of one
// step and the start of the next. Forces then reach memory only when somebody wants to see them.
#include "md/forces.h"

YOKE_FLAT(step, (md_site_frame, frame), (md_motion, motion), (const md_pair_entry *, table),
          (const double *, half_kicks), (const int32_t *, neighbours),
          (const int32_t *, neighbour_count), (const md_site *, sites), (const md_site *, anchors),
          (const uint32_t *, groups), (const int64_t *, ids), (double *, positions),
          (double *, velocities), (double *, forces), (md_site *, next_sites),
          (md_alarms *, alarms), (const md_real *, charges), (const int32_t *, specials),
          (double, g_ewald), (const int32_t *, waves)) {
  const md_pair_data data = {table, charges, specials, g_ewald};
  const int32_t item = (int32_t)yoke_item(0);
  const int64_t i = waves ? waves[item / MD_WAVE] * MD_WAVE + item % MD_WAVE : item;
  const md_site site = sites[i];
  if (md_follows_stale_step(&motion, alarms)) return;
  md_particle atom = {{0}, {0}, {0}, 0, 0};
  md_find_force(&frame, &motion, i, &site, &data, neighbours, neighbour_count, sites, ids, forces,
                alarms, atom.force);
  if (motion.writes_forces) md_copy3(atom.force, forces + 3 * i);
  atom.half_kick = half_kicks[MD_TYPES > 1 ? site.tag : 0];
  md_make_moves(&motion, i, groups, positions, velocities, &atom);
  md_store_moves(&motion, i, &atom, positions, velocities);
  if (motion.publishes)
    md_publish(&frame, &motion, i, &atom, site.tag, anchors, next_sites, alarms);
}
