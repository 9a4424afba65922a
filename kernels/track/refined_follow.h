// Stage 3: follows each seed through the axial tubes, which gives its circle and its time.
#ifndef TRACK_REFINED_FOLLOW_H
#define TRACK_REFINED_FOLLOW_H

#include "track/refined_queue.h"
#include "track/refined_walk.h"

YOKE_FLAT(refined_follow, REFINED_SCENE_PARAMETERS, (const refined_counts *, counts),
          (const int32_t *, to_follow), (refined_candidate *, candidates),
          (int64_t *, axial_bids)) {
  const int32_t index = dequeue(round, counts->queued[REFINED_TO_FOLLOW], to_follow, yoke_item(0));
  if (index < 0) return;
  refined_candidate *candidate = &candidates[index];
  const scene in = REFINED_SCENE(candidate->anchor);
  refined_filter *start = &candidate->ends[0];
  // Outwards first, so that the way back ends nearer to the beam.
  if (start->pose.x * start->pose.ux + start->pose.y * start->pose.uy < 0) reverse(&start->pose);
  advance(&start->pose, -1.5F * setup.pitch);
  const float errors[] = {0.02F * setup.tube_radius,    0.01F, 0.005F * setup.inverse_pitch,
                          0.008F * setup.drift.longest, 0,     0};
  set_errors(start, errors, REFINED_HELIX);
  walk_out_and_back(&in, candidate, REFINED_CIRCLE);
  bid_for_hits(candidate, axial_bids);
}

// Most particles have been found from several seeds. A candidate goes on unless a good part of its
// hits went to a clearly better one, or to one from another seed. The guesses of one seed may be
// mirror images, which only the stereo hits tell apart.
YOKE_FLAT(refined_sift, (refined_round, round), (const int64_t *, axial_bids),
          (refined_candidate *, candidates), (refined_counts *, counts), (int32_t *, to_climb)) {
  if (yoke_item(0) >= counts->candidates) return;
  refined_candidate *candidate = &candidates[yoke_item(0)];
  const int64_t close = bid_of(candidate->trail.score + 6, 0, 0);
  int kept = 0;
  for (int k = 0; k < candidate->trail.hits; k++) {
    const int64_t best = axial_bids[candidate->anchor + candidate->hits[k]];
    kept += (anchor_of(best) == candidate->anchor || 0) && best < close;
  }
  if (kept < 4 || kept < 0.5F * candidate->trail.hits)
    candidate->trail.hits = 0;
  else
    enqueue(round, counts->queued[REFINED_TO_CLIMB], to_climb, cost_of(&candidate->ends[0].pose),
            (int32_t)yoke_item(0));
}

#endif
