// Moves atoms whose forces are in memory.
#include "md/motion.h"

YOKE_FLAT(move, (md_site_frame, frame), (md_motion, motion), (const double *, half_kicks),
          (const int32_t *, types), (const md_site *, anchors), (const uint32_t *, groups),
          (const double *, forces), (double *, positions), (double *, velocities),
          (md_site *, next_sites), (md_alarms *, alarms)) {
  const int64_t i = yoke_item(0);
  const int32_t type = types[i] - 1;
  md_particle atom = {{0}, {0}, {0}, half_kicks[type], 0};
  if (motion.reads_forces) md_copy3(forces + 3 * i, atom.force);
  md_make_moves(&motion, i, groups, positions, velocities, &atom);
  md_store_moves(&motion, i, &atom, positions, velocities);
  if (motion.publishes) md_publish(&frame, &motion, i, &atom, type, anchors, next_sites, alarms);
}
