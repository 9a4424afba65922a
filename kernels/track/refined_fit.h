// Stage 5: fits each candidate's helix to all its hits, and settles who gets which.
//
// Those that pass the cuts bid for their hits. One that wins most of its own becomes a leg; the
// others' hits stay free for the next round.
#ifndef TRACK_REFINED_FIT_H
#define TRACK_REFINED_FIT_H

#include "track/refined_bids.h"
#include "track/refined_queue.h"
#include "track/refined_vertex.h"
#include "track/refined_walk.h"

#define DEEPEST_HIT 0.7F // tube radii from its wire, at most
#define WEIGHT_OF_Z 0.4F
#define LEAST_WON 0.8F // share of a candidate's hits
#define BEAM_GATE 20   // the most chi-square at the beam; wide, since the material there is unknown
#define PRIMARY_OFFSET 1.5F // pitches from the target across the beam,
#define PRIMARY_Z 8         // and along it

YOKE_FUNCTION int32_t freedom_of(const refined_candidate *candidate) {
  const refined_trail *trail = &candidate->trail;
  return trail->hits - REFINED_CIRCLE -
         yoke_min(trail->stereo_hits, REFINED_HELIX - REFINED_CIRCLE);
}

// Hits that all come at one time also fit a line that grazes the walls of a row of tubes, at too
// early a time. So one must be well inside its tube.
YOKE_FUNCTION bool passes_cuts(const refined_setup *setup, refined_round round,
                               const refined_candidate *candidate) {
  const refined_trail *trail = &candidate->trail;
  return trail->hits >= REFINED_FEWEST_HITS && freedom_of(candidate) > 0 &&
         trail->score >= round.min_score &&
         trail->least_radius < DEEPEST_HIT * setup->tube_radius &&
         trail->chi2 <= setup->max_chi2 * freedom_of(candidate);
}

YOKE_FLAT(refined_fit, REFINED_SCENE_PARAMETERS, (const refined_counts *, counts),
          (const int32_t *, to_fit), (refined_candidate *, candidates), (int64_t *, bids)) {
  const int32_t index = dequeue(round, counts->queued[REFINED_TO_FIT], to_fit, yoke_item(0));
  if (index < 0) return;
  refined_candidate *candidate = &candidates[index];
  const scene in = REFINED_SCENE(candidate->anchor);
  refined_filter start = candidate->ends[0];
  turn_round(&start, REFINED_HELIX);
  walk_on_and_back(&in, start, REFINED_HELIX, candidate->has_z, candidate);
  if (passes_cuts(&setup, round, candidate)) bid_for_hits(candidate, bids);
}

// The less, the likelier that a particle starts here. Its z may be wrong, so that counts less.
YOKE_FUNCTION float remoteness_of(const refined_pose *pose) {
  return length_of(length_of(pose->x, pose->y), WEIGHT_OF_Z * pose->z);
}

// The momentum and the time at the beam, from the filter at the leg's start. A track that points
// at the beam is fitted to it, which doubles the lever arm of a short one.
YOKE_FUNCTION track_found measure(const refined_setup *setup, refined_filter filter, bool has_z) {
  const match beam = match_beam(setup, &filter, REFINED_HELIX);
  if (chi2_of(&beam) < BEAM_GATE)
    correct(&filter, REFINED_HELIX, beam.link, -beam.residual / beam.variance, 1 / beam.variance);
  const refined_pose *pose = &filter.pose;
  const float arc = pass_point(pose, 0, 0).arc;
  const float azimuth = yoke_atan2(pose->uy, pose->ux) + pose->curvature * arc;
  const float pt =
      yoke_abs(setup->pt_per_radius) / yoke_max(yoke_abs(pose->curvature), LEAST_CURVATURE);
  const float secant2 = 1 + square(pose->slope);
  const float flight = yoke_abs(arc) * yoke_sqrt(secant2 * inverse_beta2(1 / pt, secant2));
  track_found track = {INT32_MAX, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
  track.charge = pose->curvature * setup->pt_per_radius > 0 ? -1 : 1;
  track.pt = pt;
  track.pz = has_z ? pt * pose->slope : NAN;
  track.azimuth = azimuth - FULL_TURN * yoke_rint(azimuth / FULL_TURN);
  track.time = pose->time + (length_of(pose->x, pose->y) - flight) / (float)STRAW_LIGHT_SPEED;
  return track;
}

YOKE_FUNCTION bool leaves_target(const refined_setup *setup, const refined_pose *start) {
  const passage by = pass_point(start, 0, 0);
  return by.arc < 0 && yoke_abs(by.distance) < PRIMARY_OFFSET * setup->pitch &&
         yoke_abs(start->z + start->slope * by.arc) < PRIMARY_Z * setup->pitch;
}

// The particle came in at the end that is nearer to the target.
YOKE_FUNCTION refined_leg leg_of(const refined_setup *setup, const refined_candidate *candidate) {
  const refined_filter *ends = candidate->ends;
  const int first = remoteness_of(&ends[1].pose) < remoteness_of(&ends[0].pose);
  const bool has_z = candidate->trail.stereo_hits > 0;
  refined_leg leg = {ends[first].pose,
                     ends[1 - first].pose,
                     candidate->trail,
                     candidate->anchor,
                     0,
                     0,
                     0,
                     0,
                     0,
                     0,
                     measure(setup, ends[first], has_z)};
  reverse(&leg.end);
  leg.is_primary = candidate->trail.stereo_hits > 1 && leaves_target(setup, &leg.start);
  leg.track.chi2 = candidate->trail.chi2;
  leg.track.ndf = freedom_of(candidate);
  return leg;
}

YOKE_FLAT(refined_accept, (refined_setup, setup), (refined_round, round),
          (const refined_counts *, counts), (const refined_candidate *, candidates),
          (const int64_t *, bids), (int32_t *, owners), (int32_t *, leg_at), (refined_leg *, legs),
          (int32_t *, tallies)) {
  if (yoke_item(0) >= counts->candidates) return;
  const refined_candidate *candidate = &candidates[yoke_item(0)];
  if (!passes_cuts(&setup, round, candidate)) return;
  const int64_t bid = bid_of(candidate->trail.score, candidate->anchor, candidate->guess);
  int won = 0;
  for (int k = 0; k < candidate->trail.hits; k++)
    won += bids[candidate->anchor + candidate->hits[k]] == bid;
  if (won < REFINED_FEWEST_HITS || won < LEAST_WON * candidate->trail.hits) return;
  const int32_t leg = yoke_atomic_add_int32(&tallies[REFINED_TALLY_LEGS], 1);
  if (leg >= round.room) {
    yoke_atomic_max_int32(&tallies[REFINED_TALLY_CRAMPED], 1);
    return;
  }
  legs[leg] = leg_of(&setup, candidate);
  int32_t first = INT32_MAX;
  for (int k = 0; k < candidate->trail.hits; k++) {
    const int32_t hit = candidate->anchor + candidate->hits[k];
    if (bids[hit] != bid) continue;
    owners[hit] = leg;
    first = yoke_min(first, hit);
  }
  leg_at[first] = leg;
  legs[leg].first_hit = first;
}

#endif
