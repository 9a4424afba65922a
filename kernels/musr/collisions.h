// The dynamic Kubo-Toyabe functions as an accurate solution of the strong-collision equation,
//
//   G = p + hopping (p * G),   p(t) = g(t) exp(-hopping t),
//
// where g is the static function and * a convolution. With fast hopping, p is a spike whose area
// must be known to many digits. Applying d/dt + hopping and integrating again removes the spike:
//
//   G = 1 + K + hopping (K * G),   K' = k = g'(t) exp(-hopping t),   K(0) = 0.
//
// And g' is elementary at any field, zero included.
#ifndef MUSR_COLLISIONS_H
#define MUSR_COLLISIONS_H

#include "musr/column.h"
#include "musr/fields.h"

enum { MUSR_STENCIL = 6 }; // the nodes that a value is interpolated from

typedef struct musr_grid {
  double step;
  int count;
  bool reaches_tail; // where only one exponential is left
} musr_grid;

// The step follows the fields smoothly, and so does the error.
YOKE_FUNCTION musr_grid musr_grid_of(musr_fields f) {
  const double rate = f.width.value + f.hopping.value, omega = f.omega.value;
  const double density = yoke_sqrt(100 + 625 * rate * rate + 6.25 * omega * omega);
  const double to_tail = 32 / rate * density;
  const double room = yoke_min(40 * density, (double)(MUSR_COLUMN_LENGTH - 2));
  const bool reaches_tail = to_tail <= room;
  const musr_grid grid = {1 / density, (int)(reaches_tail ? to_tail : room) + 2, reaches_tail};
  return grid;
}

YOKE_FUNCTION musr_dual musr_kernel_slope(musr_fields f, double t) {
  const musr_waves waves = musr_waves_of(musr_scale(t, f.omega));
  const musr_dual x = musr_scale(t, f.width);
  const bool is_gauss = f.shape == MUSR_GAUSS;
  const musr_dual bend = is_gauss ? musr_square(x) : musr_line(1, 1, x);
  const musr_dual shape = musr_minus(waves.j0, musr_times(bend, waves.j1_over_x));
  const musr_dual size = musr_scale(-2, is_gauss ? musr_times(f.width, x) : f.width);
  const musr_dual decay =
      musr_times(musr_envelope(f, musr_constant(t)), musr_decay(musr_scale(t, f.hopping)));
  return musr_times(musr_times(size, shape), decay);
}

// What K gains in the step up to a node, by Gauss's rule of three points.
YOKE_FUNCTION musr_dual musr_kernel_gain(musr_fields f, double h, int node) {
  musr_dual sum = musr_constant(0);
  for (int side = -1; node > 0 && side <= 1; side++) {
    const double t = (node - 0.5 + side * yoke_sqrt(0.15)) * h;
    sum = musr_mix(1, sum, (side == 0 ? 8. / 18 : 5. / 18) * h, musr_kernel_slope(f, t));
  }
  return sum;
}

// The convolution is the trapezoid rule with its first Euler-Maclaurin correction, which makes it
// of fourth order: h^2/12 (k(0) G(t) + k(0) K(t) - k(t)).
YOKE_FUNCTION void musr_tabulate_collisions(musr_fields f, double *table) {
  if (!musr_are_finite(f)) return;
  const musr_grid grid = musr_grid_of(f);
  const double h = grid.step;
  double *weights = table + MUSR_STATIC_TABLE_SIZE;
  MUSR_SHARE_OUT (i, 0, grid.count) musr_store(weights, i, musr_kernel_gain(f, h, i));
  musr_accumulate(weights, grid.count);

  const musr_dual hops = musr_scale(h, f.hopping), correction = musr_scale(h / 12, hops);
  const musr_dual at_start = musr_times(correction, musr_kernel_slope(f, 0));
  const musr_dual divisor = musr_line(1, -1, at_start);
  const musr_dual gain = musr_line(1, 1, musr_mix(0.5, hops, 1, at_start));
  MUSR_SHARE_OUT (i, 0, grid.count) {
    const musr_dual kernel = musr_load(weights, i);
    const musr_dual known =
        musr_minus(musr_times(gain, kernel), musr_times(correction, musr_kernel_slope(f, i * h)));
    musr_store(table, i, musr_over(musr_line(1, 1, known), divisor));
    musr_store(weights, i, musr_over(musr_times(hops, kernel), divisor));
  }
  musr_solve_volterra(table, weights, grid.count);
}

// Newton's forward differences, on the nodes around a place.
YOKE_FUNCTION musr_dual musr_interpolate(const double *column, int count, musr_dual place) {
  const int centred = (int)place.value + 1 - MUSR_STENCIL / 2;
  const int first = yoke_min(yoke_max(centred, 0), count - MUSR_STENCIL);
  musr_dual rows[MUSR_STENCIL];
  YOKE_UNROLL
  for (int i = 0; i < MUSR_STENCIL; i++) rows[i] = musr_load(column, first + i);
  musr_dual sum = rows[0], binomial = musr_constant(1);
  YOKE_UNROLL
  for (int order = 1; order < MUSR_STENCIL; order++) {
    YOKE_UNROLL
    for (int i = 0; i < MUSR_STENCIL - order; i++) rows[i] = musr_minus(rows[i + 1], rows[i]);
    binomial = musr_times(binomial, musr_scale(1. / order, musr_line(1 - order - first, 1, place)));
    sum = musr_plus(sum, musr_times(binomial, rows[0]));
  }
  return sum;
}

// For finite fields, and a time that is not negative.
YOKE_FUNCTION musr_dual musr_collisions_at(musr_fields f, const double *table, musr_dual t) {
  const musr_grid grid = musr_grid_of(f);
  const musr_dual place = musr_scale(1 / grid.step, t);
  const int last = grid.count - 1, baseline = last / 8;
  if (place.value <= last) return musr_interpolate(table, grid.count, place);
  if (!grid.reaches_tail) return musr_constant(NAN);
  const musr_dual end = musr_load(table, last);
  const musr_dual fall = musr_log(musr_over(musr_load(table, last - baseline), end));
  const musr_dual baselines = musr_scale(1. / baseline, musr_line(-last, 1, place));
  return musr_times(end, musr_decay(musr_times(fall, baselines)));
}

#endif
