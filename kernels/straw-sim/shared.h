// What straw-sim's host side and its kernels agree on.
#ifndef STRAW_SIM_SHARED_H
#define STRAW_SIM_SHARED_H

#include "straws/layout.h"

#define SIM_LONGEST_FLIGHT 300.0F // ns; a generated particle is dropped after this
#define SIM_NOISE_PER_CELL 8.0    // hits in the mean

// Each purpose has random numbers of its own.
enum { SIM_DRAW_COLLISION, SIM_DRAW_SHUFFLE, SIM_DRAW_BIRTH, SIM_DRAW_FLIGHT, SIM_DRAW_NOISE };

enum {
  SIM_TALLY_RAW,       // hits before the dead time, also beyond the room
  SIM_TALLY_KEPT,      // hits of the slice
  SIM_TALLY_UNDECIDED, // tubes that have not rested since the window opened
  SIM_TALLY_COUNT
};

// How particles are generated.
typedef struct sim_physics {
  float mean_pt, peak_pt, peak_width, peak_share;
  float least_cosine, greatest_cosine; // of the polar angle
  float displaced_share, decay_length;
  float mass, field, material, turns;
} sim_physics;

typedef struct sim_collision {
  double time;
  int32_t first_particle; // counted from the window's first
  int32_t first_pattern;  // when mixing: the particle of the file that this one repeats
} sim_collision;

typedef struct sim_birth {
  float momentum[3], vertex[3];
  int32_t charge; // 0 where it is not known
} sim_birth;

// A particle of a file of events, and one of its hits.
typedef struct sim_pattern {
  sim_birth birth;
  int32_t first_hit, hit_count;
} sim_pattern;

typedef struct sim_pattern_hit {
  int32_t tube;
  float flight, radius;
} sim_pattern_hit;

// A slice has the hits from `begin` up to `end`. Those from `opening` on are made too, since they
// may leave a tube dead, and the window holds all collisions that can cause any of them.
typedef struct sim_window {
  uint64_t seed;
  double start; // of the whole stream
  double opening, begin, end;
  double dead_time;
  int64_t first_collision, first_particle; // their numbers in the whole stream
  int64_t room;                            // for raw hits
  int32_t collision_count;
} sim_window;

typedef struct sim_hit {
  double time;
  int32_t tube, particle; // counted from the window's first; -1 for noise
  float radius;
  int32_t arrival; // at its bucket, in any order
} sim_hit;

#endif
