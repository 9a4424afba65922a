#include "md-pair/decay.h"

enum { MORSE_DEPTH, MORSE_ALPHA, MORSE_R0 };

YOKE_FUNCTION md_real morse_force(md_pair_input pair) {
  const md_real *c = pair.coefficients, r = yoke_fast_sqrt(pair.r2);
  const md_real decay = md_pair_decay(c[MORSE_ALPHA] * (r - c[MORSE_R0]));
  return 2 * c[MORSE_DEPTH] * c[MORSE_ALPHA] * decay * (decay - 1) * yoke_fast_reciprocal(r);
}

YOKE_FUNCTION md_real morse_energy(md_pair_input pair) {
  const md_real *c = pair.coefficients, r = yoke_fast_sqrt(pair.r2);
  const md_real decay = md_pair_decay(c[MORSE_ALPHA] * (r - c[MORSE_R0]));
  return c[MORSE_DEPTH] * decay * (decay - 2);
}
