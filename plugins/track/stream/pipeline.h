// Moves chunks through the steps from input rows to stored tracks, several at a time.
#ifndef TRACK_STREAM_PIPELINE_H
#define TRACK_STREAM_PIPELINE_H

#include "stream/output.h"
#include "stream/search.h"

// Each chunk takes one step in a round, and needs no buffer for more than three rounds.
enum { TRACK_STEPS = 5, TRACK_SLOTS = 3 };

typedef struct track_slot {
  track_rows rows;
  track_hits hits;
  track_work work;
  track_columns columns;
} track_slot;

typedef struct track_flight {
  bool is_live; // some rank has a chunk in it; this rank's cut may have no hits
  track_cut cut;
  track_slot *slot;
} track_flight;

typedef struct track_pipeline {
  yoke_stage *stage;
  track_source source;
  track_cutter cutter;
  track_sorter sorter;
  track_search search;
  track_output output;
  yoke_stream *uploads, *downloads;
  track_slot slots[TRACK_SLOTS];
  track_flight flights[TRACK_STEPS]; // by their step
  int64_t rounds;
} track_pipeline;

// Collective. Works through all that the cutter has taken on.
yoke_status track_pipeline_run(track_pipeline *self, bool takes_checkpoints);

#endif
