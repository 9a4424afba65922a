// Moves atoms whose forces are in memory.
#include "md/motion.h"

YOKE_FLAT(move, (md_site_frame, frame), (md_motion, motion), (const double *, half_kicks),
          (const int32_t *, types), (const md_site *, anchors), (const uint32_t *, groups),
          (const md_carried *, carried), (double *, forces), (double *, positions),
          (double *, velocities), (md_site *, next_sites), (md_alarms *, alarms)) {
  const int64_t i = yoke_item(0);
  md_particle atom = {{0}, {0}, {0}, 0, 0};
  md_ticks type;
  if (carried) {
    const md_carried own = carried[i];
    atom.force[0] = own.x, atom.force[1] = own.y, atom.force[2] = own.z;
    type = own.type;
    if (motion.writes_forces) md_copy3(atom.force, forces + 3 * i);
  } else {
    type = types[i] - 1;
    if (motion.reads_forces) md_copy3(forces + 3 * i, atom.force);
  }
  atom.half_kick = half_kicks[type];
  md_make_moves(&motion, i, groups, positions, velocities, &atom);
  md_store_moves(&motion, i, &atom, positions, velocities);
  if (motion.publishes) md_publish(&frame, &motion, i, &atom, type, anchors, next_sites, alarms);
}
