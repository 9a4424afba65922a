// What a pair style's kernel source sees. It defines
//
//   YOKE_FUNCTION md_real NAME_force(md_pair_input pair)     -dE/dr, over r
//   YOKE_FUNCTION md_real NAME_energy(md_pair_input pair)
//
// Both are also called beyond the cutoff, at distance zero, and with coefficients that are all
// zero. Those results are thrown away, so they may be NaN, but an index into the table must stay in
// it. The Coulomb part of a style has the same two functions, for unit charges.
#ifndef MD_PAIR_INPUT_H
#define MD_PAIR_INPUT_H

#include "md/site.h"

// It may grow at its end.
typedef struct md_pair_input {
  md_real r2;
  const md_real *coefficients; // of the pair of types; constant indices keep them in registers
  const md_real *table;        // the style's, aligned to 16 bytes
  md_real g_ewald;             // of the kspace_style
} md_pair_input;

// 1 / r, and its force. In mixed precision the latter shares its reciprocal with most styles.
YOKE_FUNCTION md_real md_bare_energy(md_real r2) { return yoke_fast_rsqrt(r2); }

YOKE_FUNCTION md_real md_bare_force(md_real r2) {
  const md_real s = md_bare_energy(r2);
  return s * (MD_DOUBLE ? s * s : yoke_fast_reciprocal(r2));
}

#endif
