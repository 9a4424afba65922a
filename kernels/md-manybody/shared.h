// What the host code of the many-body forces hands to their kernels. Both sides include this file.
#ifndef MD_MANYBODY_SHARED_H
#define MD_MANYBODY_SHARED_H

enum { NOT_ACTING = -1 };

// An EAM potential is one array of cubics. Each function is a stretch of it, on one of two grids.
typedef struct eam_grids {
  double cutoff2, per_distance, per_density, largest_density;
  int32_t last_distance, last_density; // the last intervals
} eam_grids;

// Where the functions of an ordered pair of types start, or NOT_ACTING.
typedef struct eam_functions {
  int32_t received, given; // the densities that the first atom gets and causes
  int32_t pair;            // r times the pair energy
  int32_t embedding;       // of the first atom
} eam_functions;

// An atom with more neighbours than this within a three-body cutoff gets a force that is no number.
enum { MOST_BONDS = 64, ATOMS_PER_TEAM = 64 };

// The numbers that the kernels have for each triplet of elements. The cutoff comes first.
enum { TRIPLET_CUTOFF };

enum {
  TERSOFF_MIDDLE = 1, // R
  TERSOFF_HALF_WIDTH, // D
  TERSOFF_PHASE_RATE, // pi / (2 D)
  TERSOFF_A,
  TERSOFF_LAMBDA1,
  TERSOFF_B,
  TERSOFF_LAMBDA2,
  TERSOFF_BETA,
  TERSOFF_N,
  TERSOFF_GAMMA,
  TERSOFF_STRENGTH, // gamma c^2 / d^2
  TERSOFF_D2,
  TERSOFF_H,
  TERSOFF_LINEAR, // lambda3 where m is 1
  TERSOFF_CUBIC,  // lambda3^3 where m is 3
  TERSOFF_NUMBERS
};

enum {
  SW_RANGE = 1, // a sigma
  SW_SIGMA,
  SW_REPULSION,  // A epsilon B sigma^p
  SW_ATTRACTION, // A epsilon sigma^q
  SW_P,
  SW_Q,
  SW_DECAY,    // gamma sigma
  SW_STRENGTH, // lambda epsilon
  SW_COSINE,
  SW_NUMBERS
};

#endif
