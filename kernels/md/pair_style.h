// The pair style of a run that has none. The engine puts the run's own style in this file's place.
//
// A style is these two functions of the squared distance and a pair's coefficients. They are also
// called beyond the cutoff and at distance zero; those results are thrown away.
#include "md/site.h"

// The force along the separation, over the distance.
YOKE_FUNCTION md_real md_pair_force(md_real r2, const md_real *coefficients) {
  (void)r2, (void)coefficients;
  return 0;
}

YOKE_FUNCTION md_real md_pair_energy(md_real r2, const md_real *coefficients) {
  (void)r2, (void)coefficients;
  return 0;
}
