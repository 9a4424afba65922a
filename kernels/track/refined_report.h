// Stage 7: hands in a track for each root leg, with the hits of all that were joined to it.
#ifndef TRACK_REFINED_REPORT_H
#define TRACK_REFINED_REPORT_H

#include "track/refined_shared.h"
#include "track/stream_report.h"

YOKE_FLAT(refined_count, (const int32_t *, owners), (refined_leg *, legs)) {
  const int32_t hit = (int32_t)yoke_item(0);
  if (owners[hit] < 0) return;
  track_found *track = &legs[legs[owners[hit]].root].track;
  yoke_atomic_add_int32(&track->hit_count, 1);
  yoke_atomic_min_int32(&track->first_hit, hit);
}

// Tracks share no hits, so none needs a key.
YOKE_FLAT(refined_report, (refined_setup, setup), (track_chunk, chunk), (const int32_t *, ticks),
          (refined_leg *, legs), (int32_t *, tallies), (track_found *, found)) {
  if (yoke_item(0) >= tallies[REFINED_TALLY_LEGS]) return;
  refined_leg *leg = &legs[yoke_item(0)];
  track_found track = leg->track;
  leg->track.hit_begin = -1;
  if (track.hit_count < setup.min_hits || !track_in_core(chunk, ticks[track.first_hit])) return;
  track.time = leg->collision_time +
               (float)(ticks[leg->anchor] - ticks[track.first_hit]) / TRACK_TICKS_PER_NS;
  leg->track.hit_begin = track_report(chunk, tallies, found, track);
}

YOKE_FLAT(refined_fill, (const int32_t *, owners), (refined_leg *, legs), (int32_t *, found_hits)) {
  const int32_t hit = (int32_t)yoke_item(0);
  if (owners[hit] < 0) return;
  refined_leg *root = &legs[legs[owners[hit]].root];
  if (root->track.hit_begin >= 0)
    found_hits[root->track.hit_begin + yoke_atomic_add_int32(&root->filled, 1)] = hit;
}

#endif
