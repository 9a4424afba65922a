// Rivals for a hit bid for it, and the greatest bid wins, in whatever order they come.
#ifndef TRACK_REFINED_BIDS_H
#define TRACK_REFINED_BIDS_H

#include <yoke/kernel.h>

#include "track/refined_shared.h"

// By score, then by anchor, then by guess: the same order in any chunk. None is 0.
YOKE_FUNCTION int64_t bid_of(float score, int32_t anchor, int32_t guess) {
  return (int64_t)(1 + (int32_t)(yoke_max(score, 0.0F) * 256)) << 40 | (int64_t)anchor << 8 | guess;
}

YOKE_FUNCTION int32_t anchor_of(int64_t bid) { return (int32_t)(bid >> 8 & INT32_MAX); }

YOKE_FUNCTION void bid_for_hits(const refined_candidate *candidate, int64_t *bids) {
  const int64_t bid = bid_of(candidate->trail.score, candidate->anchor, candidate->guess);
  for (int k = 0; k < candidate->trail.hits; k++)
    yoke_atomic_max_int64(&bids[candidate->anchor + candidate->hits[k]], bid);
}

#endif
