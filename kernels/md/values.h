// What the host code of md's values shares with their kernels.
#ifndef MD_VALUES_H
#define MD_VALUES_H

#include <yoke/kernel.h>

typedef enum md_attribute_kind {
  MD_ATTRIBUTE_ID,
  MD_ATTRIBUTE_TYPE,
  MD_ATTRIBUTE_MASS,
  MD_ATTRIBUTE_RANK,
  MD_ATTRIBUTE_POSITION,
  MD_ATTRIBUTE_SCALED,
  MD_ATTRIBUTE_UNWRAPPED,
  MD_ATTRIBUTE_SCALED_UNWRAPPED,
  MD_ATTRIBUTE_IMAGE,
  MD_ATTRIBUTE_VELOCITY,
  MD_ATTRIBUTE_FORCE,
  MD_ATTRIBUTE_CHARGE,
  MD_ATTRIBUTE_MOLECULE
} md_attribute_kind;

// Columns of the sums over a group.
enum { MD_BULK_COUNT, MD_BULK_MASS, MD_BULK_MVV, MD_BULK_MOMENT };
enum { MD_BULK_MOMENTUM = MD_BULK_MOMENT + 3, MD_BULK_FORCE = MD_BULK_MOMENTUM + 3 };
enum { MD_BULK_COLUMNS = MD_BULK_FORCE + 3 };
enum { MD_SPIN_MRR, MD_SPIN_MOMENTUM = 6, MD_SPIN_TORQUE = 9, MD_SPIN_COLUMNS = 12 };

typedef struct md_point {
  double at[3];
} md_point;

enum { MD_MAX_TERMS = 256 };

// What an atom-style formula needs that is the same for all atoms.
typedef struct md_terms {
  double ramp, time; // how far the run has come: from 0 to 1, and in simulated time
  uint64_t salt;     // tells its random numbers from those of other formulas
  int64_t step;
  double of[MD_MAX_TERMS];
} md_terms;

#endif
