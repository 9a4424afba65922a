// Takes fits through the device. What has to cross the bus does so in chunks, each with a stream
// and buffers of its own, so that one is read or uploaded while others are fitted and downloaded.
#ifndef FIT_BATCH_CHUNKS_H
#define FIT_BATCH_CHUNKS_H

#include "batch/inputs.h"
#include "batch/results.h"

enum { BATCH_SLOTS = 3 };

// What a chunk in flight needs.
typedef struct batch_slot {
  yoke_stream *stream;
  yoke_buffer *inputs[BATCH_MAX_INPUTS]; // NULL for shared ones
  batch_results results;
} batch_slot;

typedef struct batch_chunks {
  const batch_problem *problem;
  yoke_program *program;
  double tolerance;
  int max_iterations;
  int64_t size;   // in fits
  int64_t stored; // the fits of all ranks that have been passed on so far
  yoke_buffer *shared[BATCH_MAX_INPUTS];
  batch_slot slots[BATCH_SLOTS];
} batch_chunks;

// Collective.
yoke_status batch_chunks_create(batch_problem *problem, batch_chunks *chunks);

// Collective. Makes a rank's fits and waits for them. If all their data are on the device, one
// launch does it and `results` stay there; otherwise they end on the host. With `resumes`,
// `results` are a checkpoint's, and only the chunks with pending fits are made.
yoke_status batch_chunks_keep(batch_chunks *chunks, batch_share share, bool resumes,
                              const batch_results *results);

// Collective. Makes all fits of a file, and keeps no more than the chunks in flight.
yoke_status batch_chunks_pass_on(batch_chunks *chunks, int64_t total, batch_output *output);

#endif
