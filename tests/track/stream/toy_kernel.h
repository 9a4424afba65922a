// A finder whose tracks test_stream.py can work out: a hit with none of its kind shortly before it
// starts a track of all of that kind soon after it.
#include "track/stream_report.h"

YOKE_FUNCTION bool are_akin(int32_t tube, int32_t other, int32_t kinds) {
  return tube % kinds == other % kinds;
}

// It takes `workspace` for the most hits that it can put on a track.
YOKE_FLAT(toy_find, (track_chunk, chunk), (int32_t, before), (int32_t, after), (int32_t, kinds),
          (int32_t, workspace), (const int32_t *, ticks), (const int32_t *, tubes),
          (int32_t *, tallies), (track_found *, found), (int32_t *, found_hits)) {
  const int32_t first = (int32_t)yoke_item(0);
  if (!track_in_core(chunk, ticks[first])) return;
  for (int32_t k = first - 1; k >= 0 && ticks[k] >= ticks[first] - before; k--)
    if (are_akin(tubes[k], tubes[first], kinds)) return;
  int32_t end = first, count = 0;
  for (; end < chunk.hits && ticks[end] <= ticks[first] + after; end++)
    count += are_akin(tubes[end], tubes[first], kinds);
  if (count > workspace) {
    yoke_atomic_max_int32(&tallies[TRACK_TALLY_FINDER], count);
    return;
  }
  // Two tracks of one first hit, the later one first.
  for (int32_t key = 1; key >= 0; key--) {
    const track_found track = {first, key,          0, count, 2 * key - 1, tubes[first],
                               1,     (float)count, 2, 3,     -4};
    int32_t at = track_report(chunk, tallies, found, track);
    for (int32_t k = end - 1; k >= first && at >= 0; k--)
      if (are_akin(tubes[k], tubes[first], kinds)) found_hits[at++] = k;
  }
}
