// What the stream and the finders agree on, on the host and on the device.
#ifndef TRACK_STREAM_SHARED_H
#define TRACK_STREAM_SHARED_H

// A hit's tick is floor(time * TRACK_TICKS_PER_NS), less a whole number that is common to its
// chunk. So differences are exact, and the same in whichever chunk they are taken.
#define TRACK_TICKS_PER_NS 32
// A chunk's ticks lie from 0 to below this (34 ms), which leaves room for sums.
#define TRACK_MOST_TICKS (1 << 30)

typedef struct track_chunk {
  int32_t hits;                 // at least 1; a hit's position is its index among them
  int32_t ticks;                // all lie below this; the first and the last need not be near it
  int32_t core_begin, core_end; // in ticks; the end is not part of the core
  int32_t track_room, hit_room; // the rows of `found` and `found_hits`
} track_chunk;

// Counters that are zero when a finder starts on a chunk, and that the host sees afterwards.
enum {
  TRACK_TALLY_TRACKS, // claimed, also beyond the room
  TRACK_TALLY_HITS,
  TRACK_TALLY_FINDER, // from here on they are the finder's own
  TRACK_TALLY_COUNT = TRACK_TALLY_FINDER + 14
};

typedef struct track_found {
  int32_t first_hit; // the least of its positions
  int32_t key;       // orders the tracks of one first hit, in the same way in any chunk; no ties
  int32_t hit_begin, hit_count; // its distinct positions in `found_hits`, in any order
  int32_t charge;               // +1 or -1
  int32_t ndf;                  // of the fit
  float chi2;
  float pt, pz;  // GeV/c; pz is NaN where it was not measured
  float azimuth; // of the momentum where the track is nearest to the beam, from -pi to pi
  float time;    // of the collision, in ns after the tick of the first hit: mostly negative
} track_found;

#endif
