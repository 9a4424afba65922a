#include "md-pair/decay.h"

enum { BORN_A, BORN_RATE, BORN_SIGMA, BORN_C, BORN_D }; // the rate is 1 / rho

YOKE_FUNCTION md_real born_repulsion(const md_real *c, md_real r) {
  return c[BORN_A] * md_pair_decay(c[BORN_RATE] * (r - c[BORN_SIGMA]));
}

YOKE_FUNCTION md_real born_force(md_pair_input pair) {
  const md_real *c = pair.coefficients;
  const md_real r = yoke_fast_sqrt(pair.r2), s2 = yoke_fast_reciprocal(pair.r2);
  return s2 * (c[BORN_RATE] * r * born_repulsion(c, r) +
               s2 * s2 * s2 * (8 * c[BORN_D] * s2 - 6 * c[BORN_C]));
}

YOKE_FUNCTION md_real born_energy(md_pair_input pair) {
  const md_real *c = pair.coefficients;
  const md_real r = yoke_fast_sqrt(pair.r2), s2 = yoke_fast_reciprocal(pair.r2);
  return born_repulsion(c, r) + s2 * s2 * s2 * (c[BORN_D] * s2 - c[BORN_C]);
}
