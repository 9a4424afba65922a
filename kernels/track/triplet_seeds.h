// The stages that make triplets around the hits of the pivot rows, and pair them.
#ifndef TRACK_TRIPLET_SEEDS_H
#define TRACK_TRIPLET_SEEDS_H

#include "track/triplet_circle.h"

YOKE_FUNCTION int pivot_of(int32_t tube) {
  int found = -1;
  for (int k = 0; k < DETECTOR.pivot_count; k++)
    if (tube >= SETTINGS.pivot_begin[k] && tube < SETTINGS.pivot_end[k]) found = k;
  return found;
}

// Returns their number. They stay in order of time.
YOKE_FUNCTION int32_t pick_pivot_hits(const bunch *self, triplet_seed *seeds) {
  sieve picks = sieve_over(self->hits);
  int32_t kept = 0;
  for (int32_t hit = picks.begin + yoke_lane(); hit < picks.end; hit += YOKE_LANES)
    kept += pivot_of(self->tube[hit]) >= 0;
  const int32_t count = sieve_open(&picks, kept);
  if (!has_room(self, TRIPLET_ROOM_SEEDS, count)) return 0;
  for (int32_t hit = picks.begin + yoke_lane(); hit - yoke_lane() < picks.end; hit += YOKE_LANES) {
    const bool is_pivot = hit < picks.end && pivot_of(self->tube[hit]) >= 0;
    const int32_t place = sieve_place(&picks, is_pivot);
    if (is_pivot) seeds[place].hit = (uint16_t)hit;
  }
  return count;
}

typedef struct cluster {
  int32_t count, first, last;
  triplet_point sum;
} cluster;

// The hits from `begin` up to `end` in a tube and its axial neighbours.
YOKE_FUNCTION cluster gather(const bunch *self, int32_t middle, int32_t begin, int32_t end) {
  cluster found = {0, end, begin, {0, 0}};
  const int32_t last_neighbour = self->neighbour_offsets[middle + 1];
  for (int32_t k = self->neighbour_offsets[middle]; k <= last_neighbour; k++) {
    const int32_t tube = k < last_neighbour ? self->neighbours[k] : middle;
    const triplet_point wire = self->wires[tube];
    if (!yoke_is_finite(wire.x)) continue;
    for (int32_t at = self->tube_starts[tube]; at < self->tube_starts[tube + 1]; at++) {
      const int32_t hit = high_of(self->entries[at]);
      if (hit < begin || hit >= end) continue;
      found.count++;
      found.first = yoke_min(found.first, hit);
      found.last = yoke_max(found.last, hit);
      found.sum.x += wire.x;
      found.sum.y += wire.y;
    }
  }
  return found;
}

// Where the hits in time with `hit` cannot all stem from one collision: the earliest or the latest
// that can, whichever are more.
YOKE_FUNCTION cluster split(const bunch *self, int32_t hit, cluster all) {
  const int32_t *tick = self->tick, life = SETTINGS.lifetime, tube = self->tube[hit];
  const cluster early = gather(self, tube, all.first,
                               triplet_search(tick, hit, all.last, tick[all.first] + life + 1));
  const cluster late =
      gather(self, tube, triplet_search(tick, all.first, hit, tick[all.last] - life), all.last + 1);
  return early.count > late.count ? early : late;
}

YOKE_FUNCTION triplet_seed seed_around(const bunch *self, int32_t hit, triplet_point *centre) {
  const int32_t *tick = self->tick, life = SETTINGS.lifetime, tube = self->tube[hit];
  const int32_t begin = triplet_search(tick, 0, hit, tick[hit] - life);
  const int32_t end = triplet_search(tick, hit, self->hits, tick[hit] + life + 1);
  cluster found = gather(self, tube, begin, end);
  if (tick[found.last] - tick[found.first] > life) found = split(self, hit, found);
  triplet_seed seed = {0, -1, (uint16_t)hit, (uint16_t)found.first, (uint16_t)found.last, 0, 0};
  if (found.count < SETTINGS.triplet_hits) return seed;
  centre->x = found.sum.x / (float)found.count;
  centre->y = found.sum.y / (float)found.count;
  seed.azimuth = yoke_atan2(centre->y, centre->x);
  seed.pivot = (int16_t)pivot_of(tube);
  seed.begin = (uint16_t)triplet_search(tick, begin, hit, tick[found.last] - life);
  seed.end = (uint16_t)triplet_search(tick, hit, end, tick[found.first] + life + 1);
  return seed;
}

YOKE_FUNCTION void make_triplets(const bunch *self) {
  triplet_seed *seeds = ARRAY(self, triplet_seed, seeds);
  const int32_t count = pick_pivot_hits(self, seeds);
  if (yoke_member() == 0) self->counts->seeds = count;
  yoke_barrier();
  for (int32_t k = yoke_member(); k < count; k += yoke_team_size())
    seeds[k] = seed_around(self, seeds[k].hit, &ARRAY(self, triplet_point, centres)[k]);
}

YOKE_FUNCTION bool do_pair(triplet_seed one, triplet_seed other) {
  if (other.pivot < 0 || other.first < one.begin || other.last >= one.end) return false;
  const float turn = yoke_abs(one.azimuth - other.azimuth);
  return yoke_min(turn, 2 * PI - turn) <= SETTINGS.pair_angles[one.pivot][other.pivot];
}

// Counts the later triplets that pair with one, and lists the pairs unless `pairs` is NULL.
YOKE_FUNCTION int32_t find_partners(const bunch *self, int32_t own, uint32_t *pairs) {
  const triplet_seed *seeds = ARRAY(self, triplet_seed, seeds), seed = seeds[own];
  const int32_t seed_count = self->counts->seeds;
  int32_t count = 0;
  // What ends before the core shares no hit with a track of it.
  if (seed.pivot < 0 || seed.end <= self->core_begin) return 0;
  for (int32_t k = own + 1; k < seed_count; k++) {
    const triplet_seed other = seeds[k];
    if (other.hit >= seed.end) break;
    if (!do_pair(seed, other)) continue;
    if (pairs) pairs[count] = pack(own, k);
    count++;
  }
  return count;
}

// The pairs come in the order of their earlier, and then of their later triplet.
YOKE_FUNCTION void pair_triplets(const bunch *self) {
  const int32_t seed_count = self->counts->seeds, room = self->layout.rooms[TRIPLET_ROOM_PAIRS];
  int32_t total = 0;
  for (int32_t own = yoke_member(); own - yoke_member() < seed_count; own += yoke_team_size()) {
    const int32_t count = own < seed_count ? find_partners(self, own, NULL) : 0;
    int32_t in_round;
    const int32_t place = total + yoke_team_scan(count, &in_round);
    total += in_round; // below 2^31, as there are fewer than 2^16 seeds
    if (count && total <= room) find_partners(self, own, ARRAY(self, uint32_t, pairs) + place);
  }
  if (yoke_member() != 0) return;
  self->counts->pairs = has_room(self, TRIPLET_ROOM_PAIRS, total) ? total : 0;
  self->counts->listed = self->counts->tracks = 0;
}

#endif
