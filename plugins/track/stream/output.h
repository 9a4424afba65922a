// Takes tracks to the host, the children, later stages and the output file.
#ifndef TRACK_STREAM_OUTPUT_H
#define TRACK_STREAM_OUTPUT_H

#include "stream/keeper.h"

// Host memory that only grows.
typedef struct track_heap {
  char *bytes;
  size_t size, capacity;
} track_heap;

typedef struct track_output {
  yoke_stage *stage;
  bool is_stored, is_open;
  int wanted; // the columns before this one go to the host
  track_columns published;
  track_keeper keeper;
  yoke_dataset *datasets[TRACK_COLUMN_COUNT];
  track_heap held[TRACK_HIT_OFFSET], offsets;
  int64_t *rank_hits;
  int64_t deliveries, own_tracks, stored_hits;
} track_output;

// From the options `store` and `hit_lists`.
yoke_status track_output_create(yoke_stage *stage, track_output *output);
void track_output_destroy(track_output *output);
// Collective. Before the first delivery; further calls do nothing.
yoke_status track_output_open(track_output *output);

// Queues the download of what the host will need.
yoke_status track_output_fetch(const track_output *output, const track_columns *columns,
                               yoke_stream *stream);
// Collective. Runs the children and stores the ranks' tracks in turn. With `hold`, which is for
// ranks whose next tracks come before those of the next rank, the storing waits for a release.
yoke_status track_output_deliver(track_output *output, const track_columns *columns, bool hold);
yoke_status track_output_release(track_output *output);

// Collective. While nothing is held back.
yoke_status track_output_keep(track_output *output, yoke_checkpoint *checkpoint);

#endif
