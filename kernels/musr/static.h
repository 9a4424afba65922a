// The static Kubo-Toyabe functions in a longitudinal field, with musrfit's trapezoid rule.
//
// That has up to millions of steps. The table keeps the running sum only at every few of them, and
// a look-up redoes the rest. Its last entry is the number of steps.
#ifndef MUSR_STATIC_H
#define MUSR_STATIC_H

#include <yoke/team.h>

#include "musr/column.h"
#include "musr/fields.h"

#define MUSR_TABLE_SPAN 20.0 // microseconds

enum { MUSR_MAX_STEPS = 4000000, MUSR_SHORTEST_STRIDE = 4 };

typedef struct musr_steps {
  musr_dual size;
  int most;   // 0 beyond the limit
  int stride; // between the table's rows
} musr_steps;

YOKE_FUNCTION bool musr_is_zero_field(musr_fields f) {
  const double widest = f.shape == MUSR_GAUSS ? 79.5775 : 159.1549;
  return f.nu.value < 0.02 || f.width.value / f.nu.value > widest;
}

YOKE_FUNCTION musr_dual musr_step_size(musr_fields f) {
  const double width = f.width.value, omega = f.omega.value;
  if (width <= omega && f.nu.value > 50) return musr_over(musr_constant(1. / 20), f.nu);
  if (width > omega && width > 10) return musr_over(musr_constant(1. / 3000), f.width);
  return musr_constant(width > 10 * omega ? 0.00005 : 0.001);
}

YOKE_FUNCTION musr_steps musr_steps_of(musr_fields f) {
  // After this many decay times, every step is small enough to end the sum.
  const double lifetimes = f.shape == MUSR_GAUSS ? 9 : 40;
  const double span = lifetimes / yoke_max(f.width.value, lifetimes / MUSR_TABLE_SPAN);
  musr_steps steps = {musr_step_size(f), 0, MUSR_SHORTEST_STRIDE};
  const double most = yoke_ceil(span / steps.size.value - 1e-6);
  if (musr_are_finite(f) && most <= MUSR_MAX_STEPS) steps.most = (int)most;
  steps.stride = yoke_max(steps.stride, steps.most / (MUSR_COLUMN_LENGTH - 1) + 1);
  return steps;
}

// What the sum of the integrand at both ends of a step is multiplied by.
YOKE_FUNCTION musr_dual musr_step_factor(musr_fields f, musr_steps steps) {
  const musr_dual ratio = musr_over(f.width, f.omega), square = musr_square(ratio);
  const musr_dual half =
      f.shape == MUSR_GAUSS ? musr_times(square, ratio) : musr_line(-0.5, -0.5, square);
  return musr_times(half, musr_times(f.width, steps.size));
}

YOKE_FUNCTION musr_dual musr_integrand(musr_fields f, musr_steps steps, int node) {
  const musr_dual t = musr_scale(node, steps.size);
  const musr_waves waves = musr_waves_of(musr_times(f.omega, t));
  return musr_times(musr_envelope(f, t), f.shape == MUSR_GAUSS ? waves.sine : waves.j0);
}

// Stores the sum of the steps that lead up to a row. If one of them is so small that it ends the
// integral, returns its number, and else that of the last step that there can be.
YOKE_FUNCTION int musr_sum_stride(musr_fields f, musr_steps steps, int row, double *table) {
  const int always_taken = f.shape == MUSR_GAUSS ? 1 : 2, first = (row - 1) * steps.stride;
  const musr_dual factor = musr_step_factor(f, steps);
  musr_dual sum = musr_constant(0), left = musr_integrand(f, steps, first);
  int last = steps.most;
  for (int node = first + 1; node <= first + steps.stride; node++) {
    const musr_dual right = musr_integrand(f, steps, node), ends = musr_plus(left, right);
    if (node > always_taken && yoke_abs(factor.value * ends.value) <= 1e-10)
      last = yoke_min(last, node);
    sum = musr_plus(sum, ends);
    left = right;
  }
  musr_store(table, row, musr_times(factor, sum));
  return last;
}

YOKE_FUNCTION void musr_tabulate_static(musr_fields f, double *table) {
  if (musr_is_zero_field(f)) return;
  const musr_steps steps = musr_steps_of(f);
  int last = steps.most;
  for (int row = 1 + yoke_member(); (row - 1) * steps.stride < last; row += yoke_team_size()) {
    const int found = musr_sum_stride(f, steps, row, table);
    last = yoke_min(last, found);
  }
  last = (int)-yoke_team_max(-last);
  if (yoke_member() == 0) {
    musr_store(table, 0, musr_constant(0));
    table[MUSR_COLUMN_SIZE] = last;
  }
  musr_accumulate(table, last / steps.stride + 1);
}

// Linear within a step, and constant after the last.
YOKE_FUNCTION musr_dual musr_integral(musr_fields f, const double *table, musr_dual t) {
  const musr_steps steps = musr_steps_of(f);
  if (steps.most == 0) return musr_constant(NAN);
  const int last = (int)table[MUSR_COLUMN_SIZE];
  musr_dual place = musr_over(t, steps.size);
  if (!(place.value < last)) place = musr_constant(last);
  const int step = yoke_min((int)place.value, last - 1), row = step / steps.stride;
  musr_dual sum = musr_constant(0), left = musr_integrand(f, steps, row * steps.stride);
  for (int i = row * steps.stride; i <= step; i++) {
    const musr_dual right = musr_integrand(f, steps, i + 1), ends = musr_plus(left, right);
    sum = musr_plus(sum, i < step ? ends : musr_times(ends, musr_line(-step, 1, place)));
    left = right;
  }
  return musr_plus(musr_load(table, row), musr_times(musr_step_factor(f, steps), sum));
}

// j0 and j1 of an angle, which musrfit takes as 1 and 0 where it is small.
YOKE_FUNCTION void musr_cut_bessels(musr_dual angle, musr_dual *j0, musr_dual *j1) {
  const musr_waves waves = musr_waves_of(angle);
  const bool is_small = yoke_abs(angle.value) < 0.001;
  *j0 = is_small ? musr_constant(1) : waves.j0;
  *j1 = is_small ? musr_constant(0) : musr_times(angle, waves.j1_over_x);
}

// For a time that is not negative.
YOKE_FUNCTION musr_dual musr_static_at(musr_fields f, const double *table, musr_dual t) {
  const musr_dual envelope = musr_envelope(f, t);
  if (musr_is_zero_field(f)) {
    const musr_dual x = musr_times(f.width, t);
    const musr_dual dip = musr_line(1, -1, f.shape == MUSR_GAUSS ? musr_square(x) : x);
    return musr_line(1. / 3, 2. / 3, musr_times(dip, envelope));
  }
  const musr_dual ratio = musr_over(f.width, f.omega), angle = musr_times(f.omega, t);
  musr_dual loss; // over the ratio
  if (f.shape == MUSR_GAUSS) {
    loss = musr_times(ratio, musr_line(2, -2, musr_times(envelope, musr_waves_of(angle).cosine)));
  } else {
    musr_dual j0, j1;
    musr_cut_bessels(angle, &j0, &j1);
    loss = musr_minus(musr_times(envelope, musr_plus(j1, musr_times(ratio, j0))), ratio);
  }
  return musr_plus(musr_line(1, -1, musr_times(ratio, loss)), musr_integral(f, table, t));
}

#endif
