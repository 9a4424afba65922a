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

// Of the 64 seeds from `first` on, a bit for each that pairs with `seed`. `angles` are its row's.
YOKE_FUNCTION uint64_t find_partners(const triplet_seed *seeds, triplet_seed seed,
                                     const float *angles, int32_t first, int32_t end) {
  uint64_t partners = 0;
  for (int k = 0; k < yoke_min(end - first, 64); k++) {
    const triplet_seed other = seeds[first + k];
    const float turn = yoke_abs(seed.azimuth - other.azimuth);
    if (other.pivot >= 0 && other.first >= seed.begin && other.last < seed.end &&
        yoke_min(turn, 2 * PI - turn) <= angles[other.pivot])
      partners |= UINT64_C(1) << k;
  }
  return partners;
}

// The end of the later seeds that can be in time with one. None are wanted for a seed that makes no
// triplet, or whose candidates can share no hit with a track of the core.
YOKE_FUNCTION int32_t end_of_partners(const bunch *self, int32_t own) {
  const triplet_seed *seeds = ARRAY(self, triplet_seed, seeds), seed = seeds[own];
  if (seed.pivot < 0 || seed.end <= self->core_begin ||
      self->tick[seed.begin] > self->tick[self->core_end - 1] + 2 * SETTINGS.lifetime)
    return own;
  int32_t end = own + 1;
  while (end < self->counts->seeds && seeds[end].hit < seed.end) end += 8;
  return yoke_min(end, self->counts->seeds);
}

// All members call it, with a seed or beyond the last. Returns the new number of pairs.
YOKE_FUNCTION int32_t pair_round(const bunch *self, const float *all_angles, int32_t own,
                                 int32_t total) {
  const triplet_seed *seeds = ARRAY(self, triplet_seed, seeds);
  const int32_t end = own < self->counts->seeds ? end_of_partners(self, own) : own;
  const triplet_seed seed = seeds[end > own ? own : 0];
  const float *angles = &all_angles[(int64_t)yoke_max((int32_t)seed.pivot, 0) * STRAW_MOST_PIVOTS];
  const uint64_t nearest = find_partners(seeds, seed, angles, own + 1, end);
  int32_t count = yoke_popcount(nearest), in_round;
  for (int32_t first = own + 65; first < end; first += 64)
    count += yoke_popcount(find_partners(seeds, seed, angles, first, end));
  int32_t place = total + yoke_team_scan(count, &in_round);
  total += in_round; // below 2^31, as there are fewer than 2^16 seeds
  if (total > self->layout.rooms[TRIPLET_ROOM_PAIRS]) return total;
  for (int32_t first = own + 1; first < end; first += 64) {
    uint64_t left = first == own + 1 ? nearest : find_partners(seeds, seed, angles, first, end);
    for (; left; left &= left - 1)
      ARRAY(self, uint32_t, pairs)[place++] = pack(own, first + lowest_bit(left));
  }
  return total;
}

// The pairs come in the order of their earlier, and then of their later triplet.
YOKE_FUNCTION void pair_triplets(const bunch *self) {
  // Constant memory serves lanes that read different entries one by one.
  YOKE_SHARED float angles[STRAW_MOST_PIVOTS * STRAW_MOST_PIVOTS];
  for (int k = yoke_member(); k < STRAW_MOST_PIVOTS * STRAW_MOST_PIVOTS; k += yoke_team_size())
    angles[k] = SETTINGS.pair_angles[k / STRAW_MOST_PIVOTS][k % STRAW_MOST_PIVOTS];
  yoke_barrier();
  int32_t total = 0;
  for (int32_t first = 0; first < self->counts->seeds; first += yoke_team_size())
    total = pair_round(self, angles, first + yoke_member(), total);
  if (yoke_member() != 0) return;
  self->counts->pairs = has_room(self, TRIPLET_ROOM_PAIRS, total) ? total : 0;
  self->counts->listed = self->counts->tracks = 0;
}

#endif
