// The factorisation and inverse of cholesky.h for large matrices, in square tiles on the device.
// The host handles the tiles on the diagonal; all else is matrix products. The functions are local.
#ifndef FIT_MINIMISER_TILES_H
#define FIT_MINIMISER_TILES_H

#include "objective.h"

enum { FIT_TILE = 128, FIT_MAX_TILES = FIT_MAX_PARAMETERS / FIT_TILE };

// Starts as zeros but for the stage. Buffers are made when first needed.
typedef struct fit_tiles {
  yoke_stage *stage;
  yoke_buffer *at[FIT_MAX_TILES][FIT_MAX_TILES]; // on and above the diagonal
  yoke_buffer *spare[FIT_MAX_TILES];
  yoke_buffer *pivot; // the inverse of the factor's current diagonal tile
} fit_tiles;

void fit_tiles_release(fit_tiles *tiles);

yoke_status fit_tiles_factor(fit_tiles *tiles, double *matrix, int64_t size, double least_pivot);
yoke_status fit_tiles_invert(fit_tiles *tiles, const double *factor, int64_t size, double *inverse);

#endif
