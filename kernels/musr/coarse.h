// The dynamic Kubo-Toyabe functions as musrfit has them: the strong-collision equation on a coarse
// grid, or an approximation where the hopping is fast or the applied field strong.
#ifndef MUSR_COARSE_H
#define MUSR_COARSE_H

#include "musr/static.h"

YOKE_FUNCTION bool musr_is_undamped(musr_fields f) {
  if (f.shape == MUSR_GAUSS) return f.width.value < 1e-6;
  return f.nu.value == 0 && f.width.value == 0 && f.hopping.value == 0;
}

YOKE_FUNCTION bool musr_is_approximated(musr_fields f) {
  const double width = f.width.value, hopping = f.hopping.value;
  if (f.shape == MUSR_GAUSS) return hopping / width > 5;
  return hopping > 5 * width || f.omega.value >= 30 * width;
}

// Keren's extension of Abragam's function.
YOKE_FUNCTION musr_dual musr_approximate_gauss(musr_fields f, musr_dual t) {
  const musr_dual field = musr_square(f.omega), hopping = musr_square(f.hopping);
  const musr_dual both = musr_plus(field, hopping), hops = musr_times(f.hopping, t);
  const musr_dual stayed = musr_decay(hops);
  const musr_waves waves = musr_waves_of(musr_times(f.omega, t));
  const musr_dual even =
      musr_times(musr_minus(field, hopping), musr_line(1, -1, musr_times(stayed, waves.cosine)));
  const musr_dual odd = musr_times(musr_times(f.hopping, f.omega), musr_times(stayed, waves.sine));
  const musr_dual sum = musr_plus(musr_times(both, hops), musr_mix(1, even, -2, odd));
  return musr_decay(musr_times(musr_scale(2, musr_square(musr_over(f.width, both))), sum));
}

// The sum of c[k] omega^(degree - k) hopping^k.
YOKE_FUNCTION musr_dual musr_homogeneous(musr_fields f, const double *c, int degree) {
  musr_dual sum = musr_constant(c[0]), power = musr_constant(1);
  YOKE_UNROLL
  for (int k = 1; k <= degree; k++) {
    power = musr_times(power, f.hopping);
    sum = musr_mix(1, musr_times(sum, f.omega), c[k], power);
  }
  return sum;
}

YOKE_FUNCTION musr_dual musr_approximate_lorentz(musr_fields f, musr_dual t) {
  const double below[] = {1, 2.44056, 2.92063, 1.69581, 0.667277};
  const double first[] = {1.15331, 1.64826, -0.71763, 0};
  const double second[] = {3, 0.386683, -5.01876, 2.41854};
  const musr_dual q = musr_homogeneous(f, below, 4);
  const musr_dual b1 = musr_over(musr_homogeneous(f, first, 3), q);
  const musr_dual b2 = musr_over(musr_homogeneous(f, second, 3), q);
  const musr_dual hops = musr_times(f.hopping, t), angle = musr_times(f.omega, t);
  const musr_dual stayed = musr_decay(hops);
  musr_dual j0, j1;
  musr_cut_bessels(angle, &j0, &j1);
  const musr_dual with_b1 = musr_line(1, -1, musr_plus(musr_times(j0, stayed), hops));
  const musr_dual with_b2 = musr_mix(1, musr_times(j1, stayed), -1. / 3, angle);
  const musr_dual sum = musr_plus(t, musr_plus(musr_times(b1, with_b1), musr_times(b2, with_b2)));
  return musr_decay(musr_times(musr_scale(4. / 3, f.width), sum));
}

// The table holds the first of these nodes, which do not depend on the later ones.
YOKE_FUNCTION int musr_coarse_nodes(musr_fields f) {
  const double width = f.width.value, minimum_at = (f.shape == MUSR_GAUSS ? yoke_sqrt(3.) : 2);
  double count = 320 * f.nu.value;
  if (width > 0.1) count = yoke_max(count, 500 / (minimum_at / width));
  return (int)yoke_min(yoke_max(count, 300.), 1e6);
}

YOKE_FUNCTION void musr_tabulate_coarse(musr_fields f, double *table) {
  if (!musr_are_finite(f) || musr_is_undamped(f) || musr_is_approximated(f)) return;
  const int nodes = musr_coarse_nodes(f), count = yoke_min(nodes, (int)MUSR_COLUMN_LENGTH);
  const double h = MUSR_TABLE_SPAN / nodes;
  double *weights = table + MUSR_STATIC_TABLE_SIZE;
  musr_tabulate_static(f, table);
  MUSR_SHARE_OUT (i, 0, count) {
    const musr_dual stayed = musr_decay(musr_scale(i * h, f.hopping));
    musr_store(weights, i, musr_times(stayed, musr_static_at(f, table, musr_constant(i * h))));
  }
  yoke_barrier(); // the solution takes the place of the static table
  const musr_dual hops = musr_scale(h, f.hopping), divisor = musr_line(1, -0.5, hops);
  MUSR_SHARE_OUT (i, 0, count) {
    const musr_dual p = musr_over(musr_load(weights, i), divisor);
    musr_store(table, i, i == 0 ? musr_constant(1) : musr_times(p, musr_line(1, 0.5, hops)));
    musr_store(weights, i, musr_times(p, hops));
  }
  musr_solve_volterra(table, weights, count);
}

// For finite fields that damp, and a time that is not negative.
YOKE_FUNCTION musr_dual musr_coarse_at(musr_fields f, const double *table, musr_dual t) {
  if (musr_is_approximated(f))
    return f.shape == MUSR_GAUSS ? musr_approximate_gauss(f, t) : musr_approximate_lorentz(f, t);
  const int nodes = musr_coarse_nodes(f);
  musr_dual place = musr_scale(nodes / MUSR_TABLE_SPAN, t);
  if (place.value > nodes - 1) place = musr_constant(nodes - 1);
  if (!(place.value < MUSR_COLUMN_LENGTH - 1)) return musr_constant(NAN);
  const int row = yoke_min((int)place.value, nodes - 2);
  const musr_dual left = musr_load(table, row), rise = musr_minus(musr_load(table, row + 1), left);
  return musr_plus(left, musr_times(musr_line(-row, 1, place), rise));
}

#endif
