#include "spline.h"

yoke_status spline_allocate(yoke_stage *stage, int count, spline *curve) {
  double *x = yoke_stage_allocate(stage, count, 4 * sizeof *x);
  if (!x) return YOKE_FAILED;
  const size_t n = count;
  *curve = (spline){count, x, x + n, x + 2 * n, x + 3 * n};
  return YOKE_OK;
}

void spline_free(spline *curve) { free(curve->x); }

// Row k of the tridiagonal system says that the slope is continuous at point k. An end is a point
// with a stretch of no width, and the given slope, beside it.
void spline_fit(spline *curve, double first_slope, double last_slope) {
  const double *x = curve->x, *y = curve->y;
  double *solution = curve->curvature, *upper = curve->work;
  double width_before = 0, slope_before = first_slope;
  for (int k = 0; k < curve->count; k++) {
    const bool is_last = k == curve->count - 1;
    const double width = is_last ? 0 : x[k + 1] - x[k];
    const double slope = is_last ? last_slope : (y[k + 1] - y[k]) / width;
    const double pivot = 2 * (width_before + width) - (k ? width_before * upper[k - 1] : 0);
    upper[k] = width / pivot;
    solution[k] = (6 * (slope - slope_before) - (k ? width_before * solution[k - 1] : 0)) / pivot;
    width_before = width;
    slope_before = slope;
  }
  for (int k = curve->count - 2; k >= 0; k--) solution[k] -= upper[k] * solution[k + 1];
}

void spline_piece(const spline *curve, int k, double terms[4]) {
  const double width = curve->x[k + 1] - curve->x[k], scale = width * width / 6;
  const double low = scale * curve->curvature[k], high = scale * curve->curvature[k + 1];
  terms[0] = curve->y[k];
  terms[1] = curve->y[k + 1] - curve->y[k] - 2 * low - high;
  terms[2] = 3 * low;
  terms[3] = high - low;
}

double spline_value(const spline *curve, double x) {
  int low = 0;
  for (int high = curve->count - 1; high - low > 1;) {
    const int middle = (low + high) / 2;
    *(curve->x[middle] > x ? &high : &low) = middle;
  }
  double terms[4];
  spline_piece(curve, low, terms);
  const double fraction = (x - curve->x[low]) / (curve->x[low + 1] - curve->x[low]);
  return terms[0] + fraction * (terms[1] + fraction * (terms[2] + fraction * terms[3]));
}
