#include "minimiser/dense.h"

static bool leads(fit_tiles *tiles) { return yoke_comm_rank(yoke_stage_comm(tiles->stage)) == 0; }

// A BLAS rounds differently on different processors, so one rank's result serves all.
static yoke_status share(fit_tiles *tiles, yoke_status status, double *matrix, int64_t size) {
  yoke_comm *comm = yoke_stage_comm(tiles->stage);
  YOKE_TRY(yoke_comm_agree(comm, status));
  return yoke_comm_broadcast(comm, 0, matrix, size * size * sizeof *matrix);
}

yoke_status fit_dense_factor(fit_tiles *tiles, double *matrix, int64_t size, double least_pivot,
                             bool *complete) {
  if (size < FIT_LEAST_TILED_SIZE) {
    fit_cholesky_factor(matrix, size, least_pivot);
  } else {
    const yoke_status status =
        leads(tiles) ? fit_tiles_factor(tiles, matrix, size, least_pivot) : YOKE_OK;
    YOKE_TRY(share(tiles, status, matrix, size));
  }
  *complete = true;
  for (int64_t i = 0; i < size; i++) *complete &= matrix[i * size + i] > 0;
  return YOKE_OK;
}

yoke_status fit_dense_invert(fit_tiles *tiles, const double *factor, int64_t size,
                             double *inverse) {
  if (size < FIT_LEAST_TILED_SIZE) {
    fit_cholesky_invert(factor, size, inverse);
    return YOKE_OK;
  }
  const yoke_status status =
      leads(tiles) ? fit_tiles_invert(tiles, factor, size, inverse) : YOKE_OK;
  return share(tiles, status, inverse, size);
}
