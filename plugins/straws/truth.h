// The interface through which a stage that makes a stream of hits tells others the truth about it.
// Buffers alone would not do: `track` runs its children when it has tracks, not at every batch.
#ifndef STRAWS_TRUTH_H
#define STRAWS_TRUTH_H

#include <yoke/yoke.h>

#define STRAW_TRUTH "straw-truth"
#define STRAW_TRUTH_VERSION 1

// This rank's part of a batch. Hits and particles are each numbered from 0 through all batches and
// ranks, and a particle is listed no later than in the batch of its first hit.
typedef struct straw_truth_batch {
  yoke_buffer *hit_particle;      // YOKE_INT64; -1 for noise
  yoke_buffer *time;              // YOKE_DOUBLE, of each particle's collision
  yoke_buffer *charge;            // YOKE_INT32; 0 where it is not known
  yoke_buffer *momentum, *vertex; // vectors of YOKE_FLOAT; NaN where they are not known
  int64_t settled;                // on the first rank: particles below this get no more hits
} straw_truth_batch;

typedef struct straw_truth_listener {
  // Collective, and called before the batch's hits reach any stage.
  yoke_status (*hear)(void *state, const straw_truth_batch *batch);
  void *state;
  struct straw_truth_listener *next;
} straw_truth_listener;

// The table that is offered. In its `create`, a stage puts its listener at the head of the list.
typedef struct straw_truth {
  straw_truth_listener **listeners;
} straw_truth;

#endif
