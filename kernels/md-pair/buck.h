#include "md-pair/decay.h"

enum { BUCK_A, BUCK_RATE, BUCK_C }; // the rate is 1 / rho

YOKE_FUNCTION md_real buck_force(md_pair_input pair) {
  const md_real *c = pair.coefficients;
  const md_real x = c[BUCK_RATE] * yoke_fast_sqrt(pair.r2), s2 = yoke_fast_reciprocal(pair.r2);
  return s2 * (c[BUCK_A] * x * md_pair_decay(x) - 6 * c[BUCK_C] * (s2 * s2 * s2));
}

YOKE_FUNCTION md_real buck_energy(md_pair_input pair) {
  const md_real *c = pair.coefficients;
  const md_real x = c[BUCK_RATE] * yoke_fast_sqrt(pair.r2), s2 = yoke_fast_reciprocal(pair.r2);
  return c[BUCK_A] * md_pair_decay(x) - c[BUCK_C] * (s2 * s2 * s2);
}
