#include "minimiser/cholesky.h"

#include <math.h>
#include <string.h>

// The matrices of global fits are mostly zeros, which cost nothing here.
static void subtract_multiple(double *restrict to, double multiple, const double *restrict from,
                              int64_t first, int64_t end) {
  if (multiple == 0) return;
  for (int64_t k = first; k < end; k++) to[k] -= multiple * from[k];
}

void fit_cholesky_factor(double *matrix, int64_t size, double least_pivot) {
  for (int64_t i = 0; i < size; i++) {
    double *row = matrix + i * size;
    for (int64_t k = 0; k < i; k++)
      subtract_multiple(row, matrix[k * size + i], matrix + k * size, i, size);
    if (row[i] > least_pivot) {
      const double scale = 1 / sqrt(row[i]);
      for (int64_t j = i; j < size; j++) row[j] *= scale;
    } else {
      memset(row + i, 0, (size - i) * sizeof *row);
    }
  }
}

void fit_cholesky_forward(const double *factor, int64_t size, double *vector) {
  for (int64_t i = 0; i < size; i++) {
    const double *row = factor + i * size;
    vector[i] = row[i] > 0 ? vector[i] / row[i] : 0;
    subtract_multiple(vector, vector[i], row, i + 1, size);
  }
}

void fit_cholesky_backward(const double *factor, int64_t size, double *vector) {
  for (int64_t i = size - 1; i >= 0; i--) {
    const double *row = factor + i * size;
    const double known = fit_dot(row + i + 1, vector + i + 1, size - i - 1);
    vector[i] = row[i] > 0 ? (vector[i] - known) / row[i] : 0;
  }
}

// Row i of either inverse, right of the diagonal, follows from the rows below it.
// Returns 1 / U[i][i].
static double substitute_row(const double *factor, int64_t size, int64_t i, double *inverse) {
  const double *row = factor + i * size;
  const double reciprocal = row[i] > 0 ? 1 / row[i] : 0;
  memset(inverse + i * size, 0, size * sizeof *inverse);
  for (int64_t k = i + 1; k < size; k++)
    subtract_multiple(inverse + i * size, row[k] * reciprocal, inverse + k * size, i + 1, size);
  return reciprocal;
}

void fit_cholesky_invert(const double *factor, int64_t size, double *inverse) {
  for (int64_t i = size - 1; i >= 0; i--) {
    const double reciprocal = substitute_row(factor, size, i, inverse);
    const int64_t right = i * size + i + 1;
    inverse[right - 1] =
        reciprocal * (reciprocal - fit_dot(factor + right, inverse + right, size - i - 1));
    for (int64_t j = i + 1; j < size; j++) inverse[j * size + i] = inverse[i * size + j];
  }
}

void fit_cholesky_invert_factor(const double *factor, int64_t size, double *inverse) {
  for (int64_t i = size - 1; i >= 0; i--)
    inverse[i * size + i] = substitute_row(factor, size, i, inverse);
}
