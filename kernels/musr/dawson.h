// Dawson's integral, exp(-x^2) erfi(x) sqrt(pi)/2, as a function for formulas.
#ifndef MUSR_DAWSON_H
#define MUSR_DAWSON_H

#include <yoke/kernel.h>

// The power series of erfi (DLMF 7.6.4), which has terms of one sign, or else the asymptotic series
// (7.12.1), whose terms fall below the rounding error before they grow again.
YOKE_FUNCTION double musr_dawson_of(double x) {
  const double square = x * x;
  double term = 1, sum = 1;
  if (square < 42) {
    for (int k = 1; term > 1e-16 * sum; k++) {
      term *= square * (2 * k - 1) / (k * (2 * k + 1));
      sum += term;
    }
    return x * sum * yoke_exp(-square);
  }
  for (int k = 1; term > 1e-16; k++) {
    term *= (k - 0.5) / square;
    sum += term;
  }
  return sum / (2 * x);
}

YOKE_FUNCTION double musr_dawson(const double *arguments, const double *table, double *slopes) {
  (void)table;
  const double value = musr_dawson_of(arguments[0]);
  if (slopes) slopes[0] = 1 - 2 * arguments[0] * value;
  return value;
}

#endif
