#include "axis.h"

#include <float.h>
#include <math.h>

// Narrower bins would drown in the rounding of their edges.
static double least_width(const histogram_axis *axis) {
  return fmax(8 * DBL_EPSILON * fmax(fabs(axis->low), fabs(axis->high)), DBL_MIN);
}

static bool is_usable(const histogram_axis *axis) {
  const double width = histogram_axis_width(axis);
  return isfinite(width) && width >= least_width(axis);
}

yoke_status histogram_axis_read(yoke_stage *stage, histogram_axis *axis) {
  const int32_t bins = (int32_t)yoke_option_integer(stage, "bins");
  *axis = (histogram_axis){.bins = bins, .high = 1};
  const yoke_value *range = yoke_stage_option(stage, "range");
  if (!range) return YOKE_OK;
  if (yoke_value_count(range) == 2)
    *axis = (histogram_axis){bins, yoke_value_real(yoke_value_item(range, 0)),
                             yoke_value_real(yoke_value_item(range, 1)), true};
  if (!axis->has_range || !(axis->low < axis->high) || !isfinite(axis->high - axis->low))
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: range takes two finite numbers, the lower first, as in [-3, 3]",
                           yoke_value_origin(range));
  if (is_usable(axis)) return YOKE_OK;
  return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                         "%s: double precision cannot tell %d bins apart in this range; take "
                         "fewer, or a wider range",
                         yoke_value_origin(range), bins);
}

yoke_status histogram_axis_cover(yoke_stage *stage, histogram_axis *axis, double least,
                                 double greatest, bool are_whole) {
  *axis = (histogram_axis){axis->bins, least, greatest, true};
  if (are_whole && fmax(-least, greatest) < 0x1p48) {
    const double span = greatest - least + 1, width = ceil(span / axis->bins);
    axis->bins = (int32_t)ceil(span / width);
    axis->low = least - 0.5;
    axis->high = axis->low + axis->bins * width;
  }
  if (!is_usable(axis)) {
    const double margin = fmax(least == greatest ? 0.5 : 0, axis->bins * least_width(axis));
    axis->low -= margin;
    axis->high += margin;
  }
  if (is_usable(axis)) return YOKE_OK;
  return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                         "%s: the samples run from %g to %g, too far for bins; give a range",
                         yoke_stage_name(stage), least, greatest);
}
