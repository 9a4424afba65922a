// fix heat.
#include <yoke/kernel.h>

#include "md-fix/shared.h"

YOKE_FLAT(scale_about, (uint32_t, group), (const uint32_t *, groups), (vector_field, flow),
          (double, factor), (double *, velocities)) {
  const int64_t i = yoke_item(0);
  if (!(groups[i] & group)) return;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    velocities[3 * i + axis] += (factor - 1) * (velocities[3 * i + axis] - flow.uniform[axis]);
}
