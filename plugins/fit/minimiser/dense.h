// The factorisation and inverse of cholesky.h at any size. Collective: all ranks get the same bits.
#ifndef FIT_MINIMISER_DENSE_H
#define FIT_MINIMISER_DENSE_H

#include "minimiser/cholesky.h"
#include "minimiser/tiles.h"

// Below this size a whole fit's algebra takes less time on the host than loading a BLAS does.
enum { FIT_LEAST_TILED_SIZE = 512 };

// `complete` says that no row was dropped.
yoke_status fit_dense_factor(fit_tiles *tiles, double *matrix, int64_t size, double least_pivot,
                             bool *complete);
yoke_status fit_dense_invert(fit_tiles *tiles, const double *factor, int64_t size, double *inverse);

#endif
