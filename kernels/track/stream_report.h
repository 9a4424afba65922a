// How a finder's kernels hand in tracks.
#ifndef TRACK_STREAM_REPORT_H
#define TRACK_STREAM_REPORT_H

#include <yoke/kernel.h>

#include "track/stream_shared.h"

// A chunk reports the tracks whose first hit has such a tick.
YOKE_FUNCTION bool track_in_core(track_chunk chunk, int32_t tick) {
  return tick >= chunk.core_begin && tick < chunk.core_end;
}

// Enters a track, in any order, and returns where in `found_hits` the caller is to write its
// positions; `hit_begin` need not be set. Negative where the room has run out: the stream then
// makes more, and has the chunk done again.
YOKE_FUNCTION int32_t track_report(track_chunk chunk, int32_t *tallies, track_found *found,
                                   track_found track) {
  const int32_t place = yoke_atomic_add_int32(&tallies[TRACK_TALLY_TRACKS], 1);
  track.hit_begin = yoke_atomic_add_int32(&tallies[TRACK_TALLY_HITS], track.hit_count);
  if (place >= chunk.track_room || track.hit_begin < 0 ||
      track.hit_begin > chunk.hit_room - track.hit_count)
    return -1;
  found[place] = track;
  return track.hit_begin;
}

#endif
