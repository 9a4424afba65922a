// What the solvers' host code and kernels both use.
#ifndef MD_KSPACE_SHARED_H
#define MD_KSPACE_SHARED_H

#include "md/shared.h"

#ifdef YOKE_FUNCTION
#define KSPACE_FUNCTION YOKE_FUNCTION
#else
#define KSPACE_FUNCTION static inline
#endif

#define KSPACE_PI 3.14159265358979323846

enum { KSPACE_ENERGY = 6, KSPACE_COLUMNS }; // after the virial

// The periodic cell, with the empty space of a slab, and the interaction in it.
typedef struct kspace_cell {
  md_map to_fractions;
  double volume, height;
  double g_ewald, coulomb;
} kspace_cell;

// The wave vector that makes these turns along the three edges.
KSPACE_FUNCTION void kspace_wave(const kspace_cell *cell, double a, double b, double c,
                                 double k[3]) {
  const double *m = cell->to_fractions.matrix;
  k[0] = 2 * KSPACE_PI * (m[MD_XX] * a);
  k[1] = 2 * KSPACE_PI * (m[MD_XY] * a + m[MD_YY] * b);
  k[2] = 2 * KSPACE_PI * (m[MD_XZ] * a + m[MD_YZ] * b + m[MD_ZZ] * c);
}

KSPACE_FUNCTION double kspace_dot(const double a[3], const double b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// What a wave with an energy of 1 adds to each column.
KSPACE_FUNCTION void kspace_columns(const kspace_cell *cell, const double k[3],
                                    double columns[KSPACE_COLUMNS]) {
  const double slope = -2 / kspace_dot(k, k) - 0.5 / (cell->g_ewald * cell->g_ewald);
  for (int axis = 0; axis < 3; axis++) columns[axis] = 1 + slope * k[axis] * k[axis];
  columns[MD_XY] = slope * k[0] * k[1];
  columns[MD_XZ] = slope * k[0] * k[2];
  columns[MD_YZ] = slope * k[1] * k[2];
  columns[KSPACE_ENERGY] = 1;
}

// Sums over all atoms, of q, q^2, q z and q z^2.
enum { KSPACE_CHARGE, KSPACE_SQUARES, KSPACE_DIPOLE, KSPACE_SECOND_MOMENT, KSPACE_MOMENTS };

// Ewald's waves come in runs along the first edge, which need one sine and cosine between them.
enum { EWALD_RUN = 8 };

typedef struct ewald_run {
  double turns[3];           // of its first wave
  double weights[EWALD_RUN]; // energy / |structure factor|^2, with the opposite wave; or 0
} ewald_run;

enum { EWALD_ATOM_WORDS = 6 };

#endif
