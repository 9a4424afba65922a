// Puts the tracks that a finder has reported in their fixed order, and packs them into columns.
#include <yoke/kernel.h>

#include "track/stream_layout.h"

// The other two are named so that they count as written.
YOKE_FLAT(track_clear_tallies, (int32_t *, tallies), (track_found *, found),
          (int32_t *, found_hits)) {
  (void)found, (void)found_hits;
  tallies[yoke_item(0)] = 0;
}

YOKE_FLAT(track_count_buckets, (const track_found *, found), (int32_t *, counts),
          (int32_t *, places)) {
  const int64_t track = yoke_item(0);
  places[track] = yoke_atomic_add_int32(&counts[found[track].first_hit >> TRACK_BUCKET_SHIFT], 1);
}

YOKE_FLAT(track_fill_buckets, (const track_found *, found), (const int32_t *, starts),
          (const int32_t *, places), (int32_t *, bucketed)) {
  const int32_t track = (int32_t)yoke_item(0);
  bucketed[starts[found[track].first_hit >> TRACK_BUCKET_SHIFT] + places[track]] = track;
}

YOKE_FUNCTION bool comes_before(const track_found *found, int32_t a, int32_t b) {
  if (found[a].first_hit != found[b].first_hit) return found[a].first_hit < found[b].first_hit;
  return found[a].key != found[b].key ? found[a].key < found[b].key : a < b;
}

// `lengths` ends with a zero, so that its prefix sums end with the total.
YOKE_FLAT(track_order_buckets, (const track_found *, found), (const int32_t *, starts),
          (const int32_t *, bucketed), (int32_t *, order), (int32_t *, lengths)) {
  const int32_t track = bucketed[yoke_item(0)];
  const int32_t bucket = found[track].first_hit >> TRACK_BUCKET_SHIFT;
  int32_t position = starts[bucket];
  for (int32_t k = starts[bucket]; k < starts[bucket + 1]; k++)
    position += comes_before(found, bucketed[k], track);
  order[position] = track;
  lengths[position] = found[track].hit_count;
  if (yoke_item(0) == 0) lengths[yoke_item_count(0)] = 0;
}

// Without a field, a path tells neither the charge nor the momentum.
YOKE_FLAT(track_write_columns, (int64_t, origin), (int32_t, has_field),
          (const track_found *, found), (const int32_t *, order), (const int32_t *, ticks),
          (int32_t *, charge), (float *, pt), (float *, azimuth), (float *, pz), (double *, time),
          (float *, chi2), (int32_t *, ndf), (int32_t *, hit_count)) {
  const int64_t row = yoke_item(0);
  const track_found track = found[order[row]];
  charge[row] = has_field ? track.charge : 0;
  pt[row] = has_field ? track.pt : NAN;
  azimuth[row] = track.azimuth;
  pz[row] = has_field ? track.pz : NAN;
  time[row] = (double)(origin + ticks[track.first_hit]) / TRACK_TICKS_PER_NS + track.time;
  chi2[row] = track.chi2;
  ndf[row] = track.ndf;
  hit_count[row] = track.hit_count;
}

YOKE_FLAT(track_write_hits, (int64_t, first_row), (const track_found *, found),
          (const int32_t *, order), (const int32_t *, found_hits), (const int32_t *, rows),
          (const int32_t *, offsets), (int64_t *, hit_index)) {
  const int64_t track = yoke_item(0) / TRACK_LIST_ITEMS;
  const int32_t *positions = found_hits + found[order[track]].hit_begin;
  const int32_t first = offsets[track], count = offsets[track + 1] - first;
  for (int32_t k = (int32_t)(yoke_item(0) % TRACK_LIST_ITEMS); k < count; k += TRACK_LIST_ITEMS) {
    const int32_t position = positions[k];
    int32_t earlier = 0;
    for (int32_t other = 0; other < count; other++) earlier += positions[other] < position;
    hit_index[first + earlier] = first_row + rows[position];
  }
}
