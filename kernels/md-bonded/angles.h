#ifndef MD_BONDED_ANGLES_H
#define MD_BONDED_ANGLES_H

#include "md/bonded_input.h"

// K, theta0
YOKE_FUNCTION void angle_harmonic(const md_shape *shape, const md_real *c, md_response *out) {
  const md_real bend = shape->angle - c[1];
  out->energy = c[0] * bend * bend;
  out->by_cosine = -2 * c[0] * bend / yoke_max(shape->sine, MD_LEAST_SINE);
}

// K, theta0, and K and r0 of the Urey-Bradley spring between the end atoms
YOKE_FUNCTION void angle_charmm(const md_shape *shape, const md_real *c, md_response *out) {
  angle_harmonic(shape, c, out);
  const md_real stretch = shape->length - c[3];
  out->energy += c[2] * stretch * stretch;
  out->by_length = shape->length > 0 ? 2 * c[2] * stretch / shape->length : 0;
}

// K
YOKE_FUNCTION void angle_cosine(const md_shape *shape, const md_real *c, md_response *out) {
  out->energy = c[0] * (1 + shape->cosine);
  out->by_cosine = c[0];
}

// K, cos theta0
YOKE_FUNCTION void angle_cosine_squared(const md_shape *shape, const md_real *c, md_response *out) {
  const md_real excess = shape->cosine - c[1];
  out->energy = c[0] * excess * excess;
  out->by_cosine = 2 * c[0] * excess;
}

#endif
