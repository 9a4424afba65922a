// A copy of the atoms on the host, in one order over all ranks: rank 0 has the first, and so on.
// Files written from it do not depend on the number of ranks, and no rank holds all atoms.
#ifndef MD_OUTPUT_SNAPSHOT_H
#define MD_OUTPUT_SNAPSHOT_H

#include "simulation.h"

typedef struct md_atom_record {
  int64_t id, molecule;
  int64_t row; // of the snapshot's extras
  double position[3], velocity[3], force[3], charge;
  int32_t type, image[3];
  uint32_t groups;
  int32_t rank; // that owns the atom
} md_atom_record;

typedef struct md_snapshot {
  md_atom_record *atoms;
  int64_t count, total; // on this rank and on all
  double *extras;       // more numbers for each atom, which a caller may allocate before it sorts
  int width;            // of their rows
} md_snapshot;

// Collective. All atoms, by rising id. Free the snapshot also after a failure.
yoke_status md_snapshot_take(md_simulation *simulation, md_snapshot *snapshot);
void md_snapshot_free(md_snapshot *snapshot);

// The two halves of `take`, for callers that drop atoms in between or want another order.
// Local. The rank's own atoms as they lie; `total` is not set.
yoke_status md_snapshot_copy(md_simulation *simulation, md_snapshot *snapshot);
// Collective. Orders by keys[k], the key of atom k, then by id. NULL orders by id alone.
yoke_status md_snapshot_sort(md_simulation *simulation, md_snapshot *snapshot, const double *keys);

#endif
