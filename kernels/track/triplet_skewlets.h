// Skewlets: hits in the facing rows of two stereo layers, whose wires cross at some z. The stage
// that sorts them into bins, and the slope along the beam that they give a road.
#ifndef TRACK_TRIPLET_SKEWLETS_H
#define TRACK_TRIPLET_SKEWLETS_H

#include "track/triplet_circle.h"

YOKE_FUNCTION const straw_sector_row *sector_row(const bunch *self, int32_t row, int32_t sector) {
  return &self->sector_rows[row * DETECTOR.sector_count + sector];
}

YOKE_FUNCTION float place_of(const straw_sector_row *row, int32_t tube) {
  return yoke_fma((float)(tube - row->first), row->step, row->start);
}

YOKE_FUNCTION int32_t bin_of(const straw_skewlet_bins *bins, float along) {
  const float bin = (along - bins->start) * bins->inverse_width;
  return bins->first + (int32_t)yoke_min(yoke_max(bin, 0.0F), (float)(bins->count - 1));
}

// A bit for each of the 64 entries from `first` on.
YOKE_FUNCTION uint64_t in_time_with(const bunch *self, int32_t hit, int32_t first, int32_t end) {
  const int32_t tick = self->tick[hit];
  uint64_t found = 0;
  for (int k = 0; k < yoke_min(end - first, 64); k++) {
    const int32_t lag = self->tick[high_of(self->entries[first + k])] - tick;
    found |= (uint64_t)(yoke_abs(lag) <= SETTINGS.lifetime) << k;
  }
  return found;
}

// Counts the skewlets of a hit in the inner layer into the ends of their bins, and also files them
// unless `skewlets` is NULL.
YOKE_FUNCTION void join_hit(const bunch *self, int32_t pair, uint32_t entry,
                            triplet_skewlet *skewlets) {
  const straw_tube tube = self->tubes[low_of(entry)];
  const straw_skewlet_bins bins = self->bins[pair * DETECTOR.sector_count + tube.sector];
  if (!bins.count) return;
  const straw_sector_row inner = *sector_row(self, bins.outer_row - 1, tube.sector);
  const straw_sector_row outer = *sector_row(self, bins.outer_row, tube.sector);
  const float place = place_of(&inner, low_of(entry)), closing = inner.lean - outer.lean;
  const float z_low = tube.z_low - DETECTOR.z_middle - SETTINGS.skewlet_reach;
  const float z_high = tube.z_high - DETECTOR.z_middle + SETTINGS.skewlet_reach;
  const tube_range crossed =
      tubes_between(&outer, yoke_fma(closing, z_low, place), yoke_fma(closing, z_high, place));
  const int32_t hit = high_of(entry), end = self->tube_starts[crossed.end];
  for (int32_t first = self->tube_starts[crossed.begin]; first < end; first += 64)
    for (uint64_t left = in_time_with(self, hit, first, end); left; left &= left - 1) {
      const uint32_t other = self->entries[first + lowest_bit(left)];
      const float z = (place_of(&outer, low_of(other)) - place) / closing;
      const triplet_skewlet skewlet = {yoke_fma(inner.lean, z, place), z + DETECTOR.z_middle,
                                       yoke_min(hit, high_of(other)),
                                       yoke_max(hit, high_of(other))};
      const int32_t filed =
          yoke_atomic_add_int32(&self->bin_starts[bin_of(&bins, skewlet.along) + 1], 1);
      if (skewlets) skewlets[filed] = skewlet;
    }
}

// The waves go through the pairs of layers one after another, without starting anew for each.
YOKE_FUNCTION void join_hits(const bunch *self, triplet_skewlet *skewlets) {
  int32_t ahead = yoke_member() - yoke_lane();
  for (int32_t pair = 0; pair < DETECTOR.pair_count; pair++) {
    const int32_t outer_row = self->bins[(int64_t)pair * DETECTOR.sector_count].outer_row;
    const int32_t end = self->tube_starts[sector_row(self, outer_row, 0)->first];
    int32_t first = self->tube_starts[sector_row(self, outer_row - 1, 0)->first] + ahead;
    for (; first < end; first += yoke_team_size()) {
      rejoin_wave();
      if (first + yoke_lane() < end)
        join_hit(self, pair, self->entries[first + yoke_lane()], skewlets);
    }
    ahead = (first - end) / YOKE_LANES * YOKE_LANES;
  }
}

YOKE_FUNCTION void make_skewlets(const bunch *self) {
  int32_t *starts = self->bin_starts;
  for (int32_t bin = yoke_member(); bin <= DETECTOR.skewlet_bin_count; bin += yoke_team_size())
    starts[bin] = 0;
  yoke_barrier();
  join_hits(self, NULL);
  yoke_barrier();
  const bool fit =
      has_room(self, TRIPLET_ROOM_SKEWLETS, sum_up(starts + 1, DETECTOR.skewlet_bin_count));
  if (fit) join_hits(self, ARRAY(self, triplet_skewlet, skewlets));
  if (!fit && yoke_member() == 0) self->counts->tracks = 0;
}

// The sectors in which a road passes the stereo layers, a bit for each.
YOKE_FUNCTION uint32_t stereo_sectors(const bunch *self, triplet_road road) {
  uint32_t sectors = 0;
  for (int32_t k = 0; k < DETECTOR.pair_count * DETECTOR.sector_count; k++) {
    const straw_skewlet_bins bins = self->bins[k];
    const crossing at = cross_plane(road, bins.normal_x, bins.normal_y, bins.distance);
    const float bin = (at.along - bins.start) * bins.inverse_width;
    if (at.exists && bins.count && bin > -1 && bin < (float)(bins.count + 1))
      sectors |= 1U << k % DETECTOR.sector_count;
  }
  return sectors;
}

// Slopes dz/ds are voted for in 64 cells, evenly over all that can reach the stereo layers.
YOKE_FUNCTION float cell_of_slope(float slope) {
  return (slope - SETTINGS.least_slope) / SETTINGS.slope_step;
}

YOKE_FUNCTION uint64_t cells_below(float cell) {
  return cell >= 64 ? UINT64_MAX : (UINT64_C(1) << (int)yoke_max(cell, 0.0F)) - 1;
}

// The slopes that the skewlets on the road allow, in one pair of layers and one sector.
YOKE_FUNCTION uint64_t slopes_in(const bunch *self, triplet_road road, int32_t pair,
                                 int32_t sector) {
  const straw_skewlet_bins bins = self->bins[pair * DETECTOR.sector_count + sector];
  const crossing at = cross_plane(road, bins.normal_x, bins.normal_y, bins.distance);
  if (!bins.count || !at.exists) return 0;
  // A slanting track meets the two wires at different places, and so beside their crossing.
  const straw_sector_row *inner = sector_row(self, bins.outer_row - 1, sector);
  const straw_sector_row *outer = sector_row(self, bins.outer_row, sector);
  const float shift = at.slant * (outer->distance - inner->distance) / (outer->lean - inner->lean);
  const float stretch = yoke_sqrt(yoke_fma(at.slant, at.slant, 1.0F));
  const float reach = SETTINGS.stereo_band * stretch;
  const int32_t *starts = self->bin_starts;
  const int32_t end = starts[bin_of(&bins, yoke_fma(SETTINGS.stereo_band, stretch, at.along)) + 1];
  uint64_t cells = 0;
  for (int32_t k = starts[bin_of(&bins, yoke_fma(-SETTINGS.stereo_band, stretch, at.along))];
       k < end; k++) {
    const triplet_skewlet skewlet = ARRAY(self, triplet_skewlet, skewlets)[k];
    if (skewlet.first < road.begin || skewlet.last >= road.end ||
        yoke_abs(skewlet.along - at.along) > reach)
      continue;
    const float z = skewlet.z + shift;
    const float low = yoke_fma(-SETTINGS.skewlet_reach, stretch, z) / at.path;
    const float high = yoke_fma(SETTINGS.skewlet_reach, stretch, z) / at.path;
    cells |= cells_below(cell_of_slope(high) + 1) & ~cells_below(cell_of_slope(low));
  }
  return cells;
}

// The middle one of the slopes that the most pairs of layers allow; NaN without a skewlet.
YOKE_FUNCTION float vote_on_slope(const bunch *self, triplet_road road, uint32_t sectors) {
  uint64_t once = 0, twice = 0, thrice = 0;
  for (int32_t pair = 0; pair < DETECTOR.pair_count; pair++) {
    uint64_t cells = 0;
    for (uint32_t left = sectors; left; left &= left - 1)
      cells |= slopes_in(self, road, pair, lowest_bit(left));
    thrice |= twice & cells;
    twice |= once & cells;
    once |= cells;
  }
  if (!once) return NAN;
  uint64_t best = twice ? twice : once;
  if (thrice) best = thrice;
  for (int below = yoke_popcount(best) / 2; below > 0; below--) best &= best - 1;
  const float cell = (float)lowest_bit(best);
  return yoke_fma(cell + 0.5F, SETTINGS.slope_step, SETTINGS.least_slope);
}

#endif
