#ifndef MD_BONDED_BONDS_H
#define MD_BONDED_BONDS_H

#include "md/bonded_input.h"

// K, r0
YOKE_FUNCTION void bond_harmonic(const md_shape *shape, const md_real *c, md_response *out) {
  const md_real stretch = shape->length - c[1];
  out->energy = c[0] * stretch * stretch;
  out->by_length = shape->length > 0 ? 2 * c[0] * stretch / shape->length : 0;
}

// D, alpha, r0
YOKE_FUNCTION void bond_morse(const md_shape *shape, const md_real *c, md_response *out) {
  const md_real rise = -yoke_expm1(c[1] * (c[2] - shape->length));
  out->energy = c[0] * rise * rise;
  out->by_length = shape->length > 0 ? 2 * c[0] * c[1] * rise * (1 - rise) / shape->length : 0;
}

// K, R0^2, epsilon, sigma^2. As in LAMMPS, the spring stiffens no further once it has only a tenth
// of its slack left, and it is broken at twice its full length.
YOKE_FUNCTION void bond_fene(const md_shape *shape, const md_real *c, md_response *out) {
  const md_real least_slack = (md_real)0.1, cube_root_of_2 = (md_real)1.2599210498948732;
  md_real slack = 1 - shape->length2 / c[1];
  if (slack < least_slack) {
    out->strain = slack <= -3 ? MD_BROKEN : MD_STRAINED;
    slack = least_slack;
  }
  out->energy = -c[0] * c[1] * yoke_log(slack) / 2;
  out->by_length = c[0] / slack;
  if (shape->length2 >= cube_root_of_2 * c[3]) return;
  const md_real s2 = c[3] / shape->length2, s6 = s2 * s2 * s2;
  out->energy += c[2] * (4 * s6 * (s6 - 1) + 1);
  out->by_length -= 24 * c[2] * s6 * (2 * s6 - 1) / shape->length2;
}

#endif
