// The normal equations of one small fit. A symmetric matrix is its lower triangle, row by row.
#ifndef FIT_BATCH_ALGEBRA_H
#define FIT_BATCH_ALGEBRA_H

#include "fit/batch_points.h"

#define FIT_AT(row, column) ((row) * ((row) + 1) / 2 + (column))
enum { FIT_TRIANGLE = FIT_AT(FIT_FREE, 0) };

#define FIT_EPSILON ((fit_real)(FIT_DOUBLE ? 2.2e-16 : 1.2e-7))
// A smaller pivot, as a part of its diagonal element, is rounding.
#define FIT_LEAST_PIVOT ((fit_real)(FIT_DOUBLE ? 1e-14 : 1e-6))

// Factors normal + damping diag(scale) into L D L', and stores L with 1 / D as its diagonal.
// That is 0 for a parameter that is held or undetermined, which then drops out of all that follows.
YOKE_FUNCTION void fit_factor(const fit_real *normal, fit_real damping, const fit_real *scale,
                              const bool *held, fit_real *factor) {
  FIT_FOR(i, FIT_FREE) {
    FIT_FOR(j, i) {
      fit_real element = normal[FIT_AT(i, j)];
      FIT_FOR(k, j) element -= factor[FIT_AT(i, k)] * factor[FIT_AT(j, k)];
      factor[FIT_AT(i, j)] = element;
    }
    const fit_real diagonal = normal[FIT_AT(i, i)] + damping * scale[i];
    fit_real pivot = diagonal;
    FIT_FOR(j, i) {
      const fit_real multiplier = factor[FIT_AT(i, j)] * factor[FIT_AT(j, j)];
      pivot -= multiplier * factor[FIT_AT(i, j)];
      factor[FIT_AT(i, j)] = multiplier;
    }
    const bool counts = !held[i] & (pivot > FIT_LEAST_PIVOT * diagonal + FIT_TINY);
    factor[FIT_AT(i, i)] = counts ? yoke_fast_reciprocal(pivot) : 0;
  }
}

// Replaces v by inverse(L) v, and returns v' inverse(L D L') v.
YOKE_FUNCTION fit_real fit_solve_forward(const fit_real *factor, fit_real *v) {
  fit_real square = 0;
  FIT_FOR(i, FIT_FREE) {
    FIT_FOR(j, i) v[i] -= factor[FIT_AT(i, j)] * v[j];
    square += v[i] * factor[FIT_AT(i, i)] * v[i];
  }
  return square;
}

// Replaces v by inverse(D L') v.
YOKE_FUNCTION void fit_solve_back(const fit_real *factor, fit_real *v) {
  FIT_FOR(i, FIT_FREE) v[i] *= factor[FIT_AT(i, i)];
  FIT_FOR(back, FIT_FREE) {
    const int i = FIT_FREE - 1 - back;
    FIT_FOR(j, i) v[j] -= factor[FIT_AT(i, j)] * v[i];
  }
}

// A diagonal element of the inverse.
YOKE_FUNCTION fit_real fit_variance(const fit_real *factor, int parameter) {
  fit_real unit[FIT_FREE];
  FIT_FOR(i, FIT_FREE) unit[i] = (fit_real)(i == parameter);
  return fit_solve_forward(factor, unit);
}

#endif
