// Cubic splines through points at rising, not necessarily even, places.
#ifndef MD_PAIR_SPLINE_H
#define MD_PAIR_SPLINE_H

#include <yoke/yoke.h>

typedef struct spline {
  int count; // at least 2
  double *x, *y, *curvature;
  double *work;
} spline;

// Free it in any case.
yoke_status spline_allocate(yoke_stage *stage, int count, spline *curve);
void spline_free(spline *curve);

// Finds the curvatures from x, y and the slopes at both ends.
void spline_fit(spline *curve, double first_slope, double last_slope);

// The cubic between points k and k + 1, by rising powers of the fraction of that stretch.
void spline_piece(const spline *curve, int k, double terms[4]);
double spline_value(const spline *curve, double x);

#endif
