// Stage 6: joins the legs of one particle: the turns of a looper, and the pieces of a track that
// scattered too hard for one fit.
#ifndef TRACK_REFINED_MERGE_H
#define TRACK_REFINED_MERGE_H

#include "track/refined_fit.h"
#include "track/refined_kinship.h"

#define COLLISION_TIME 5 // ns between the times of two tracks of one collision

// Lower for a leg that a particle from the target would fly earlier; weak ones come last.
YOKE_FUNCTION int64_t rank_of(const refined_leg *leg) {
  const float far = 1e4F;
  const bool is_strong = leg->trail.score >= WEAK_SCORE && leg->trail.stereo_hits > 0;
  const float order =
      is_strong ? yoke_min(remoteness_of(&leg->start), far) : 2 * far - leg->trail.score;
  return (int64_t)(order * 64) << 32 | leg->first_hit;
}

// Finds the parent of each leg. The time of its collision is the mean over it and the primaries
// that agree with it.
YOKE_FLAT(refined_link, (refined_setup, setup), (int32_t, hit_count), (const int32_t *, ticks),
          (const int32_t *, leg_at), (const int32_t *, tallies), (refined_leg *, legs)) {
  if (yoke_item(0) >= tallies[REFINED_TALLY_LEGS]) return;
  refined_leg *own = &legs[yoke_item(0)];
  const int32_t tick = ticks[own->first_hit];
  int32_t hit = own->first_hit, parent = (int32_t)yoke_item(0);
  int64_t earliest = rank_of(own);
  float times = 0, weights = 0;
  while (hit > 0 && ticks[hit - 1] >= tick - setup.after) hit--;
  for (;; hit++) {
    while (hit < hit_count && leg_at[hit] < 0 && ticks[hit] <= tick + setup.after) hit++;
    if (hit == hit_count || ticks[hit] > tick + setup.after) break;
    const refined_leg *other = &legs[leg_at[hit]];
    const float delay = (float)(ticks[other->anchor] - ticks[own->anchor]) / TRACK_TICKS_PER_NS;
    const float time = other->track.time + delay;
    if (other == own || (other->is_primary && yoke_abs(time - own->track.time) < COLLISION_TIME)) {
      times += time * other->trail.hits;
      weights += other->trail.hits;
    }
    if (rank_of(other) >= earliest || !are_one_particle(&setup, own, other, delay)) continue;
    earliest = rank_of(other);
    parent = leg_at[hit];
  }
  own->parent = parent;
  own->collision_time = times / weights;
}

YOKE_FLAT(refined_root, (const int32_t *, tallies), (refined_leg *, legs)) {
  if (yoke_item(0) >= tallies[REFINED_TALLY_LEGS]) return;
  int32_t root = (int32_t)yoke_item(0);
  for (int depth = 0; depth < REFINED_MERGE_DEPTH; depth++) root = legs[root].parent;
  legs[yoke_item(0)].root = root;
}

#endif
