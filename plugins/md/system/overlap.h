// Which atoms `delete_atoms overlap` deletes: those that LAMMPS does on one process.
#ifndef MD_SYSTEM_OVERLAP_H
#define MD_SYSTEM_OVERLAP_H

#include "simulation.h"

// Collective. Marks the rows of atoms in `group` that are nearer than `distance` to one in
// `others`. Of two atoms that are both in both groups, that with the lower id goes.
yoke_status md_overlap_mark(md_simulation *simulation, double distance, uint32_t group,
                            uint32_t others, bool *doomed);

#endif
