#ifndef MD_PAIR_LJ_CUT_H
#define MD_PAIR_LJ_CUT_H

#include "md/pair_input.h"

enum { LJ_REPULSION, LJ_ATTRACTION }; // 48 epsilon sigma^12 and 24 epsilon sigma^6

YOKE_FUNCTION md_real lj_cut_force(md_pair_input pair) {
  const md_real *c = pair.coefficients;
  const md_real s2 = yoke_fast_reciprocal(pair.r2), s6 = s2 * s2 * s2;
  return s6 * s2 * (c[LJ_REPULSION] * s6 - c[LJ_ATTRACTION]);
}

YOKE_FUNCTION md_real lj_cut_energy(md_pair_input pair) {
  const md_real *c = pair.coefficients;
  const md_real s2 = yoke_fast_reciprocal(pair.r2), s6 = s2 * s2 * s2;
  return (md_real)(1.0 / 12) * s6 * (c[LJ_REPULSION] * s6 - 2 * c[LJ_ATTRACTION]);
}

#endif
