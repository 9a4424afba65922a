// What kernels ask of the tables of layout.h.
#ifndef STRAWS_LOOKUP_H
#define STRAWS_LOOKUP_H

#include <yoke/kernel.h>

#include "straws/layout.h"

YOKE_FUNCTION float straw_drift_time(const straw_drift *drift, float radius) {
  float time = 0;
  YOKE_UNROLL
  for (int k = STRAW_DRIFT_TERMS - 1; k >= 0; k--) time = yoke_fma(time, radius, drift->terms[k]);
  return yoke_max(time, 0.0F);
}

// The inverse. Times before the first or after the longest give the wire or the wall.
YOKE_FUNCTION straw_isochrone straw_isochrone_at(const straw_drift *drift,
                                                 const straw_isochrone *isochrones, float time) {
  const float steps =
      yoke_min(yoke_max(time * drift->steps_per_ns, 0.0F), (float)STRAW_DRIFT_STEPS);
  const int32_t step = yoke_min((int32_t)steps, STRAW_DRIFT_STEPS - 1);
  straw_isochrone found = isochrones[step];
  found.radius += (steps - (float)step) * (isochrones[step + 1].radius - found.radius);
  return found;
}

#endif
