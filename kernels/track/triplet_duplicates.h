// The stage that drops a candidate if a better one has too many of its hits, or if better ones
// together leave it too few. They count whether they stay or not: so no verdict depends on another,
// and none reaches farther than a rival does.
#ifndef TRACK_TRIPLET_DUPLICATES_H
#define TRACK_TRIPLET_DUPLICATES_H

#include "track/triplet_associate.h"

// Its hits that no better candidate has.
YOKE_FUNCTION int32_t count_own(const bunch *self, const triplet_candidate *own, int64_t rank) {
  const uint32_t *entries = ARRAY(self, uint32_t, lists) + own->list_begin;
  int32_t count = 0;
  for (int32_t k = 0; k < own->hit_count; k++)
    count += ARRAY(self, int64_t, best_ranks)[high_of(entries[k])] == rank;
  return count;
}

// A whole wave counts.
YOKE_FUNCTION int32_t count_shared(const bunch *self, const triplet_candidate *own, int32_t rival) {
  const triplet_road road = ARRAY(self, triplet_candidate, candidates)[rival].road;
  const uint32_t *entries = ARRAY(self, uint32_t, lists) + own->list_begin;
  int32_t shared = 0;
  for (int32_t k = yoke_lane(); k - yoke_lane() < own->hit_count; k += YOKE_LANES)
    shared += yoke_popcount(yoke_ballot(k < own->hit_count && belongs(self, road, entries[k])));
  return shared;
}

YOKE_FUNCTION int32_t most_shared(const triplet_candidate *own) {
  return (int32_t)(SETTINGS.shared_part * (float)own->hit_count);
}

// A whole wave looks through the pairs from `begin` up to `end` for a rival that beats one.
YOKE_FUNCTION bool is_beaten(const bunch *self, int32_t pair, int32_t begin, int32_t end) {
  const triplet_candidate own = ARRAY(self, triplet_candidate, candidates)[pair];
  const triplet_sketch *sketches = ARRAY(self, triplet_sketch, sketches), sketch = sketches[pair];
  const int32_t allowed = most_shared(&own);
  for (int32_t rival = begin + yoke_lane(); rival - yoke_lane() < end; rival += YOKE_LANES) {
    const triplet_sketch other = sketches[rival < end ? rival : pair];
    // Each of its bits that a rival lacks stands for a hit or more that they do not share.
    const bool is_suspect =
        other.rank > sketch.rank &&
        own.hit_count - yoke_popcount(sketch.hit_bits & ~other.hit_bits) > allowed;
    for (uint64_t suspects = yoke_ballot(is_suspect); suspects; suspects &= suspects - 1)
      if (count_shared(self, &own, rival - yoke_lane() + lowest_bit(suspects)) > allowed)
        return true;
  }
  return false;
}

// Its own hits settle the fate of most candidates. The others have rivals to look through.
typedef struct verdict {
  bool may_stay;
  int32_t rivals_begin, rivals_end;
} verdict;

YOKE_FUNCTION verdict judge(const bunch *self, int32_t pair) {
  verdict found = {false, 0, 0};
  const int64_t rank = ARRAY(self, triplet_sketch, sketches)[pair].rank;
  if (!rank) return found;
  const triplet_candidate own = ARRAY(self, triplet_candidate, candidates)[pair];
  // A stereo hit may still become its first.
  if (own.first < self->core_begin || own.road.begin >= self->core_end) return found;
  const int32_t own_hits = count_own(self, &own, rank), life = SETTINGS.lifetime;
  found.may_stay = own_hits >= SETTINGS.own_hits;
  if (!found.may_stay || own.hit_count - own_hits <= most_shared(&own)) return found;
  const int32_t *anchors = ARRAY(self, int32_t, anchors), count = self->counts->pairs;
  found.rivals_begin = triplet_search(anchors, 0, pair, self->tick[own.first] - life);
  found.rivals_end = triplet_search(anchors, pair, count, self->tick[own.last] + life + 1);
  return found;
}

// Lists those that stay, in any order.
YOKE_FUNCTION void drop_duplicates(const bunch *self) {
  const int32_t count = self->counts->pairs;
  for (int32_t first = yoke_member() - yoke_lane(); first < count; first += yoke_team_size()) {
    const int32_t pair = first + yoke_lane();
    verdict own = {false, 0, 0};
    rejoin_wave();
    if (pair < count) own = judge(self, pair);
    for (uint64_t open = yoke_ballot(own.rivals_end > 0); open; open &= open - 1) {
      const int lane = lowest_bit(open);
      const int32_t begin = yoke_shuffle_int32(own.rivals_begin, lane);
      const int32_t end = yoke_shuffle_int32(own.rivals_end, lane);
      if (is_beaten(self, first + lane, begin, end) && lane == yoke_lane()) own.may_stay = false;
    }
    if (own.may_stay)
      ARRAY(self, int32_t, tracks)[yoke_atomic_add_int32(&self->counts->tracks, 1)] = pair;
  }
}

#endif
