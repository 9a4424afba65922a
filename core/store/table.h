// A dataset that grows by rows, as the writer keeps it.
#ifndef YOKE_STORE_TABLE_H
#define YOKE_STORE_TABLE_H

#include "store/archive.h"

typedef struct yoke_table_shape {
  yoke_type type;
  int64_t row_shape[2];
  size_t row_bytes;
  int64_t frame_rows; // 0: no frames
  int64_t block_rows; // how many are likely to be written and read together
} yoke_table_shape;

typedef struct yoke_table {
  yoke_table_shape shape;
  hid_t dataset;
  int64_t rows, flushed_rows; // in the dataset; and of those, how many are safe on disk
  uint64_t chunk_bytes;
  // Short appends gather here, since HDF5 takes as long for one row as for a thousand.
  int64_t held_rows;
  char held[8192];
  struct yoke_table *next;
} yoke_table;

// `table` has its shape, and zeros otherwise.
void yoke_table_create(yoke_archive *archive, yoke_table *table, const char *path);
void yoke_table_append(yoke_archive *archive, yoke_table *table, const void *rows, int64_t count);
// Writes the rows that are held.
void yoke_table_drain(yoke_archive *archive, yoke_table *table);
// After a failure: drops the rows that followed the last flush.
void yoke_table_revert(yoke_table *table);

#endif
