// The lattice: where create_atoms puts atoms, and the unit of length of other commands.
#ifndef MD_SYSTEM_LATTICE_H
#define MD_SYSTEM_LATTICE_H

#include "system/vector.h"

enum { MD_MAX_BASIS = 4096 };

typedef struct md_lattice {
  int basis_count; // 0 for the style `none`
  double basis[MD_MAX_BASIS][3];
  // A point of the lattice lies at rotation (scale (cell point)) + offset.
  md_matrix cell, rotation;
  double scale, offset[3];
  double spacings[3];
} md_lattice;

// `point` counts unit cells. The order of operations is LAMMPS', as in system/frame.h.
static inline void md_lattice_position(const md_lattice *lattice, const double point[3],
                                       double position[3]) {
  double unrotated[3];
  md_apply(&lattice->cell, point, unrotated);
  for (int axis = 0; axis < 3; axis++) unrotated[axis] *= lattice->scale;
  md_apply(&lattice->rotation, unrotated, position);
  for (int axis = 0; axis < 3; axis++) position[axis] += lattice->offset[axis];
}

#endif
