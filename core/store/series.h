// A dataset that grows by rows, as the writer keeps it.
#ifndef YOKE_STORE_SERIES_H
#define YOKE_STORE_SERIES_H

#include "store/archive.h"

typedef struct yoke_series_shape {
  yoke_type type;
  int64_t row_shape[2];
  size_t row_bytes;
  int64_t frame_rows; // 0: no frames
  int64_t block_rows; // how many are likely to be written and read together
} yoke_series_shape;

typedef struct yoke_series {
  yoke_series_shape shape;
  hid_t dataset;
  int64_t rows, flushed_rows; // in the dataset; and of those, how many are safe on disk
  uint64_t chunk_bytes;
  // Short appends gather here, since HDF5 takes as long for one row as for a thousand.
  int64_t held_rows;
  char held[8192];
  struct yoke_series *next;
} yoke_series;

// `series` has its shape, and zeros otherwise.
void yoke_series_create(yoke_archive *archive, yoke_series *series, const char *path);
void yoke_series_append(yoke_archive *archive, yoke_series *series, const void *rows,
                        int64_t count);
// Writes the rows that are held.
void yoke_series_drain(yoke_archive *archive, yoke_series *series);
// After a failure: drops the rows that followed the last flush.
void yoke_series_revert(yoke_series *series);

#endif
