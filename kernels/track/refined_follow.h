// Stage 3: follows each seed through the axial tubes, which gives its circle and its time.
#ifndef TRACK_REFINED_FOLLOW_H
#define TRACK_REFINED_FOLLOW_H

#include "track/refined_walk.h"

YOKE_FLAT(refined_follow, REFINED_SCENE_PARAMETERS, (const int32_t *, tallies),
          (refined_candidate *, candidates)) {
  if (yoke_item(0) >= tallies[REFINED_TALLY_CANDIDATES + round.number]) return;
  refined_candidate *candidate = &candidates[yoke_item(0)];
  const scene in = REFINED_SCENE(candidate->anchor);
  refined_filter *start = &candidate->ends[0];
  // Outwards first, so that the way back ends nearer to the beam.
  if (start->pose.x * start->pose.ux + start->pose.y * start->pose.uy < 0) reverse(&start->pose);
  advance(&start->pose, -1.5F * setup.pitch);
  const float errors[] = {0.02F * setup.tube_radius,    0.01F, 0.005F * setup.inverse_pitch,
                          0.008F * setup.drift.longest, 0,     0};
  set_errors(start, errors, REFINED_HELIX);
  walk_out_and_back(&in, candidate, REFINED_CIRCLE);
}

#endif
