#include "engine/deformation.h"

#include "md/shared.h"

#include <math.h>

void md_deformation(const md_box *from, const md_box *to, double matrix[6], double offset[3]) {
  double *m = matrix;
  for (int axis = 0; axis < 3; axis++)
    m[axis] = md_box_length(to, axis) / md_box_length(from, axis);
  m[MD_XY] = (to->xy - m[MD_XX] * from->xy) / md_box_length(from, 1);
  m[MD_YZ] = (to->yz - m[MD_YY] * from->yz) / md_box_length(from, 2);
  m[MD_XZ] = (to->xz - m[MD_XX] * from->xz - m[MD_XY] * from->yz) / md_box_length(from, 2);
  const double *low = from->low;
  offset[0] = to->low[0] - (m[MD_XX] * low[0] + m[MD_XY] * low[1] + m[MD_XZ] * low[2]);
  offset[1] = to->low[1] - (m[MD_YY] * low[1] + m[MD_YZ] * low[2]);
  offset[2] = to->low[2] - m[MD_ZZ] * low[2];
}

double md_deformation_leeway(const md_box *from, const md_box *to, double radius, double skin) {
  double m[6], offset[3];
  md_deformation(from, to, m, offset);
  // No distance has shrunk by more than this share.
  const double shear = sqrt(m[MD_XY] * m[MD_XY] + m[MD_XZ] * m[MD_XZ] + m[MD_YZ] * m[MD_YZ]);
  const double contraction = fmax(0, 1 - fmin(m[MD_XX], fmin(m[MD_YY], m[MD_ZZ]))) + shear;
  return (skin - radius * contraction) / 2;
}
