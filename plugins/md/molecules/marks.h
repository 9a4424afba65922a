// What follows for molecules and terms from a choice of atoms, given as a mark for each row.
// All functions are collective.
#ifndef MD_MOLECULES_MARKS_H
#define MD_MOLECULES_MARKS_H

#include "simulation.h"

// Marks all atoms that share a molecule with a marked one. The id 0 is no molecule.
yoke_status md_mark_whole_molecules(md_simulation *simulation, bool *marks);

// Gives `type` to the terms of one kind that have at least `least` marked atoms, and counts those
// of this rank. The type 0 drops them, and md_topology_renew must follow.
yoke_status md_retype_marked_terms(md_simulation *simulation, const bool *marks, int kind,
                                   int least, int64_t type, int64_t *changed);

#endif
