// The random numbers that LAMMPS' set-up commands draw, so that a seed means what it does there.
#ifndef MD_SYSTEM_RANDOM_H
#define MD_SYSTEM_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

// Gaussian numbers come in pairs.
typedef struct md_spare {
  bool is_left;
  double value;
} md_spare;

// Park and Miller's minimal standard generator, Commun. ACM 31, 1192 (1988).
enum { MD_PARK_MODULUS = 2147483647, MD_PARK_MAX_SEED = MD_PARK_MODULUS - 1 };

typedef struct md_park {
  uint32_t state;
  md_spare spare;
} md_park;

// Starts after the first `discarded` numbers of the seed's stream.
md_park md_park_seeded(int64_t seed, int discarded);
// A stream of its own for each position.
md_park md_park_at(int64_t seed, const double position[3]);
double md_park_uniform(md_park *park);
double md_park_gaussian(md_park *park);

// Marsaglia and Zaman's RANMAR, as in James, Comput. Phys. Commun. 60, 329 (1990).
enum { MD_RANMAR_LAG = 97, MD_RANMAR_MAX_SEED = 900000000 };

typedef struct md_ranmar {
  uint32_t history[MD_RANMAR_LAG]; // all numbers are in units of 2^-24
  uint32_t carry;
  int cursor;
  md_spare spare;
} md_ranmar;

md_ranmar md_ranmar_seeded(int64_t seed);
double md_ranmar_uniform(md_ranmar *ranmar);
double md_ranmar_gaussian(md_ranmar *ranmar);

#endif
