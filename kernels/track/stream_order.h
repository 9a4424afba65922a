// Checks a chunk's hits and puts them in order: a counting sort into bins of time, and then each
// hit counts those of its bin that come before it. So the order of the atomics does not matter.
#include <yoke/team.h>

#include "track/stream_layout.h"

typedef struct YOKE_ALIGNED(16) binned_hit {
  int32_t tick, tube, row, place; // the place is that within its bin
} binned_hit;

// `counts` ends with an empty bin, so that its prefix sums end with the total.
YOKE_FLAT(track_clear_bins, (int32_t *, counts), (int32_t *, faults)) {
  counts[yoke_item(0)] = 0;
  if (yoke_item(0) == 0)
    for (int k = 0; k < TRACK_FAULT_COUNT; k++) faults[k] = 0;
}

// Negative for a time that has no place in the chunk.
YOKE_FUNCTION int32_t tick_of(track_sorting sorting, double time) {
  if (!(yoke_abs(time) <= TRACK_LATEST_TIME)) return -1;
  const int64_t tick = (int64_t)yoke_floor(time * TRACK_TICKS_PER_NS) - sorting.origin;
  return tick >= 0 && tick < sorting.ticks ? (int32_t)tick : -1;
}

YOKE_FUNCTION int32_t tube_of(track_sorting sorting, const int32_t *index_of_id, int32_t id) {
  const int64_t entry = (int64_t)id - sorting.first_id;
  return entry >= 0 && entry < sorting.id_count ? index_of_id[entry] : -1;
}

YOKE_TEAM(track_bin_hits, (track_sorting, sorting), (const int32_t *, index_of_id),
          (const double *, times), (const int32_t *, ids), (int32_t *, counts),
          (binned_hit *, hits), (int32_t *, tile_latest), (int32_t *, faults)) {
  const int32_t first = (int32_t)yoke_team(0) * TRACK_TILE_HITS;
  const int32_t end = yoke_min(first + TRACK_TILE_HITS, sorting.hits);
  int32_t latest = 0;
  for (int32_t row = first + yoke_member(); row < end; row += yoke_team_size()) {
    binned_hit hit = {tick_of(sorting, times[row]), tube_of(sorting, index_of_id, ids[row]), row,
                      0};
    if (hit.tick < 0 || hit.tube < 0) yoke_atomic_max_int32(&faults[TRACK_FAULT_ROW], 1);
    hit.tick = yoke_max(hit.tick, 0);
    hit.place = yoke_atomic_add_int32(&counts[hit.tick >> sorting.bin_shift], 1);
    hits[row] = hit;
    latest = yoke_max(latest, hit.tick);
  }
  latest = (int32_t)yoke_team_max(latest);
  if (yoke_member() == 0) tile_latest[yoke_team(0)] = latest;
}

// The greatest value of the members before this one, or 0.
YOKE_FUNCTION int32_t greatest_before(int32_t value) {
  YOKE_SHARED int32_t of_member[YOKE_MAX_TEAM];
  of_member[yoke_member()] = value;
  yoke_barrier();
  int32_t greatest = 0;
  for (int member = 0; member < yoke_member(); member++)
    greatest = yoke_max(greatest, of_member[member]);
  return greatest;
}

// No hit may be further behind any earlier row than the disorder allows.
YOKE_TEAM(track_check_order, (track_sorting, sorting), (const binned_hit *, hits),
          (const int32_t *, tile_latest), (int32_t *, faults)) {
  const int32_t tile = (int32_t)yoke_team(0), tile_first = tile * TRACK_TILE_HITS;
  int32_t latest = 0;
  for (int32_t k = yoke_member(); k < tile; k += yoke_team_size())
    latest = yoke_max(latest, tile_latest[k]);
  latest = (int32_t)yoke_team_max(latest);

  const int32_t run = (TRACK_TILE_HITS + yoke_team_size() - 1) / yoke_team_size();
  const int32_t first = tile_first + run * yoke_member();
  const int32_t end = yoke_min(first + run, yoke_min(tile_first + TRACK_TILE_HITS, sorting.hits));
  int32_t run_latest = 0, run_earliest = INT32_MAX, lag = 0;
  for (int32_t row = first; row < end; row++) {
    const int32_t tick = hits[row].tick;
    lag = yoke_max(lag, run_latest - tick);
    run_latest = yoke_max(run_latest, tick);
    run_earliest = yoke_min(run_earliest, tick);
  }
  const int32_t latest_in_tile = greatest_before(run_latest);
  lag = yoke_max(lag, yoke_max(latest, latest_in_tile) - run_earliest);
  if (lag > sorting.disorder) yoke_atomic_max_int32(&faults[TRACK_FAULT_ROW], 1);
}

YOKE_FLAT(track_fill_bins, (track_sorting, sorting), (const binned_hit *, hits),
          (const int32_t *, starts), (binned_hit *, binned)) {
  const binned_hit hit = hits[yoke_item(0)];
  binned[starts[hit.tick >> sorting.bin_shift] + hit.place] = hit;
}

YOKE_FUNCTION bool precedes(binned_hit a, binned_hit b) {
  if (a.tick != b.tick) return a.tick < b.tick;
  return a.tube != b.tube ? a.tube < b.tube : a.row < b.row;
}

YOKE_FLAT(track_order_bins, (track_sorting, sorting), (const binned_hit *, binned),
          (const int32_t *, starts), (int32_t *, ticks), (int32_t *, tubes), (int32_t *, rows),
          (int32_t *, faults)) {
  const binned_hit hit = binned[yoke_item(0)];
  const int32_t bin = hit.tick >> sorting.bin_shift, first = starts[bin], end = starts[bin + 1];
  if (end - first > TRACK_MOST_BIN_HITS) {
    yoke_atomic_max_int32(&faults[TRACK_FAULT_CROWD], hit.row + 1);
    return;
  }
  int32_t position = first;
  for (int32_t other = first; other < end; other++) position += precedes(binned[other], hit);
  ticks[position] = hit.tick;
  tubes[position] = hit.tube;
  rows[position] = hit.row;
}
