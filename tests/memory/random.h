// Seeded numbers for the property tests.
#ifndef YOKE_TESTS_MEMORY_RANDOM_H
#define YOKE_TESTS_MEMORY_RANDOM_H

#include <stdint.h>

// From 0 to `limit` - 1, by Knuth's 64-bit linear congruence.
static inline int64_t draw(uint64_t *seed, int64_t limit) {
  *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return (int64_t)(*seed >> 33) % limit;
}

#endif
