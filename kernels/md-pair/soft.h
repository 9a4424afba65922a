#include "md/pair_input.h"

enum { SOFT_A, SOFT_WAVE_NUMBER }; // the latter is pi over the cutoff

// This style is for pushing overlapping atoms apart, so even distance zero must be harmless.
YOKE_FUNCTION md_real soft_force(md_pair_input pair) {
  const md_real *c = pair.coefficients, r = yoke_fast_sqrt(pair.r2);
  const md_real push = c[SOFT_A] * c[SOFT_WAVE_NUMBER] * yoke_sin(c[SOFT_WAVE_NUMBER] * r);
  return r > 0 ? push * yoke_fast_reciprocal(r) : 0;
}

YOKE_FUNCTION md_real soft_energy(md_pair_input pair) {
  const md_real *c = pair.coefficients;
  return c[SOFT_A] * (1 + yoke_cos(c[SOFT_WAVE_NUMBER] * yoke_fast_sqrt(pair.r2)));
}
