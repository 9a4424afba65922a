// fix indent.
#include "md/places.h"
#include "md/totals.h"

#include "md-fix/shared.h"

// From the nearest image of the indenter's centre, axis or plane to the atom.
YOKE_FUNCTION void offset_from(const indenter *tip, const double *box, const double position[3],
                               double offset[3]) {
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) offset[axis] = position[axis] - tip->centre[axis];
  YOKE_UNROLL
  for (int edge = 2; edge >= 0; edge--) {
    if (!tip->across[edge]) offset[edge] = 0;
    if (!tip->periodic[edge]) continue;
    const double turns = yoke_rint(offset[edge] / md_edge(box, edge)[edge]);
    YOKE_UNROLL
    for (int axis = 0; axis <= edge; axis++) offset[axis] -= turns * md_edge(box, edge)[axis];
  }
}

YOKE_TEAM(indent, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (indenter, tip), (const double *, box),
          (const double *, positions), (double *, forces), (double *, partials)) {
  double sums[FORCE_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    double d[3];
    offset_from(&tip, box, positions + 3 * i, d);
    const double r =
        tip.is_plane ? d[0] + d[1] + d[2] : yoke_sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
    const double depth = tip.outward * (tip.radius - r);
    if (!(depth > 0)) continue;
    const double push = tip.stiffness * depth * depth;
    sums[SUM_ENERGY] += push * depth / 3;
    if (r == 0) continue; // at the very centre no direction stands out
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      const double force = tip.outward * push * d[axis] / r;
      forces[3 * i + axis] += force;
      sums[axis] -= force;
    }
  }
  md_store_sums(sums, FORCE_SUMS, partials + yoke_team(0) * FORCE_SUMS);
}
