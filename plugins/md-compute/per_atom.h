// What the computes with a row for each atom share.
#ifndef MD_COMPUTE_PER_ATOM_H
#define MD_COMPUTE_PER_ATOM_H

#include "compute.h"

// The state of each such compute starts with this.
typedef struct per_atom {
  yoke_program *program;
  yoke_buffer *rows;
} per_atom;

// A single column makes a per-atom vector.
yoke_status per_atom_create(md_instance *self, int columns, const char *unit);
// Collective. Gives the atoms, and the compute's rows for them, which are yet to be written.
yoke_status per_atom_begin(md_instance *self, const md_atom_buffers **atoms, yoke_buffer **rows);

#endif
