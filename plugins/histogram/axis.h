// Bins of equal width.
#ifndef HISTOGRAM_AXIS_H
#define HISTOGRAM_AXIS_H

#include <yoke/yoke.h>

typedef struct histogram_axis {
  int32_t bins;
  double low, high;
  bool has_range; // until then it runs from 0 to 1
} histogram_axis;

// From the options `bins` and `range`.
yoke_status histogram_axis_read(yoke_stage *stage, histogram_axis *axis);
// Sets the range to hold these samples. Whole numbers may get fewer bins, each with equally many.
yoke_status histogram_axis_cover(yoke_stage *stage, histogram_axis *axis, double least,
                                 double greatest, bool are_whole);

static inline double histogram_axis_width(const histogram_axis *axis) {
  return (axis->high - axis->low) / axis->bins;
}

static inline double histogram_axis_edge(const histogram_axis *axis, int64_t index) {
  return index == axis->bins ? axis->high : axis->low + (double)index * histogram_axis_width(axis);
}

#endif
