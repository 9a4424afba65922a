// pair_style lj/cut
#include "md/site.h"

// 48 epsilon sigma^12, 24 epsilon sigma^6, and the energy at the cutoff if it is to be shifted.
enum { LJ_REPULSION, LJ_ATTRACTION, LJ_OFFSET };

YOKE_FUNCTION md_real md_pair_force(md_real r2, const md_real *coefficients) {
  const md_real s2 = yoke_fast_reciprocal(r2), s6 = s2 * s2 * s2;
  return s6 * s2 * (coefficients[LJ_REPULSION] * s6 - coefficients[LJ_ATTRACTION]);
}

YOKE_FUNCTION md_real md_pair_energy(md_real r2, const md_real *coefficients) {
  const md_real s2 = yoke_fast_reciprocal(r2), s6 = s2 * s2 * s2;
  const md_real twelfth = (md_real)(1.0 / 12);
  return twelfth * s6 * (coefficients[LJ_REPULSION] * s6 - 2 * coefficients[LJ_ATTRACTION]) -
         coefficients[LJ_OFFSET];
}
