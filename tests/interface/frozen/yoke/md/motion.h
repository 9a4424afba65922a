// What integrators, thermostats and barostats are made of. All functions here are collective.
// Only the sums may be asked for outside a run.
//
// md puts these moves off until somebody looks at the atoms, and then makes them in one kernel with
// the pair forces before them. Where that happens does not change a bit of the result.
// A matrix is upper-triangular, in the order xx, yy, zz, xy, xz, yz.
#ifndef YOKE_MD_MOTION_H
#define YOKE_MD_MOTION_H

#include <yoke/md/box.h>
#include <yoke/md/style.h>

// v += force / mass * timestep / 2
MD_API yoke_status md_kick(md_instance *self, uint32_t group);
// x += v * timestep
MD_API yoke_status md_drift(md_instance *self, uint32_t group);
// v = matrix v
MD_API yoke_status md_scale_velocities(md_instance *self, uint32_t group, const double matrix[6]);

// Gives the box the bounds and tilts of `box`. The atoms of `group`, which may be 0, keep their
// fractions of its edges.
MD_API yoke_status md_change_box(md_instance *self, const md_box *box, uint32_t group);
// For a fix that has moved atoms, or flipped the box, by any distance: the next forces get new
// lists.
MD_API void md_demand_rebuild(md_instance *self);

// The sum of m v . v, and the six sums of m v v, not yet converted to energy.
MD_API yoke_status md_sum_mvv(md_instance *self, uint32_t group, double *sum);
MD_API yoke_status md_sum_mvv_tensor(md_instance *self, uint32_t group, double sums[6]);

#endif
