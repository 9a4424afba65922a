// Dihedrals and impropers.
#ifndef MD_BONDED_TORSIONS_H
#define MD_BONDED_TORSIONS_H

#include "md/bonded_input.h"

// K [1 + cos(n phi - delta)], from K, n, cos delta and sin delta
YOKE_FUNCTION void torsion_periodic(const md_shape *shape, const md_real *c, md_response *out) {
  md_real cosine = c[2], sine = -c[3];
  for (int turn = 0; turn < (int)c[1]; turn++) {
    const md_real turned = cosine * shape->cosine - sine * shape->sine;
    sine = sine * shape->cosine + cosine * shape->sine;
    cosine = turned;
  }
  out->energy = c[0] * (1 + cosine);
  out->by_angle = -c[0] * c[1] * sine;
}

// The same, and the weight of the 1-4 pair
YOKE_FUNCTION void dihedral_charmm(const md_shape *shape, const md_real *c, md_response *out) {
  torsion_periodic(shape, c, out);
  out->pair_weight = c[4];
}

// The factors of cos^0 phi to cos^4 phi
YOKE_FUNCTION void torsion_quartic(const md_shape *shape, const md_real *c, md_response *out) {
  const md_real x = shape->cosine;
  out->energy = c[0] + x * (c[1] + x * (c[2] + x * (c[3] + x * c[4])));
  out->by_angle = -shape->sine * (c[1] + x * (2 * c[2] + x * (3 * c[3] + x * 4 * c[4])));
}

// K, chi0. The angle has no sign, and as in LAMMPS the force fades where the atoms are in a plane.
YOKE_FUNCTION void improper_harmonic(const md_shape *shape, const md_real *c, md_response *out) {
  const md_real twist = yoke_abs(shape->angle) - c[1];
  out->energy = c[0] * twist * twist;
  out->by_angle = 2 * c[0] * twist * shape->sine / yoke_max(yoke_abs(shape->sine), MD_LEAST_SINE);
}

#endif
