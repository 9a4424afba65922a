// The stage that draws a circle through each pair of triplets, and collects its axial hits.
#ifndef TRACK_TRIPLET_ASSOCIATE_H
#define TRACK_TRIPLET_ASSOCIATE_H

#include "track/triplet_circle.h"

// Most candidates have no more, and so are associated only once.
enum { USUAL_HITS = 32 };

typedef struct hit_list {
  uint32_t *entries;
  int32_t room, count; // those beyond the room are only counted
} hit_list;

YOKE_FUNCTION bool belongs(const bunch *self, triplet_road road, uint32_t entry) {
  return is_in_time(road, high_of(entry)) &&
         is_on_road(road, self->wires[low_of(entry)], SETTINGS.band);
}

YOKE_FUNCTION void test_hit(const bunch *self, triplet_road road, uint32_t entry, hit_list *list) {
  if (!belongs(self, road, entry)) return;
  if (list->count < list->room) list->entries[list->count] = entry;
  list->count++;
}

YOKE_FUNCTION void test_tubes(const bunch *self, triplet_road road, tube_range tubes,
                              hit_list *list) {
  if (tubes.begin >= tubes.end) return;
  const int32_t end = self->tube_starts[tubes.end];
  for (int32_t at = self->tube_starts[tubes.begin]; at < end; at++)
    test_hit(self, road, self->entries[at], list);
}

YOKE_FUNCTION void test_panel(const bunch *self, triplet_road road, const triplet_panel *panel,
                              hit_list *list) {
  for (int32_t k = panel->first; k < panel->end; k += DETECTOR.sector_count) {
    const straw_sector_row row = self->sector_rows[k];
    tube_range near, far;
    cross_row(road, &row, SETTINGS.band, &near, &far);
    test_tubes(self, road, near, list);
    test_tubes(self, road, far, list);
  }
}

// Panels are chosen first, so that lanes go through different ones side by side.
YOKE_FUNCTION void associate(const bunch *self, triplet_road road, hit_list *list) {
  if (SETTINGS.tests_every_hit) {
    for (int32_t hit = road.begin; hit < road.end; hit++)
      test_hit(self, road, pack(hit, self->tube[hit]), list);
    return;
  }
  for (int32_t first = 0; first < SETTINGS.panel_count; first += 32) {
    const triplet_panel *panels = self->panels + first;
    uint32_t crossed = 0;
    for (int k = 0; k < yoke_min(SETTINGS.panel_count - first, 32); k++)
      crossed |= (uint32_t)may_cross(road, panels[k], SETTINGS.band) << k;
    for (; crossed; crossed &= crossed - 1)
      test_panel(self, road, &panels[lowest_bit(crossed)], list);
  }
}

YOKE_FUNCTION bool has_enough_hits(triplet_road road, int32_t count) {
  bool has_enough = false;
  YOKE_UNROLL
  for (int tier = 0; tier < TRIPLET_TIERS; tier++)
    has_enough |= count >= SETTINGS.tier_hits[tier] &&
                  yoke_abs(road.curvature) < SETTINGS.tier_curvatures[tier];
  return has_enough;
}

// A hit is worth 1 on the circle and 1/2 at the edge of the band, in integers, which add up in any
// order. Pairs are in the same order in every bunch, so that order can break ties.
YOKE_FUNCTION triplet_sketch rank_candidate(const bunch *self, int32_t pair,
                                            triplet_candidate *candidate) {
  const uint32_t *entries = ARRAY(self, uint32_t, lists) + candidate->list_begin;
  const float band = SETTINGS.band, loss = 512 / (band * band);
  int32_t first = TRIPLET_MOST_HITS, last = 0, merit = 0;
  triplet_sketch sketch = {0, 0};
  for (int32_t k = 0; k < candidate->hit_count; k++) {
    const int32_t hit = high_of(entries[k]);
    const float miss = miss_of(candidate->road, self->wires[low_of(entries[k])], band);
    merit += 1024 - (int32_t)(miss * miss * loss);
    first = yoke_min(first, hit);
    last = yoke_max(last, hit);
    sketch.hit_bits |= UINT64_C(1) << (hit & 63);
  }
  candidate->first = (uint16_t)first;
  candidate->last = (uint16_t)last;
  sketch.rank = (int64_t)merit << 32 | (INT32_MAX - pair);
  for (int32_t k = 0; k < candidate->hit_count; k++)
    yoke_atomic_max_int64(&ARRAY(self, int64_t, best_ranks)[high_of(entries[k])], sketch.rank);
  return sketch;
}

// Returns whether the candidate passes the cuts, and then lists its hits.
YOKE_FUNCTION bool collect_hits(const bunch *self, triplet_candidate *candidate) {
  uint32_t usual[USUAL_HITS];
  hit_list list = {usual, USUAL_HITS, 0};
  associate(self, candidate->road, &list);
  if (!has_enough_hits(candidate->road, list.count)) return false;
  candidate->hit_count = list.count;
  candidate->list_begin = yoke_atomic_add_int32(&self->counts->listed, list.count);
  if (candidate->list_begin < 0 || candidate->list_begin > INT32_MAX - list.count ||
      !has_room(self, TRIPLET_ROOM_LISTED, candidate->list_begin + list.count))
    return false;
  hit_list whole = {ARRAY(self, uint32_t, lists) + candidate->list_begin, list.count, 0};
  if (list.count > USUAL_HITS)
    associate(self, candidate->road, &whole);
  else
    for (int32_t k = 0; k < list.count; k++) whole.entries[k] = usual[k];
  return true;
}

YOKE_FUNCTION void make_candidate(const bunch *self, int32_t pair) {
  const uint32_t both = ARRAY(self, uint32_t, pairs)[pair];
  const triplet_seed *seeds = ARRAY(self, triplet_seed, seeds);
  const triplet_seed one = seeds[high_of(both)], other = seeds[low_of(both)];
  const triplet_point *centres = ARRAY(self, triplet_point, centres);
  const triplet_point inner = centres[one.pivot < other.pivot ? high_of(both) : low_of(both)];
  const triplet_point outer = centres[one.pivot < other.pivot ? low_of(both) : high_of(both)];
  triplet_candidate candidate = {road_through(inner, outer), 0, 0, 0, 0, {one.hit, other.hit}};
  candidate.road.begin = one.begin > other.begin ? one.begin : other.begin;
  candidate.road.end = one.end < other.end ? one.end : other.end;
  triplet_sketch sketch = {0, 0};
  if (square_of(inner) < square_of(outer) && collect_hits(self, &candidate)) {
    sketch = rank_candidate(self, pair, &candidate);
    ARRAY(self, triplet_candidate, candidates)[pair] = candidate;
  }
  ARRAY(self, triplet_sketch, sketches)[pair] = sketch;
  ARRAY(self, int32_t, anchors)[pair] = self->tick[one.hit];
}

YOKE_FUNCTION void make_candidates(const bunch *self) {
  const int32_t count = self->counts->pairs;
  for (int32_t pair = yoke_member(); pair < count; pair += yoke_team_size())
    make_candidate(self, pair);
}

#endif
