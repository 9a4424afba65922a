// Numbers that carry their derivatives by the arguments of a Kubo-Toyabe function.
#ifndef MUSR_DUAL_H
#define MUSR_DUAL_H

#include <yoke/kernel.h>

enum { MUSR_BY_FREQUENCY, MUSR_BY_WIDTH, MUSR_BY_HOPPING, MUSR_BY_TIME, MUSR_SLOPES };

typedef struct musr_dual {
  double value, slopes[MUSR_SLOPES];
} musr_dual;

YOKE_FUNCTION musr_dual musr_constant(double value) {
  const musr_dual x = {value, {0}};
  return x;
}

YOKE_FUNCTION musr_dual musr_variable(double value, int by) {
  musr_dual x = musr_constant(value);
  x.slopes[by] = 1;
  return x;
}

// f(x), from the value and the slope of f there.
YOKE_FUNCTION musr_dual musr_chain(musr_dual x, double value, double slope) {
  x.value = value;
  for (int i = 0; i < MUSR_SLOPES; i++) x.slopes[i] *= slope;
  return x;
}

// f(x, y), likewise.
YOKE_FUNCTION musr_dual musr_chain_two(musr_dual x, musr_dual y, double value, double by_x,
                                       double by_y) {
  x.value = value;
  for (int i = 0; i < MUSR_SLOPES; i++) x.slopes[i] = by_x * x.slopes[i] + by_y * y.slopes[i];
  return x;
}

// a + b x
YOKE_FUNCTION musr_dual musr_line(double a, double b, musr_dual x) {
  return musr_chain(x, a + b * x.value, b);
}

// a x + b y
YOKE_FUNCTION musr_dual musr_mix(double a, musr_dual x, double b, musr_dual y) {
  return musr_chain_two(x, y, a * x.value + b * y.value, a, b);
}

YOKE_FUNCTION musr_dual musr_scale(double a, musr_dual x) { return musr_chain(x, a * x.value, a); }
YOKE_FUNCTION musr_dual musr_plus(musr_dual x, musr_dual y) { return musr_mix(1, x, 1, y); }
YOKE_FUNCTION musr_dual musr_minus(musr_dual x, musr_dual y) { return musr_mix(1, x, -1, y); }

YOKE_FUNCTION musr_dual musr_times(musr_dual x, musr_dual y) {
  return musr_chain_two(x, y, x.value * y.value, y.value, x.value);
}

YOKE_FUNCTION musr_dual musr_over(musr_dual x, musr_dual y) {
  const double quotient = x.value / y.value;
  return musr_chain_two(x, y, quotient, 1 / y.value, -quotient / y.value);
}

YOKE_FUNCTION musr_dual musr_square(musr_dual x) {
  return musr_chain(x, x.value * x.value, 2 * x.value);
}

// The slope at zero is that from above, so that a fit can leave a bound there.
YOKE_FUNCTION musr_dual musr_abs(musr_dual x) { return musr_scale(x.value < 0 ? -1 : 1, x); }

YOKE_FUNCTION musr_dual musr_log(musr_dual x) {
  return musr_chain(x, yoke_log(x.value), 1 / x.value);
}

// exp(-x)
YOKE_FUNCTION musr_dual musr_decay(musr_dual x) {
  const double value = yoke_exp(-x.value);
  return musr_chain(x, value, -value);
}

// The functions of a precession angle x, with the spherical Bessel functions j0 and j1.
typedef struct musr_waves {
  musr_dual sine, cosine, j0, j1_over_x;
} musr_waves;

YOKE_FUNCTION musr_waves musr_waves_of(musr_dual angle) {
  const double x = angle.value, u = x * x;
  double sine, cosine, j0, ratio, ratio_slope;
  yoke_sincos(x, &sine, &cosine);
  if (u < 0.04) { // where the closed forms cancel
    ratio = 1. / 3 - u * (1. / 30 - u * (1. / 840 - u * (1. / 45360 - u * (1. / 3991680))));
    ratio_slope = -x * (1. / 15 - u * (1. / 210 - u * (1. / 7560 - u * (1. / 498960))));
    j0 = cosine + u * ratio;
  } else {
    const double inverse = 1 / x;
    j0 = sine * inverse;
    ratio = (j0 - cosine) * inverse * inverse;
    ratio_slope = (j0 - 3 * ratio) * inverse;
  }
  const musr_waves waves = {musr_chain(angle, sine, cosine), musr_chain(angle, cosine, -sine),
                            musr_chain(angle, j0, -x * ratio),
                            musr_chain(angle, ratio, ratio_slope)};
  return waves;
}

#endif
