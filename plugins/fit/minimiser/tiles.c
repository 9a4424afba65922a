#include "minimiser/tiles.h"

#include "minimiser/cholesky.h"

#include <string.h>

#define MULTIPLY(c, ...) yoke_buffer_multiply(c, YOKE_SPEC(yoke_product, __VA_ARGS__))

static int tiles_across(int64_t size) { return (int)((size + FIT_TILE - 1) / FIT_TILE); }

static int64_t extent(int64_t size, int tile) {
  return size - tile * FIT_TILE < FIT_TILE ? size - tile * FIT_TILE : FIT_TILE;
}

static yoke_status provide(yoke_stage *stage, yoke_buffer **tile) {
  if (*tile) return YOKE_OK;
  return yoke_buffer_create(stage,
                            YOKE_SPEC(yoke_buffer_spec, .name = "tile", .type = YOKE_DOUBLE,
                                      .row_shape = {FIT_TILE}, .rows = FIT_TILE),
                            tile);
}

void fit_tiles_release(fit_tiles *tiles) {
  for (int i = 0; i < FIT_MAX_TILES; i++) {
    for (int j = i; j < FIT_MAX_TILES; j++)
      if (tiles->at[i][j]) yoke_buffer_destroy(tiles->at[i][j]);
    if (tiles->spare[i]) yoke_buffer_destroy(tiles->spare[i]);
  }
  if (tiles->pivot) yoke_buffer_destroy(tiles->pivot);
}

// The last tiles are padded with zeros, whose rows the factorisation drops.
static yoke_status load_tile(fit_tiles *tiles, const double *matrix, int64_t size, int i, int j) {
  YOKE_TRY(provide(tiles->stage, &tiles->at[i][j]));
  double *tile = yoke_buffer_host(tiles->at[i][j], YOKE_WRITE);
  if (!tile) return YOKE_FAILED;
  memset(tile, 0, sizeof *tile * FIT_TILE * FIT_TILE);
  const double *corner = matrix + (i * size + j) * FIT_TILE;
  for (int64_t row = 0; row < extent(size, i); row++)
    for (int64_t column = i == j ? row : 0; column < extent(size, j); column++)
      tile[row * FIT_TILE + column] = corner[row * size + column];
  return YOKE_OK;
}

static yoke_status load(fit_tiles *tiles, const double *matrix, int64_t size) {
  for (int i = 0; i < tiles_across(size); i++) {
    YOKE_TRY(provide(tiles->stage, &tiles->spare[i]));
    for (int j = i; j < tiles_across(size); j++) YOKE_TRY(load_tile(tiles, matrix, size, i, j));
  }
  return provide(tiles->stage, &tiles->pivot);
}

static yoke_status store(fit_tiles *tiles, double *matrix, int64_t size) {
  for (int i = 0; i < tiles_across(size); i++)
    for (int j = i; j < tiles_across(size); j++) {
      const double *tile = yoke_buffer_host(tiles->at[i][j], YOKE_READ);
      if (!tile) return YOKE_FAILED;
      double *corner = matrix + (i * size + j) * FIT_TILE;
      for (int64_t row = 0; row < extent(size, i); row++)
        for (int64_t column = i == j ? row : 0; column < extent(size, j); column++)
          corner[row * size + column] = tile[row * FIT_TILE + column];
    }
  return YOKE_OK;
}

static yoke_status invert_pivot(fit_tiles *tiles, int i) {
  const double *diagonal = yoke_buffer_host(tiles->at[i][i], YOKE_READ);
  double *pivot = yoke_buffer_host(tiles->pivot, YOKE_WRITE);
  if (!diagonal || !pivot) return YOKE_FAILED;
  fit_cholesky_invert_factor(diagonal, FIT_TILE, pivot);
  return YOKE_OK;
}

// Finishes row i of the factor, and takes its share out of the rows below.
static yoke_status eliminate_row(fit_tiles *tiles, int i, int count, double least_pivot) {
  yoke_buffer **row = tiles->at[i];
  double *diagonal = yoke_buffer_host(row[i], YOKE_READ_WRITE);
  if (!diagonal) return YOKE_FAILED;
  fit_cholesky_factor(diagonal, FIT_TILE, least_pivot);
  YOKE_TRY(invert_pivot(tiles, i));
  for (int j = i + 1; j < count; j++) {
    YOKE_TRY(
        MULTIPLY(tiles->spare[j], .a = tiles->pivot, .transpose_a = true, .b = row[j], .alpha = 1));
    YOKE_TRY(yoke_buffer_swap(row[j], tiles->spare[j]));
    for (int k = i + 1; k <= j; k++)
      YOKE_TRY(MULTIPLY(tiles->at[k][j], .a = row[k], .transpose_a = true, .b = row[j], .alpha = -1,
                        .beta = 1));
  }
  return YOKE_OK;
}

yoke_status fit_tiles_factor(fit_tiles *tiles, double *matrix, int64_t size, double least_pivot) {
  const int count = tiles_across(size);
  YOKE_TRY(load(tiles, matrix, size));
  for (int i = 0; i < count; i++) YOKE_TRY(eliminate_row(tiles, i, count, least_pivot));
  return store(tiles, matrix, size);
}

// Turns row i of the factor into that of the inverse, which the rows below already hold.
static yoke_status invert_row(fit_tiles *tiles, int i, int count) {
  yoke_buffer **row = tiles->at[i], **scaled = tiles->spare;
  YOKE_TRY(invert_pivot(tiles, i));
  for (int k = i + 1; k < count; k++)
    YOKE_TRY(MULTIPLY(scaled[k], .a = tiles->pivot, .b = row[k], .alpha = 1));
  YOKE_TRY(MULTIPLY(row[i], .a = tiles->pivot, .b = tiles->pivot, .transpose_b = true, .alpha = 1));
  for (int j = i + 1; j < count; j++) {
    for (int k = i + 1; k < count; k++)
      YOKE_TRY(MULTIPLY(row[j], .a = scaled[k], .b = k <= j ? tiles->at[k][j] : tiles->at[j][k],
                        .transpose_b = k > j, .alpha = -1, .beta = k > i + 1));
    YOKE_TRY(
        MULTIPLY(row[i], .a = scaled[j], .b = row[j], .transpose_b = true, .alpha = -1, .beta = 1));
  }
  return YOKE_OK;
}

yoke_status fit_tiles_invert(fit_tiles *tiles, const double *factor, int64_t size,
                             double *inverse) {
  const int count = tiles_across(size);
  YOKE_TRY(load(tiles, factor, size));
  for (int i = count - 1; i >= 0; i--) YOKE_TRY(invert_row(tiles, i, count));
  YOKE_TRY(store(tiles, inverse, size));
  for (int64_t i = 0; i < size; i++)
    for (int64_t j = 0; j < i; j++) inverse[i * size + j] = inverse[j * size + i];
  return YOKE_OK;
}
