// A dataset of numbers that grows by rows.
#ifndef YOKE_STORE_SERIES_H
#define YOKE_STORE_SERIES_H

#include "store/archive.h"

enum { YOKE_SERIES_MAX_AXES = 4 };

enum {
  YOKE_SERIES_WHOLE = 1,      // gets all its rows in one append
  YOKE_SERIES_COMPRESSED = 2, // where its chunks are large enough for that to pay
  YOKE_SERIES_CHECKED = 4,    // has checksums, and is in a file that nobody reads unfinished
  YOKE_SERIES_COLLECTIVE = 8  // may be written by all ranks together
};

// Segments keep this as a row of integers.
typedef struct yoke_series_shape {
  int64_t type;
  int64_t row_shape[2];
  int64_t row_bytes;
  int64_t frame_rows; // 0: no frames
  int64_t block_rows; // how many are likely to be written and read together
  int64_t flags;
} yoke_series_shape;

// Starts with a shape, a path and zeros. The archive may be closed and opened between calls.
typedef struct yoke_series {
  yoke_series_shape shape;
  const char *path;
  hid_t dataset;
  int64_t extent, rows, committed_rows; // that the dataset has room for; has; is known to have
  // The start of a chunk waits here, since HDF5 takes as long for one row as for a thousand, and
  // would move a compressed chunk that is written twice.
  char *held;
  int64_t held_rows;
} yoke_series;

// Creates the dataset, or opens it again. The other calls do so as they need it.
void yoke_series_open(yoke_archive *archive, yoke_series *series);
// Opens the dataset of a file that was written before, and sets `extent`.
void yoke_series_find(yoke_archive *archive, yoke_series *series);
// Closes the dataset and starts anew. Rows that are held are dropped.
void yoke_series_close(yoke_series *series);

void yoke_series_append(yoke_archive *archive, yoke_series *series, const void *rows,
                        int64_t count);
// Writes the rows that are held.
void yoke_series_drain(yoke_archive *archive, yoke_series *series);
// Whether a write that ends within a chunk would endanger that chunk's rows at the next write.
bool yoke_series_needs_whole_chunks(const yoke_series_shape *shape);
// After a flush: says in the dataset that its rows are all there. False if that is no news.
bool yoke_series_commit(yoke_archive *archive, yoke_series *series);
// After a failure: drops the rows that are not committed.
void yoke_series_revert(yoke_archive *archive, yoke_series *series);

// For an open dataset: gives it room for `rows` in all; and reads some.
void yoke_series_resize(yoke_series *series, int64_t rows);
void yoke_series_read(const yoke_series *series, int64_t first, int64_t count, void *rows);
// Makes sure of the disk space for `count` more rows.
bool yoke_series_reserve(yoke_archive *archive, const yoke_series *series, int64_t count);

// For the caller to close: the space of a dataset of `extent` rows, with `count` selected from
// `first` on. These are whole frames, or lie within one.
hid_t yoke_series_space(const yoke_series_shape *shape, int64_t extent, int64_t first,
                        int64_t count);
// Writes such a selection.
void yoke_series_write(const yoke_series *series, int64_t first, int64_t count, const void *rows,
                       hid_t transfer);
// Gives a dataset its attribute `committed`.
void yoke_series_mark(hid_t dataset, const yoke_series_shape *shape, int64_t rows);

#endif
