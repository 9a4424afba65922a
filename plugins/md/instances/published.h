// The results of fixes and computes as buffers, which other stages find as md/c_ID and md/f_ID.
//
// That name is the scalar, or else the vector or array, or else the per-atom values. An instance's
// other results are c_ID.table and c_ID.atoms, and the columns of its array are c_ID[1]...
// A buffer has no rows while its instance does not exist.
#ifndef MD_INSTANCES_PUBLISHED_H
#define MD_INSTANCES_PUBLISHED_H

#include "simulation.h"

typedef struct md_published {
  struct md_publication *items;
  int count;
} md_published;

// Before each run of a rehearsal, once the instances are prepared: makes the buffers that are new.
yoke_status md_published_foresee(md_simulation *simulation);
// Collective. Fills those that a stage is going to read after the step in hand.
yoke_status md_published_fill(md_simulation *simulation);
// Collective. Those that earlier runs have left for later stages.
yoke_status md_published_keep(md_simulation *simulation, yoke_checkpoint *checkpoint);
// The buffers are the stage's.
void md_published_free(md_published *published);

#endif
