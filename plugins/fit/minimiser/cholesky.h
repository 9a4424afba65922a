// Symmetric matrices on the host, as U^T U with U in the upper triangle. Rows are `size` long.
//
// The loops add in a fixed order, so all processors give the same bits. A row whose pivot is too
// small is dropped: it is zero in U, and its unknown is zero in solutions and in the inverse.
#ifndef FIT_MINIMISER_CHOLESKY_H
#define FIT_MINIMISER_CHOLESKY_H

#include <stdint.h>

// In place. Neither reads nor writes below the diagonal.
void fit_cholesky_factor(double *matrix, int64_t size, double least_pivot);

// Replace `vector` by the solution of U^T x = vector, and of U x = vector.
void fit_cholesky_forward(const double *factor, int64_t size, double *vector);
void fit_cholesky_backward(const double *factor, int64_t size, double *vector);

// The whole inverse of U^T U, and of U.
void fit_cholesky_invert(const double *factor, int64_t size, double *inverse);
void fit_cholesky_invert_factor(const double *factor, int64_t size, double *inverse);

static inline double fit_dot(const double *a, const double *b, int64_t count) {
  double sum = 0;
  for (int64_t k = 0; k < count; k++) sum += a[k] * b[k];
  return sum;
}

#endif
