// The last stage: adds the stereo hits to the candidates that are left, fits and reports them.
// Sums are of integers, so the order of a track's hits does not matter.
#ifndef TRACK_TRIPLET_REPORT_H
#define TRACK_TRIPLET_REPORT_H

#include "track/stream_report.h"
#include "track/triplet_skewlets.h"

enum { UNITS_PER_CM = 1024 };

// For a least-squares fit of miss = x a + y b over the hits.
typedef struct moments {
  int64_t aa, ab, bb, a_miss, b_miss, miss_miss;
  int64_t ticks; // since the first hit in time with the road
  int32_t count, first;
} moments;

YOKE_FUNCTION int64_t in_units(float cm) { return (int32_t)(cm * UNITS_PER_CM); }

YOKE_FUNCTION void add_hit(const bunch *self, triplet_road road, int32_t hit, float a, float b,
                           float miss, moments *sums) {
  sums->aa += in_units(a) * in_units(a);
  sums->ab += in_units(a) * in_units(b);
  sums->bb += in_units(b) * in_units(b);
  sums->a_miss += in_units(a) * in_units(miss);
  sums->b_miss += in_units(b) * in_units(miss);
  sums->miss_miss += in_units(miss) * in_units(miss);
  sums->ticks += self->tick[hit] - self->tick[road.begin];
  sums->first = yoke_min(sums->first, hit);
  sums->count++;
}

YOKE_FUNCTION moments no_moments(void) {
  const moments none = {0, 0, 0, 0, 0, 0, 0, 0, TRIPLET_MOST_HITS};
  return none;
}

// Turning the road by x and bending it by -y takes x a + y b off a hit's miss.
YOKE_FUNCTION moments sum_axial_hits(const bunch *self, const triplet_candidate *candidate) {
  const uint32_t *entries = ARRAY(self, uint32_t, lists) + candidate->list_begin;
  const triplet_road road = candidate->road;
  moments sums = no_moments();
  for (int32_t k = 0; k < candidate->hit_count; k++) {
    const triplet_point wire = self->wires[low_of(entries[k])];
    add_hit(self, road, high_of(entries[k]), -ahead_of(road, wire.x, wire.y), square_of(wire) / 2,
            miss_of(road, wire, 0), &sums);
  }
  return sums;
}

// The circle through the origin that is nearest to the wires. `misses` gets the sum of squares.
YOKE_FUNCTION triplet_road fit_circle(triplet_road road, const moments *sums, double *misses) {
  const double aa = (double)sums->aa, ab = (double)sums->ab, bb = (double)sums->bb;
  const double a_miss = (double)sums->a_miss, b_miss = (double)sums->b_miss;
  const double determinant = yoke_fma(aa, bb, -ab * ab);
  *misses = (double)sums->miss_miss;
  if (determinant <= 1e-6 * aa * bb) return road;
  const double x = yoke_fma(a_miss, bb, -b_miss * ab) / determinant;
  const double y = yoke_fma(b_miss, aa, -a_miss * ab) / determinant;
  *misses -= yoke_fma(x, a_miss, y * b_miss);
  const float turn = (float)x, scale = 1 / yoke_sqrt(yoke_fma(turn, turn, 1.0F));
  const triplet_road fitted = {yoke_fma(-turn, road.direction_y, road.direction_x) * scale,
                               yoke_fma(turn, road.direction_x, road.direction_y) * scale,
                               (road.curvature - (float)y) * scale, road.begin, road.end};
  return fitted;
}

typedef struct helix {
  triplet_road road;
  float slope;      // dz/ds; NaN where it is unknown
  uint32_t sectors; // in which it passes the stereo layers
} helix;

// A wire counts where it is at the z at which the helix passes its row.
YOKE_FUNCTION void add_stereo_row(const bunch *self, const helix *track, straw_sector_row row,
                                  moments *sums, hit_list *list) {
  const triplet_road road = track->road;
  const crossing at = cross_plane(road, row.normal_x, row.normal_y, row.distance);
  if (!at.exists) return;
  const float z = at.path * track->slope;
  const float stretch = yoke_sqrt(yoke_fma(at.slant, at.slant, 1.0F));
  const float place =
      yoke_fma(-row.lean, yoke_fma(at.path, track->slope, -DETECTOR.z_middle), at.along);
  const tube_range tubes = tubes_between(&row, yoke_fma(-SETTINGS.stereo_band, stretch, place),
                                         yoke_fma(SETTINGS.stereo_band, stretch, place));
  for (int32_t k = self->tube_starts[tubes.begin]; k < self->tube_starts[tubes.end]; k++) {
    const int32_t hit = high_of(self->entries[k]), tube = low_of(self->entries[k]);
    if (!is_in_time(road, hit) || z < self->tubes[tube].z_low - SETTINGS.skewlet_reach ||
        z > self->tubes[tube].z_high + SETTINGS.skewlet_reach)
      continue;
    append_if(list, true, (uint32_t)(self->offset + hit));
    add_hit(self, road, hit, row.lean * at.path / stretch, 0,
            (place - place_of(&row, tube)) / stretch, sums);
  }
}

// Steepening the helix by x takes x a off a hit's miss. Lists the hits' positions.
YOKE_FUNCTION moments sum_stereo_hits(const bunch *self, const helix *track, hit_list *list) {
  moments sums = no_moments();
  if (!yoke_is_finite(track->slope)) return sums;
  for (uint32_t left = track->sectors; left; left &= left - 1)
    for (uint64_t rows = DETECTOR.stereo_rows; rows; rows &= rows - 1)
      add_stereo_row(self, track, *sector_row(self, lowest_bit(rows), lowest_bit(left)), &sums,
                     list);
  return sums;
}

// From the mean drift time, but not after the first hit.
YOKE_FUNCTION float collision_time(const bunch *self, const helix *track, int64_t ticks,
                                   int32_t count, int32_t first) {
  const int64_t lead = self->tick[first] - self->tick[track->road.begin];
  const float mean = (float)(ticks - count * lead) / (float)(count * TRACK_TICKS_PER_NS);
  return yoke_min(mean - SETTINGS.mean_delay, 0.0F);
}

YOKE_FUNCTION track_found measure(const helix *track, const moments *stereo, double misses) {
  // A straight track gets the momentum of a circle of 1 km.
  const float curvature = yoke_max(yoke_abs(track->road.curvature), 1e-5F);
  track_found found = {0, 0, 0, 0, 0, -2, 0, yoke_abs(SETTINGS.pt_per_cm) / curvature, NAN, 0, 0};
  found.charge = (track->road.curvature < 0) == (SETTINGS.pt_per_cm >= 0) ? 1 : -1;
  found.azimuth = yoke_atan2(track->road.direction_y, track->road.direction_x);
  if (stereo->aa > 0) {
    const double steeper = (double)stereo->a_miss / (double)stereo->aa;
    misses += yoke_fma(-steeper, (double)stereo->a_miss, (double)stereo->miss_miss);
    found.pz = found.pt * (track->slope + (float)steeper);
    found.ndf--;
  }
  // Without drift times, a track is anywhere in its tube.
  const float radius = DETECTOR.tube_radius * UNITS_PER_CM;
  found.chi2 = yoke_max((float)misses, 0.0F) * 3 / (radius * radius);
  return found;
}

YOKE_FUNCTION void report_track(const bunch *self, const triplet_candidate *candidate) {
  const moments axial = sum_axial_hits(self, candidate);
  double misses;
  helix track = {fit_circle(candidate->road, &axial, &misses), 0, 0};
  track.sectors = stereo_sectors(self, track.road);
  track.slope = vote_on_slope(self, track.road, track.sectors);
  uint32_t usual[USUAL_HITS];
  hit_list list = {usual, USUAL_HITS, 0};
  const moments stereo = sum_stereo_hits(self, &track, &list);
  const int32_t first = yoke_min(axial.first, stereo.first);
  if (first < self->core_begin || first >= self->core_end ||
      !track_in_core(self->chunk, self->tick[first]))
    return;

  track_found found = measure(&track, &stereo, misses);
  found.first_hit = self->offset + first;
  found.key = (int32_t)pack(candidate->seed_hits[0] - first, candidate->seed_hits[1] - first);
  found.hit_count = axial.count + stereo.count;
  found.ndf += found.hit_count;
  found.time = collision_time(self, &track, axial.ticks + stereo.ticks, found.hit_count, first);
  const int32_t begin = track_report(self->chunk, self->tallies, self->found, found);
  if (begin < 0) return;
  const uint32_t *entries = ARRAY(self, uint32_t, lists) + candidate->list_begin;
  for (int32_t k = 0; k < axial.count; k++)
    self->found_hits[begin + k] = self->offset + high_of(entries[k]);
  hit_list whole = {(uint32_t *)self->found_hits + begin + axial.count, list.count, 0};
  if (list.count > USUAL_HITS)
    sum_stereo_hits(self, &track, &whole);
  else
    for (int32_t k = 0; k < list.count; k++) whole.entries[k] = usual[k];
}

YOKE_FUNCTION void report_tracks(const bunch *self) {
  const int32_t count = self->counts->tracks;
  for (int32_t k = yoke_member(); k - yoke_lane() < count; k += yoke_team_size()) {
    rejoin_wave();
    if (k >= count) continue;
    const triplet_candidate candidate =
        ARRAY(self, triplet_candidate, candidates)[ARRAY(self, int32_t, tracks)[k]];
    report_track(self, &candidate);
  }
}

#endif
