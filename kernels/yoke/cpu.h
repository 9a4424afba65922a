// The dialect on the CPU, where a team is one member and threads share out the grid.
#ifndef YOKE_CPU_H
#define YOKE_CPU_H

#include <yoke/host.h>

#define YOKE_ON_GPU 0
#define YOKE_LANES 1
#define YOKE_MAX_TEAM 1
#define YOKE_SHARED
#define YOKE_SUM_LOOP(...) YOKE_PRAGMA(omp simd reduction(+ : __VA_ARGS__))
#define YOKE_UNROLL YOKE_PRAGMA(GCC unroll 32)

YOKE_FUNCTION int yoke_member(void) { return 0; }
YOKE_FUNCTION int yoke_team_size(void) { return 1; }
YOKE_FUNCTION int yoke_lane(void) { return 0; }
YOKE_FUNCTION void yoke_barrier(void) {}
YOKE_FUNCTION uint64_t yoke_ballot(bool condition) { return condition; }

#define yoke_shuffle_int32(value, lane) ((void)(lane), (int32_t)(value))
#define yoke_shuffle_int64(value, lane) ((void)(lane), (int64_t)(value))
#define yoke_shuffle_float(value, lane) ((void)(lane), (float)(value))
#define yoke_shuffle_double(value, lane) ((void)(lane), (double)(value))

// Set by the back end for each launch: a lone thread needs no locked instructions.
YOKE_EXPORTED __attribute__((weak)) bool yoke_is_threaded; // NOLINT(misc-definitions-in-headers)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators.
#define YOKE_DEFINE_ATOMIC_ADD(type)                                                               \
  YOKE_FUNCTION type##_t yoke_atomic_add_##type(type##_t *address, type##_t value) {               \
    if (yoke_is_threaded) return __atomic_fetch_add(address, value, __ATOMIC_RELAXED);             \
    const type##_t old = *address;                                                                 \
    *address = (type##_t)((u##type##_t)old + (u##type##_t)value);                                  \
    return old;                                                                                    \
  }

#define YOKE_DEFINE_ATOMIC_BOUND(name, beats, type)                                                \
  YOKE_FUNCTION type##_t yoke_atomic_##name##_##type(type##_t *address, type##_t value) {          \
    type##_t old = __atomic_load_n(address, __ATOMIC_RELAXED);                                     \
    while (value beats old)                                                                        \
      if (__atomic_compare_exchange_n(address, &old, value, true, __ATOMIC_RELAXED,                \
                                      __ATOMIC_RELAXED))                                           \
        break;                                                                                     \
    return old;                                                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

YOKE_DEFINE_ATOMIC_ADD(int32)
YOKE_DEFINE_ATOMIC_ADD(int64)
YOKE_DEFINE_ATOMIC_BOUND(min, <, int32)
YOKE_DEFINE_ATOMIC_BOUND(min, <, int64)
YOKE_DEFINE_ATOMIC_BOUND(max, >, int32)
YOKE_DEFINE_ATOMIC_BOUND(max, >, int64)

#endif
