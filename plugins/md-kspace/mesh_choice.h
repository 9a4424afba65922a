// PPPM's error, and the mesh and the splitting that follow from it.
#ifndef MD_KSPACE_MESH_CHOICE_H
#define MD_KSPACE_MESH_CHOICE_H

#include "solver.h"

// The squared transform of the spline of this order at `turns` per mesh point, as a share of the
// sum over all its aliases. `sum` gets that sum.
double mesh_alias_share(int order, double turns, int alias, double *sum);
// The RMS error of a force among charges at random places.
double mesh_error(const solver *common, const int32_t mesh[3], double g_ewald);
// Fills `mesh`, and balances the solver's g_ewald for it, unless the script has given them.
yoke_status mesh_choose(md_instance *self, int32_t mesh[3]);

#endif
