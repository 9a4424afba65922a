// What the stream's host side and its own kernels agree on.
#ifndef TRACK_STREAM_LAYOUT_H
#define TRACK_STREAM_LAYOUT_H

#include "track/stream_shared.h"

// Up to here, 104 days, a double tells nanoseconds apart.
#define TRACK_LATEST_TIME 9007199254740992.0

enum {
  TRACK_TILE_HITS = 2048,      // the rows of a team, while they are being ordered
  TRACK_WIDEST_BIN_SHIFT = 15, // a bin of the sort spans at most 1024 ns
  TRACK_MOST_BIN_HITS = 16384, // the work on a bin grows with the square of its hits
  TRACK_BUCKET_SHIFT = 5,      // tracks are sorted in buckets of 32 first hits
  TRACK_LIST_ITEMS = 16        // that share the work on a track's hits
};

typedef struct track_sorting {
  int64_t origin; // the tick that the chunk calls 0
  int32_t hits, ticks;
  int32_t bin_shift, bins;
  int32_t disorder; // in ticks
  int32_t first_id, id_count;
} track_sorting;

// Why a chunk cannot be worked on. Zero where it can.
enum {
  TRACK_FAULT_ROW,   // has an unknown tube, or a time that is out of range or of order
  TRACK_FAULT_CROWD, // one more than the last row in a bin with too many hits
  TRACK_FAULT_COUNT
};

#endif
