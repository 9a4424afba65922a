// Triangular matrices and bounds.
#ifndef MD_GEOMETRY_H
#define MD_GEOMETRY_H

#include <yoke/kernel.h>

#include "md/shared.h"

// A run's constants. These defaults suit every run, if more slowly.
#ifndef MD_TRICLINIC
#define MD_TRICLINIC 1
#endif

// Fused by hand, so that every kernel gets the same bits from the same position.
YOKE_FUNCTION void md_multiply(const double matrix[6], const double in[3], double out[3]) {
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) out[axis] = matrix[axis] * in[axis];
  if (!MD_TRICLINIC) return;
  out[0] = yoke_fma(matrix[MD_XY], in[1], yoke_fma(matrix[MD_XZ], in[2], out[0]));
  out[1] = yoke_fma(matrix[MD_YZ], in[2], out[1]);
}

YOKE_FUNCTION void md_apply(const md_map *map, const double position[3], double out[3]) {
  const double offset[3] = {position[0] - map->origin[0], position[1] - map->origin[1],
                            position[2] - map->origin[2]};
  md_multiply(map->matrix, offset, out);
}

// False for a point that is not a number.
YOKE_FUNCTION bool md_within(const md_bounds *bounds, const double fractions[3]) {
  bool inside = true;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    inside &= fractions[axis] >= bounds->low[axis] && fractions[axis] < bounds->high[axis];
  return inside;
}

#endif
