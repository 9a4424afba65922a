// What the host and the kernels of the refined finder agree on. Units are cm and ns.
#ifndef TRACK_REFINED_SHARED_H
#define TRACK_REFINED_SHARED_H

#include "straws/layout.h"
#include "track/stream_shared.h"

// The index sorts pages of hits by tube. They overlap by half, so a search mostly reads just one.
#define REFINED_PAGE_HITS 1024
#define REFINED_HALF_PAGE (REFINED_PAGE_HITS / 2)
#define REFINED_MOST_BINS 8192 // of tubes in a page; in a larger detector tubes share them
#define REFINED_FARTHEST 30000 // the most hits between a seed and what a search finds; 16 bits
#define REFINED_MOST_HITS 40   // of a leg
#define REFINED_FEWEST_HITS 5  // of a leg, whatever the cuts
#define REFINED_MOST_ROUNDS 5
#define REFINED_GUESSES 3     // that a seed may hand on
#define REFINED_MERGE_DEPTH 6 // the longest chain of legs that is followed to its start

#define REFINED_LATEST 1.2F // longest drifts after a fitted time, until which hits are looked for

// In pitches.
#define REFINED_STEP 1.0F       // a walk's stride
#define REFINED_SIGHT 1.5F      // how far it looks ahead
#define REFINED_CELL 0.5F       // the side of a cell of the map
#define REFINED_CELL_REACH 1.3F // from a cell's centre to the wires that a walk in it may pass
#define REFINED_SEED_REACH 3.1F

enum {
  REFINED_TALLY_CROWDED = TRACK_TALLY_FINDER, // not 0 if a search would have to look farther
  REFINED_TALLY_CRAMPED,                      // not 0 if a round's room ran out
  REFINED_TALLY_LEGS
};

// Work waits in queues, with a list for each class of cost. A kernel takes the dearest first, so
// that the lanes of a wave finish together, and the longest work does not start last.
#define REFINED_CLASSES 8
enum { REFINED_TO_FOLLOW, REFINED_TO_CLIMB, REFINED_TO_FIT, REFINED_QUEUES };

// Zero at the start of each round.
typedef struct refined_counts {
  int32_t seeds, candidates;
  int32_t queued[REFINED_QUEUES][REFINED_CLASSES];
} refined_counts;

// What lies in a cell of the map.
enum { REFINED_OUTSIDE, REFINED_GAP, REFINED_AXIAL, REFINED_STEREO };

// The bins from `first` up to `end`.
typedef struct YOKE_ALIGNED(4) refined_run {
  uint16_t first, end;
} refined_run;

// The tubes around a place: runs of axial ones, and then of stereo ones.
typedef struct YOKE_ALIGNED(8) refined_area {
  int32_t first_run;
  uint8_t axial_runs, stereo_runs;
  uint8_t ground;
} refined_area;

// A hit in the index.
typedef struct YOKE_ALIGNED(8) refined_entry {
  int32_t tick;
  uint16_t tube, place; // in its page, by time
} refined_entry;

typedef struct refined_setup {
  // The map has an area for each square cell, row by row, and then one for each tube.
  int32_t map_side, bin_shift, bin_count;
  float pitch, inverse_pitch, tube_radius;
  float z_low, z_middle, z_high;
  float middle_radius; // halfway through the rows
  straw_drift drift;
  int32_t before, after; // the ticks around its seed in which a leg's hits and their shadows lie
  float dead_time;
  float pt_per_radius; // GeV/c for each cm, with the sign of the field
  float inverse_radiation_length;
  float vertex_spread;
  // The cuts.
  int32_t min_hits;
  float gate, max_gap, max_chi2;
  float looper_radius, looper_time;
} refined_setup;

// What differs from round to round.
typedef struct refined_round {
  uint64_t seed_rows;   // a bit for each row whose hits may seed
  int32_t room;         // for candidates, for legs, and in each class of a queue
  int32_t most_guesses; // that a seed hands on
  float min_score;
  float blur; // a variance that is added to that of each drift radius
} refined_round;

// A point of a helix.
typedef struct refined_pose {
  float x, y, ux, uy; // u is the direction across the beam, of length 1
  float curvature;    // positive if it turns anticlockwise
  float time;         // when the particle passed, less x and y's distance from the beam over c
  float z, slope;     // dz for each cm across the beam
} refined_pose;

// Small changes to a pose: to the left, of the direction, and of its last four members.
enum {
  REFINED_OFFSET,
  REFINED_ANGLE,
  REFINED_CURVATURE,
  REFINED_TIME,
  REFINED_CIRCLE, // so many describe a track without stereo hits
  REFINED_Z = REFINED_CIRCLE,
  REFINED_SLOPE,
  REFINED_HELIX
};

typedef struct refined_filter {
  refined_pose pose;
  float covariance[REFINED_HELIX * (REFINED_HELIX + 1) / 2];
} refined_filter;

// Times in a seed, a candidate or a leg count from the tick of the hit `anchor`.
typedef struct refined_seed {
  refined_pose guesses[REFINED_GUESSES];
  int32_t anchor, guess_count;
  int16_t flanks[2]; // the positions of the hits on both sides of it, less the anchor's
  float score;
} refined_seed;

// What a walk found.
typedef struct refined_trail {
  int32_t hits, stereo_hits;
  float chi2;
  float length;       // from the first hit to the last, across the beam
  float least_radius; // of its drift circles
  float score;        // the logarithm of how much likelier its hits are on a track than by chance
} refined_trail;

typedef struct refined_candidate {
  refined_filter ends[2]; // pointing along the hits; the last walk ended at the first
  refined_trail trail;
  int32_t anchor, guess; // which of its seed's
  int32_t has_z;
  int16_t hits[REFINED_MOST_HITS]; // positions, less the anchor's
} refined_candidate;

// An accepted candidate: one passage of a particle through the tubes.
typedef struct refined_leg {
  refined_pose start, end; // both point the way that it flew
  refined_trail trail;
  int32_t anchor;
  int32_t first_hit;  // of its own, at which `leg_at` has it
  int32_t is_primary; // it leaves the target and reaches the tubes within half a turn
  float collision_time;
  int32_t parent;    // an earlier leg of the same particle, or itself
  int32_t root;      // the leg whose track gets its hits
  int32_t filled;    // of the track's hits
  track_found track; // its time is that of this leg alone
} refined_leg;

// The owner of a hit is a leg, or one of these.
enum { REFINED_FREE = -1, REFINED_TRIED = -2 }; // the latter is free too, but seeds no more

#endif
