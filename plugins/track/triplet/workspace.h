// The memory in which bunches are worked on. It grows when a bunch has run out of room.
#ifndef TRACK_TRIPLET_WORKSPACE_H
#define TRACK_TRIPLET_WORKSPACE_H

#include <yoke/yoke.h>

#include "track/triplet_shared.h"

typedef struct triplet_workspace {
  const straw_detector *detector;
  triplet_layout layout;
  yoke_buffer *buffer;
} triplet_workspace;

yoke_status triplet_workspace_create(yoke_stage *stage, const straw_detector *detector,
                                     int32_t bunch_length, triplet_workspace *self);

// Makes as many slots as are wished for and affordable, and at least one.
yoke_status triplet_workspace_reserve(triplet_workspace *self, int64_t wished);

// What a team needs to keep the index of hits in shared memory; 0 where it is not to.
size_t triplet_workspace_shared_bytes(const triplet_workspace *self);

// Takes the unmet needs from a chunk's tallies.
yoke_status triplet_workspace_review(yoke_stage *stage, triplet_workspace *self,
                                     const int32_t *tallies, bool *again);

#endif
