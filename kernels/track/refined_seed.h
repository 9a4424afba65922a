// Stage 2: makes guesses around free axial hits, and turns the best into candidates.
//
// Seeds bid for their nearest hits, and only one that wins its own three goes on, with all its
// guesses that are nearly as good as the best.
#ifndef TRACK_REFINED_SEED_H
#define TRACK_REFINED_SEED_H

#include "track/refined_bids.h"
#include "track/refined_guess.h"
#include "track/refined_queue.h"

#define FEWEST_SEED_HITS 4 // three fit any line
#define NEAREST_BIDS 5     // a seed bids among so many neighbours
#define GUESS_MARGIN 4     // of score, within which a guess may be the right one

// Lists the hits that may seed, so that the next kernel's lanes all have work.
YOKE_FLAT(refined_list, (refined_round, round), (const straw_tube *, tubes),
          (const int32_t *, hit_tubes), (const int32_t *, owners), (int32_t *, anchors),
          (int64_t *, seed_bids), (int64_t *, axial_bids), (int64_t *, bids),
          (refined_counts *, counts)) {
  const int32_t hit = (int32_t)yoke_item(0);
  seed_bids[hit] = axial_bids[hit] = bids[hit] = 0;
  const straw_tube *tube = &tubes[hit_tubes[hit]];
  if (owners[hit] == REFINED_FREE && !tube->is_stereo && round.seed_rows >> tube->row & 1)
    anchors[yoke_atomic_add_int32(&counts->seeds, 1)] = hit;
}

YOKE_FLAT(refined_sow, REFINED_SCENE_PARAMETERS, (const int32_t *, hit_tubes),
          (const int32_t *, anchors), (const refined_counts *, counts), (refined_seed *, seeds),
          (int64_t *, seed_bids)) {
  if (yoke_item(0) >= counts->seeds) return;
  const int32_t anchor = anchors[yoke_item(0)];
  const scene in = REFINED_SCENE(anchor);
  const straw_hit own = hit_in(&in, anchor, hit_tubes[anchor], ticks[anchor]);
  neighbour nearest[MOST_NEIGHBOURS];
  const int count = gather_neighbours(&in, &own, nearest);
  refined_seed *seed = &seeds[yoke_item(0)];
  guess best[REFINED_GUESSES] = {{{0, 0, 0, 0, 0, 0, 0, 0}, 0, 0}};
  make_guesses(&in, nearest, count, best, seed->flanks);
  seed->guess_count = 0;
  if (yoke_popcount(best[0].support) < FEWEST_SEED_HITS) return;
  seed->anchor = anchor;
  seed->score = best[0].score;
  YOKE_UNROLL
  for (int k = 0; k < REFINED_GUESSES; k++)
    if (best[k].support && best[k].score > best[0].score - GUESS_MARGIN && k < round.most_guesses)
      seed->guesses[seed->guess_count++] = best[k].pose;
  for (int k = 0; k < yoke_min(count, NEAREST_BIDS); k++)
    if (best[0].support >> k & 1)
      yoke_atomic_max_int64(&seed_bids[anchor + offset_of(&nearest[k])],
                            bid_of(best[0].score, anchor, 0));
}

// Makes a candidate of each guess of each seed that won its three hits.
YOKE_FLAT(refined_elect, (refined_round, round), (const refined_seed *, seeds),
          (const int64_t *, seed_bids), (int32_t *, owners), (refined_candidate *, candidates),
          (refined_counts *, counts), (int32_t *, to_follow), (int32_t *, tallies)) {
  if (yoke_item(0) >= counts->seeds) return;
  const refined_seed *seed = &seeds[yoke_item(0)];
  if (seed->guess_count == 0) return;
  const int64_t bid = bid_of(seed->score, seed->anchor, 0), *own = &seed_bids[seed->anchor];
  if (own[0] != bid || own[seed->flanks[0]] != bid || own[seed->flanks[1]] != bid) return;
  owners[seed->anchor] = REFINED_TRIED;
  const int32_t first = yoke_atomic_add_int32(&counts->candidates, seed->guess_count);
  if (first + seed->guess_count > round.room)
    yoke_atomic_max_int32(&tallies[REFINED_TALLY_CRAMPED], 1);
  for (int k = 0; k < seed->guess_count && first + k < round.room; k++) {
    candidates[first + k].anchor = seed->anchor;
    candidates[first + k].guess = k;
    candidates[first + k].ends[0].pose = seed->guesses[k];
    enqueue(round, counts->queued[REFINED_TO_FOLLOW], to_follow, cost_of(&seed->guesses[k]),
            first + k);
  }
}

#endif
