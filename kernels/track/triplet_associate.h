// The stage that draws a circle through each pair of triplets, and collects its axial hits.
#ifndef TRACK_TRIPLET_ASSOCIATE_H
#define TRACK_TRIPLET_ASSOCIATE_H

#include "track/triplet_circle.h"

YOKE_FUNCTION bool belongs(const bunch *self, triplet_road road, uint32_t entry) {
  return is_in_time(road, high_of(entry)) &&
         is_on_road(road, self->wires[low_of(entry)], SETTINGS.band);
}

// Lanes differ much in their numbers of entries, so this loop does as little as it can.
YOKE_FUNCTION void gather_tubes(const bunch *self, triplet_road road, tube_range tubes,
                                hit_list *list) {
  if (tubes.begin >= tubes.end) return;
  const uint32_t least = pack(road.begin, 0), span = pack(road.end - road.begin, 0);
  const int32_t end = self->tube_starts[tubes.end];
  for (int32_t at = self->tube_starts[tubes.begin]; at < end; at++)
    append_if(list, self->entries[at] - least < span, self->entries[at]);
}

YOKE_FUNCTION void gather_panel(const bunch *self, triplet_road road, const triplet_panel *panel,
                                hit_list *list) {
  const int32_t end = panel->end;
  for (int32_t k = panel->first; k < end; k += DETECTOR.sector_count) {
    const straw_sector_row row = self->sector_rows[k];
    tube_range near, far;
    cross_row(road, &row, SETTINGS.band, &near, &far);
    gather_tubes(self, road, near, list);
    gather_tubes(self, road, far, list);
  }
}

// Lists all hits that belong to the road, and a few that are in time but just beside it.
// Panels are chosen first, so that lanes go through different ones side by side.
YOKE_FUNCTION void gather_hits(const bunch *self, triplet_road road, hit_list *list) {
  if (SETTINGS.tests_every_hit) {
    for (int32_t hit = road.begin; hit < road.end; hit++)
      append_if(list, belongs(self, road, pack(hit, self->tube[hit])), pack(hit, self->tube[hit]));
    return;
  }
  for (int32_t first = 0; first < SETTINGS.panel_count; first += 32) {
    const triplet_panel *panels = self->panels + first;
    uint32_t crossed = 0;
    for (int k = 0; k < yoke_min(SETTINGS.panel_count - first, 32); k++)
      crossed |= (uint32_t)may_cross(road, panels[k], SETTINGS.band) << k;
    for (; crossed; crossed &= crossed - 1)
      gather_panel(self, road, &panels[lowest_bit(crossed)], list);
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

// Keeps those of the gathered hits that belong to the candidate, and describes them. A hit is worth
// 1 on the circle and 1/2 at the edge of the band, in integers, which add up in any order. Pairs
// are in the same order in every bunch, so that order can break ties.
YOKE_FUNCTION triplet_sketch sift(const bunch *self, int32_t pair, hit_list list,
                                  triplet_candidate *candidate) {
  const float band = SETTINGS.band, loss = 512 / (band * band);
  int32_t count = 0, first = TRIPLET_MOST_HITS, last = 0, merit = 0;
  triplet_sketch sketch = {0, 0};
  for (int32_t k = 0; k < list.count; k++) {
    const uint32_t entry = list.entries[k];
    const triplet_point wire = self->wires[low_of(entry)];
    const bool is_kept = is_on_road(candidate->road, wire, band);
    const float miss = miss_of(candidate->road, wire, band);
    list.entries[count] = entry;
    count += is_kept;
    merit += is_kept ? 1024 - (int32_t)(miss * miss * loss) : 0;
    first = is_kept ? yoke_min(first, high_of(entry)) : first;
    last = is_kept ? yoke_max(last, high_of(entry)) : last;
    sketch.hit_bits |= (uint64_t)is_kept << (high_of(entry) & 63);
  }
  candidate->hit_count = count;
  candidate->first = (uint16_t)first;
  candidate->last = (uint16_t)last;
  if (has_enough_hits(candidate->road, count))
    sketch.rank = (int64_t)merit << 32 | (INT32_MAX - pair);
  return sketch;
}

// NULL where the room has run out.
YOKE_FUNCTION uint32_t *claim_list(const bunch *self, triplet_candidate *candidate, int32_t count) {
  const int32_t begin = candidate->list_begin = yoke_atomic_add_int32(&self->counts->listed, count);
  if (begin < 0 || begin > INT32_MAX - count || !has_room(self, TRIPLET_ROOM_LISTED, begin + count))
    return NULL;
  return ARRAY(self, uint32_t, lists) + begin;
}

// All of a wave call it; a lane without a candidate has an empty window. One that passes the cuts
// gets a rank, lists its hits, and bids for each.
YOKE_FUNCTION triplet_sketch associate(const bunch *self, int32_t pair,
                                       triplet_candidate *candidate) {
  uint32_t usual[USUAL_HITS];
  hit_list list = {usual, USUAL_HITS, 0}, whole = {NULL, 0, 0};
  if (candidate->road.begin < candidate->road.end) gather_hits(self, candidate->road, &list);
  rejoin_wave();
  if (has_enough_hits(candidate->road, list.count))
    whole.entries = claim_list(self, candidate, list.count);
  whole.room = list.count;
  const bool is_usual = list.count <= USUAL_HITS;
  triplet_sketch sketch = {0, 0};
  if (whole.entries && !is_usual) {
    gather_hits(self, candidate->road, &whole);
    sketch = sift(self, pair, whole, candidate);
  }
  rejoin_wave();
  if (whole.entries && is_usual) sketch = sift(self, pair, list, candidate);
  const int32_t count = sketch.rank ? candidate->hit_count : 0;
  for (int32_t k = 0; yoke_ballot(k < count); k++) {
    if (k >= count) continue;
    const uint32_t entry = is_usual ? usual[k] : whole.entries[k];
    whole.entries[k] = entry;
    yoke_atomic_max_int64(&ARRAY(self, int64_t, best_ranks)[high_of(entry)], sketch.rank);
  }
  return sketch;
}

YOKE_FUNCTION triplet_candidate draw_candidate(const bunch *self, int32_t pair) {
  const uint32_t both = ARRAY(self, uint32_t, pairs)[pair];
  const triplet_seed *seeds = ARRAY(self, triplet_seed, seeds);
  const triplet_seed one = seeds[high_of(both)], other = seeds[low_of(both)];
  const triplet_point *centres = ARRAY(self, triplet_point, centres);
  const triplet_point inner = centres[one.pivot < other.pivot ? high_of(both) : low_of(both)];
  const triplet_point outer = centres[one.pivot < other.pivot ? low_of(both) : high_of(both)];
  triplet_candidate candidate = {road_through(inner, outer), 0, 0, 0, 0, {one.hit, other.hit}};
  candidate.road.begin = one.begin > other.begin ? one.begin : other.begin;
  if (square_of(inner) < square_of(outer))
    candidate.road.end = one.end < other.end ? one.end : other.end;
  return candidate;
}

YOKE_FUNCTION void make_candidates(const bunch *self) {
  const int32_t count = self->counts->pairs;
  for (int32_t pair = yoke_member(); pair - yoke_lane() < count; pair += yoke_team_size()) {
    rejoin_wave();
    triplet_candidate candidate = draw_candidate(self, yoke_min(pair, count - 1));
    if (pair >= count) candidate.road.end = 0;
    const triplet_sketch sketch = associate(self, pair, &candidate);
    if (pair >= count) continue;
    if (sketch.rank) ARRAY(self, triplet_candidate, candidates)[pair] = candidate;
    ARRAY(self, triplet_sketch, sketches)[pair] = sketch;
    ARRAY(self, int32_t, anchors)[pair] = self->tick[candidate.seed_hits[0]];
  }
}

#endif
