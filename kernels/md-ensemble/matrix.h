#ifndef MD_ENSEMBLE_MATRIX_H
#define MD_ENSEMBLE_MATRIX_H

#include <yoke/kernel.h>

#include "md-ensemble/shared.h"

YOKE_FUNCTION void multiply(const upper_matrix *matrix, const double in[3], double out[3]) {
  out[0] = matrix->at[XX] * in[0] + matrix->at[XY] * in[1] + matrix->at[XZ] * in[2];
  out[1] = matrix->at[YY] * in[1] + matrix->at[YZ] * in[2];
  out[2] = matrix->at[ZZ] * in[2];
}

YOKE_FUNCTION void place_of(const box_frame *frame, const double position[3], double place[3]) {
  const double offset[3] = {position[0] - frame->low[0], position[1] - frame->low[1],
                            position[2] - frame->low[2]};
  multiply(&frame->inverse, offset, place);
}

#endif
