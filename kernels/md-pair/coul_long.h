// The real-space part of an Ewald sum: erfc(g r) / r.
#include "md/pair_input.h"

#if MD_DOUBLE

// Abramowitz and Stegun 7.1.26, with the digits that LAMMPS has: erfc(x) over exp(-x^2).
YOKE_FUNCTION double coul_long_scaled_erfc(double x) {
  const double t = 1 / (1 + 0.3275911 * x);
  return t * (0.254829592 +
              t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
}

YOKE_FUNCTION double coul_long_force(md_pair_input pair) {
  const double s = md_bare_energy(pair.r2), x = pair.g_ewald * pair.r2 * s;
  return s * s * s * yoke_exp(-x * x) * (coul_long_scaled_erfc(x) + 1.12837917 * x);
}

YOKE_FUNCTION double coul_long_energy(md_pair_input pair) {
  const double s = md_bare_energy(pair.r2), x = pair.g_ewald * pair.r2 * s;
  return s * yoke_exp(-x * x) * coul_long_scaled_erfc(x);
}

#else

// What the solver supplies, erf(g r) / r, is smooth in u = (g r)^2. Each ratio below is a minimax
// fit of it or its force up to u = 16, weighted to err by under 4e-7 of the bare interaction.
// Beyond that the true remainder is smaller still, and the fits exceed the bare values, so zero is
// taken.

YOKE_FUNCTION float coul_long_force(md_pair_input pair) {
  const float g = pair.g_ewald, u = g * g * pair.r2;
  const float higher =
      0.0191270616f +
      u * (-9.33291449e-4f + u * (4.98444278e-5f + u * (-1.35907271e-6f + u * 1.58687712e-8f)));
  const float above = 0.752250373f + u * (-0.0661682487f + u * higher);
  const float below =
      1 + u * (0.511984169f + u * (0.118510902f + u * (0.015450418f + u * 1.23884797e-3f)));
  return yoke_max(md_bare_force(pair.r2) - g * g * g * (above * yoke_fast_reciprocal(below)), 0.0f);
}

YOKE_FUNCTION float coul_long_energy(md_pair_input pair) {
  const float g = pair.g_ewald, u = g * g * pair.r2;
  const float above =
      1.12837911f +
      u * (0.194748566f +
           u * (0.0532646552f + u * (3.93629214e-3f + u * (2.85972405e-4f + u * 1.98016119e-6f))));
  const float below =
      1 + u * (0.505923629f +
               u * (0.115851015f + u * (0.0153126651f + u * (1.19883905e-3f + u * 3.7425576e-5f))));
  return yoke_max(md_bare_energy(pair.r2) - g * (above * yoke_fast_reciprocal(below)), 0.0f);
}

#endif
