// Unwrapped positions, for the kernels of styles. `box` is md's buffer: the low corner, then the
// three edges.
#ifndef MD_PLACES_H
#define MD_PLACES_H

#include <yoke/kernel.h>

YOKE_FUNCTION const double *md_edge(const double *box, int axis) { return box + 3 + 3 * axis; }

YOKE_FUNCTION void md_unwrap(const double *box, const double position[3], const int32_t image[3],
                             double place[3]) {
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    place[axis] = position[axis];
    YOKE_UNROLL
    for (int edge = axis; edge < 3; edge++) place[axis] += image[edge] * md_edge(box, edge)[axis];
  }
}

#endif
