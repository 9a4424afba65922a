// Stage 3: follows each seed through the axial tubes, which gives its circle and its time.
#ifndef TRACK_REFINED_FOLLOW_H
#define TRACK_REFINED_FOLLOW_H

#include "track/refined_bids.h"
#include "track/refined_queue.h"
#include "track/refined_walk.h"

#define RUN_UP 1.5F                // pitches before the anchor, so that its flanks are fitted first
#define SEED_OFFSET_ERROR 0.035F   // tube radii
#define SEED_ANGLE_ERROR 0.018F    // rad
#define SEED_CURVATURE_ERROR 0.02F // for each pitch
#define SEED_TIME_ERROR 0.013F     // longest drifts
#define CLEAR_LEAD 6               // of score
#define FEWEST_AXIAL_HITS 4        // that fix a circle and a time
#define LEAST_KEPT 0.5F            // share of a candidate's hits

YOKE_FLAT(refined_follow, REFINED_SCENE_PARAMETERS, (const refined_counts *, counts),
          (const int32_t *, to_follow), (refined_candidate *, candidates),
          (int64_t *, axial_bids)) {
  const int32_t index = dequeue(round, counts->queued[REFINED_TO_FOLLOW], to_follow, yoke_item(0));
  if (index < 0) return;
  refined_candidate *candidate = &candidates[index];
  const scene in = REFINED_SCENE(candidate->anchor);
  refined_filter start;
  start.pose = candidate->ends[0].pose;
  // Towards the nearer edge of the rows first, since that part is walked twice.
  const bool points_out = start.pose.x * start.pose.ux + start.pose.y * start.pose.uy > 0;
  if (points_out != (length_of(start.pose.x, start.pose.y) > setup.middle_radius))
    reverse(&start.pose);
  advance(&start.pose, -RUN_UP * setup.pitch);
  const float errors[] = {SEED_OFFSET_ERROR * setup.tube_radius,
                          SEED_ANGLE_ERROR,
                          SEED_CURVATURE_ERROR * setup.inverse_pitch,
                          SEED_TIME_ERROR * setup.drift.longest,
                          0,
                          0};
  set_errors(&start, errors, REFINED_HELIX);
  walk_on_and_back(&in, start, REFINED_CIRCLE, false, candidate);
  bid_for_hits(candidate, axial_bids);
}

// Most particles have been found from several seeds. A candidate goes on unless a good part of its
// hits went to a clearly better one, or to one from another seed. The guesses of one seed may be
// mirror images, which only the stereo hits tell apart.
YOKE_FLAT(refined_sift, (refined_round, round), (const int64_t *, axial_bids),
          (refined_candidate *, candidates), (refined_counts *, counts), (int32_t *, to_climb)) {
  if (yoke_item(0) >= counts->candidates) return;
  refined_candidate *candidate = &candidates[yoke_item(0)];
  const int64_t close = bid_of(candidate->trail.score + CLEAR_LEAD, 0, 0);
  int kept = 0;
  for (int k = 0; k < candidate->trail.hits; k++) {
    const int64_t best = axial_bids[candidate->anchor + candidate->hits[k]];
    kept += anchor_of(best) == candidate->anchor && best < close;
  }
  if (kept < FEWEST_AXIAL_HITS || kept < LEAST_KEPT * candidate->trail.hits)
    candidate->trail.hits = 0;
  else
    enqueue(round, counts->queued[REFINED_TO_CLIMB], to_climb, cost_of(&candidate->ends[0].pose),
            (int32_t)yoke_item(0));
}

#endif
