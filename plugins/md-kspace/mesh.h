// Between a rank's atoms and its brick of the mesh.
#ifndef MD_KSPACE_MESH_H
#define MD_KSPACE_MESH_H

#include "transform.h"

typedef struct mesh_atoms {
  yoke_program *program; // md-kspace/particles.c
  mesh_brick brick;
  int64_t tiles;
  yoke_buffer *partial_extents, *extent;
  yoke_buffer *entries, *counts, *starts, *members;
  yoke_buffer *sums; // of the charges on the brick, in fixed point; zero between steps
  yoke_buffer *fields;
} mesh_atoms;

// Both may be called in a rehearsal.
yoke_status mesh_create(md_instance *self, mesh_atoms *own);
yoke_status mesh_build(md_instance *self, mesh_atoms *own);

// Finds the brick that the atoms need, and bins them. It works in the main stream.
yoke_status mesh_bin(md_instance *self, mesh_atoms *own, const transform *fourier,
                     const md_atom_buffers *atoms);
// Collective. Leaves the charges' spectrum in `fourier`.
yoke_status mesh_spread(const solver *common, mesh_atoms *own, transform *fourier);
// Collective. Adds the fields whose spectra `fourier` has, times the charges, to the atoms'
// YOKE_DOUBLE rows from `column` on. Only that addition is in the main stream.
yoke_status mesh_add_fields(mesh_atoms *own, transform *fourier, const md_atom_buffers *atoms,
                            yoke_buffer *rows, int column);

#endif
