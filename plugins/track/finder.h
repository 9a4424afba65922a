// What a method of track finding implements.
//
// It gets one ordered chunk of hits at a time and works in the main stream, so one workspace is
// enough. The chunks before and after it cross the bus meanwhile, in other streams.
#ifndef TRACK_FINDER_H
#define TRACK_FINDER_H

#include <yoke/yoke.h>

#include "straws.h"
#include "track/stream_shared.h"

// All of kernels/track and kernels/straws.
extern const yoke_source track_kernels[];

// Whether and how a track is found may depend only on the hits from `before` ticks before its
// first hit to `after` ticks after it. A chunk holds at least these for all of its core.
typedef struct track_margin {
  int32_t before, after;
} track_margin;

typedef struct track_work {
  track_chunk chunk;
  // To be read: a YOKE_INT32 for each hit, ordered by tick, then by tube, then by input row.
  yoke_buffer *tick, *tube; // `tube` counts from 0
  // For track_report() of "track/stream_report.h": pass all three as YOKE_INOUT, in any number of
  // launches. `found` has rows of track_found; the others are YOKE_INT32.
  yoke_buffer *tallies, *found, *found_hits;
} track_work;

typedef struct track_finder {
  // Collective. Reads its options and builds its programs. The geometry outlives the state.
  yoke_status (*create)(yoke_stage *stage, const straw_geometry *geometry, void **state,
                        track_margin *margin);
  // Queues the work on a chunk, if possible without waiting for the device.
  yoke_status (*find)(yoke_stage *stage, void *state, const track_work *work);
  // May be NULL. Sees a chunk's tallies once it is done, when later ones may be queued already. If
  // the workspace was too small, it notes what is needed and sets `again`, or fails with a remedy.
  // Then `find` is called anew for this chunk and all later ones.
  yoke_status (*review)(yoke_stage *stage, void *state, const int32_t *tallies, bool *again);
  // Called whenever `create` left a state.
  void (*destroy)(void *state);
  int64_t chunk_hits; // where the user does not set that option
} track_finder;

// The folder of a method defines its table, and lists its options in options.h.
extern const track_finder track_triplet_finder, track_refined_finder;

#endif
