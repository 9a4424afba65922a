// What the host and the kernels of md-average agree on.
#ifndef MD_AVERAGE_SHARED_H
#define MD_AVERAGE_SHARED_H

#include <yoke/kernel.h>

// Integer counters, in several copies so that neighbouring atoms do not queue for one address.
typedef struct tally_shape {
  int64_t slots, copies;
} tally_shape;

YOKE_FUNCTION int64_t copy_for(tally_shape shape, int64_t atom) {
  return atom % shape.copies * shape.slots;
}

// A chunk's sum is HIGH + LOW / `low_scale`, over `scale`. WILD counts terms that are not finite.
enum { HIGH, LOW, WILD, SUM_SLOTS };

typedef struct fixed_point {
  double scale, low_scale;
} fixed_point;

enum { BEYOND_IGNORE, BEYOND_END, BEYOND_EXTRA };

typedef struct histogram_plan {
  double low, high, bins_per_unit;
  int32_t bins, beyond; // the two of BEYOND_EXTRA included
} histogram_plan;

// `bins` stands for a value that is missed.
YOKE_FUNCTION int32_t histogram_bin(const histogram_plan *plan, double value) {
  const int32_t last = plan->bins - 1;
  if (value >= plan->low && value <= plan->high) {
    const int32_t bin = (int32_t)((value - plan->low) * plan->bins_per_unit);
    return yoke_min(bin + (plan->beyond == BEYOND_EXTRA), last);
  }
  if (plan->beyond == BEYOND_IGNORE) return plan->bins;
  return value < plan->low ? 0 : value > plan->high ? last : plan->bins;
}

// Layers along an axis of the box, or shells about a point or a line.
typedef struct bin_axis {
  double low, width, per_width;
  int32_t count;
  int32_t along, radial;            // an axis; or, if not 0, a bit for each that the radius spans
  int32_t keeps_below, keeps_above; // atoms outside go to the nearest bin
} bin_axis;

typedef struct bin_plan {
  bin_axis axes[3];
  int32_t axis_count;
  int32_t reduced, nearest_image, periodic[3]; // flags
  double centre[3];
  double corner[3], low[3], high[3]; // of the box; the latter two in the bins' coordinates
  double inverse[3][3];              // of its edges
} bin_plan;

#endif
