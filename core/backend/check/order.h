// The numbers below a count in a seeded, shuffled order, without storing them.
#ifndef YOKE_BACKEND_CHECK_ORDER_H
#define YOKE_BACKEND_CHECK_ORDER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct check_order {
  uint64_t count, mask, key, visited;
  int shift;
} check_order;

// Advances `seed`, so that each order differs from the last. `count` is at least 1.
static inline check_order check_order_begin(uint64_t *seed, int64_t count) {
  *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  const int bits = 64 - __builtin_clzll((uint64_t)(count - 1) | 1);
  return (check_order){count, (UINT64_C(1) << bits) - 1, *seed >> 16, 0, (bits + 1) / 2};
}

// Each step of the scrambling is one-to-one below the next power of two; the excess is skipped.
static inline bool check_order_next(check_order *order, int64_t *index) {
  while (order->visited <= order->mask) {
    uint64_t x = order->visited++;
    for (int round = 0; round < 3; round++) {
      x = (x * UINT64_C(0x9e3779b97f4a7c15) + (order->key >> 16 * round)) & order->mask;
      x ^= x >> order->shift;
    }
    *index = (int64_t)x;
    if (x < order->count) return true;
  }
  return false;
}

#endif
