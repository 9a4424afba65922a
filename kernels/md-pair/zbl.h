#include "md-pair/decay.h"
#include "md-pair/zbl_shared.h"

// screening(x) - slope_weight x screening'(x)
YOKE_FUNCTION md_real zbl_screening(md_real x, md_real slope_weight) {
  const double weights[] = {ZBL_WEIGHTS}, rates[] = {ZBL_RATES};
  md_real sum = 0;
  YOKE_UNROLL
  for (int k = 0; k < ZBL_TERMS; k++) {
    const md_real y = (md_real)rates[k] * x;
    sum += (md_real)weights[k] * md_pair_decay(y) * (1 + slope_weight * y);
  }
  return sum;
}

YOKE_FUNCTION md_real zbl_force(md_pair_input pair) {
  const md_real *c = pair.coefficients, r = yoke_fast_sqrt(pair.r2), s = yoke_fast_reciprocal(r);
  const md_real t = yoke_max(r - c[ZBL_INNER], (md_real)0);
  const md_real push = c[ZBL_CHARGES] * s * s * zbl_screening(c[ZBL_SCREENING] * r, 1);
  return s * (push - t * t * (c[ZBL_A] + c[ZBL_B] * t));
}

YOKE_FUNCTION md_real zbl_energy(md_pair_input pair) {
  const md_real *c = pair.coefficients, r = yoke_fast_sqrt(pair.r2), s = yoke_fast_reciprocal(r);
  const md_real t = yoke_max(r - c[ZBL_INNER], (md_real)0);
  return c[ZBL_CHARGES] * s * zbl_screening(c[ZBL_SCREENING] * r, 0) +
         t * t * t * (c[ZBL_A] / 3 + c[ZBL_B] / 4 * t) + c[ZBL_C];
}
