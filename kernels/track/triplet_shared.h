// What the host and the kernels of the Triplet Finder agree on.
#ifndef TRACK_TRIPLET_SHARED_H
#define TRACK_TRIPLET_SHARED_H

#include "straws/layout.h"
#include "track/stream_shared.h"

// Within a bunch a hit is known by its place among the bunch's hits, in 16 bits. They are in order
// of time, so a range of places is a window of time.
#define TRIPLET_MOST_HITS 65535

// The margins of a bunch, in lifetimes of a hit. A candidate's seed hits lie within one lifetime of
// all its hits, and are chosen from those within one more; so its hits span two at most. The same
// holds for a rival that shares the last of them.
#define TRIPLET_LIVES_BEFORE 2
#define TRIPLET_LIVES_AFTER 4

// The values of the constant STRATEGY. Host streams and host threads have the same kernels.
#define TRIPLET_TEAM 0
#define TRIPLET_HOST 1
#define TRIPLET_DEVICE 2

// What is done to a bunch, in order.
#define TRIPLET_STAGES(apply)                                                                      \
  apply(index_hits) apply(make_triplets) apply(pair_triplets) apply(make_candidates)               \
      apply(drop_duplicates) apply(make_skewlets) apply(report_tracks)

enum { TRIPLET_TEAM_SIZE = 512, TRIPLET_TIERS = 3 };

typedef struct triplet_settings {
  int32_t lifetime; // in ticks
  int32_t triplet_hits;
  float pair_angles[STRAW_MOST_PIVOTS][STRAW_MOST_PIVOTS]; // negative where rows do not pair
  float band;
  int32_t tests_every_hit;
  // A candidate needs the hits of a tier whose curvature it is below.
  int32_t tier_hits[TRIPLET_TIERS];
  float tier_curvatures[TRIPLET_TIERS];
  float shared_part;
  int32_t own_hits;
  float stereo_band, skewlet_reach;
  float pt_per_cm; // with the sign of the field
  float least_slope, slope_step;
  float mean_delay; // from a collision to its hits
  int32_t pivot_begin[STRAW_MOST_PIVOTS], pivot_end[STRAW_MOST_PIVOTS]; // their tubes
  int32_t panel_count;
  straw_detector detector;
} triplet_settings;

// A run of axial rows in one sector. It lies between two radii, and anticlockwise from one
// direction to another.
typedef struct YOKE_ALIGNED(16) triplet_panel {
  float from_x, from_y, to_x, to_y;
  float inner_radius, outer_radius;
  int32_t first, end; // among the sector-rows, in steps of the sector count
} triplet_panel;

typedef struct YOKE_ALIGNED(8) triplet_point {
  float x, y;
} triplet_point;

// Positions in the chunk. A bunch reports the tracks whose first hit is in its core.
typedef struct YOKE_ALIGNED(16) triplet_span {
  int32_t begin, core_begin, core_end, end;
} triplet_span;

// The cluster around a hit in a pivot row.
typedef struct YOKE_ALIGNED(16) triplet_seed {
  float azimuth;
  int16_t pivot;        // -1 where the cluster makes no triplet
  uint16_t hit;         // the one in the pivot row
  uint16_t first, last; // of the cluster
  uint16_t begin, end;  // the hits that can stem from the same collision
} triplet_seed;

// A circle through the origin, and the hits that are in time with it.
typedef struct YOKE_ALIGNED(16) triplet_road {
  float direction_x, direction_y; // at the origin
  float curvature;                // positive if it turns anticlockwise
  uint16_t begin, end;
} triplet_road;

// What it takes to tell that two candidates are no duplicates.
typedef struct YOKE_ALIGNED(16) triplet_sketch {
  uint64_t hit_bits; // of each axial hit, its place modulo 64
  int64_t rank;      // the greater the better; 0 for a candidate that failed the cuts
} triplet_sketch;

typedef struct YOKE_ALIGNED(16) triplet_candidate {
  triplet_road road;
  int32_t list_begin, hit_count; // its axial hits
  uint16_t first, last;          // of these
  uint16_t seed_hits[2];         // the earlier first
} triplet_candidate;

// Two hits whose wires cross at `along` in the plane of their bins, and at `z`.
typedef struct YOKE_ALIGNED(16) triplet_skewlet {
  float along, z;
  int32_t first, last;
} triplet_skewlet;

typedef struct YOKE_ALIGNED(16) triplet_counts {
  int32_t seeds, pairs, listed, tracks;
} triplet_counts;

// What a bunch can run out of. The tally TRACK_TALLY_FINDER + room gets the greatest unmet need.
enum {
  TRIPLET_ROOM_HITS,
  TRIPLET_ROOM_SEEDS,
  TRIPLET_ROOM_PAIRS,
  TRIPLET_ROOM_LISTED,
  TRIPLET_ROOM_SKEWLETS,
  TRIPLET_ROOM_COUNT
};

#define TRIPLET_TALLY_NEXT_BUNCH (TRACK_TALLY_FINDER + TRIPLET_ROOM_COUNT)

// The workspace of one bunch: where its arrays start, in bytes, after the triplet_counts.
typedef struct triplet_layout {
  int32_t slots; // workspaces; bunch b has slot b % slots unless teams pick their bunches
  int32_t bytes;
  int32_t rooms[TRIPLET_ROOM_COUNT];
  int32_t index;                                // from tubes to hits and from bins to skewlets
  int32_t best_ranks;                           // for each hit, of the candidates that have it
  int32_t seeds, centres;                       // for each hit in a pivot row
  int32_t pairs, candidates, sketches, anchors; // for each pair; an anchor is its earlier tick
  int32_t lists, tracks;                        // the candidates' hits, and the pairs that stay
  int32_t skewlets;
} triplet_layout;

#endif
