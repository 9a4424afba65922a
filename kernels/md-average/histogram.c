// Counts the atoms' values into bins.
#include "md/totals.h"

#include "md-average/shared.h"

// The totals are minus the least value, and the greatest.
YOKE_TEAM(count_values, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (const double *, values), (histogram_plan, plan),
          (tally_shape, shape), (int64_t *, counters), (double *, partials)) {
  double extremes[2] = {-INFINITY, -INFINITY};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    if (-values[i] > extremes[0]) extremes[0] = -values[i];
    if (values[i] > extremes[1]) extremes[1] = values[i];
    yoke_atomic_add_int64(counters + copy_for(shape, i) + histogram_bin(&plan, values[i]), 1);
  }
  md_store_maxima(extremes, 2, partials + yoke_team(0) * 2);
}
