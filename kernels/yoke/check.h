// The dialect on `check`, where one thread runs a team's members by turns.
#ifndef YOKE_CHECK_H
#define YOKE_CHECK_H

#include <yoke/host.h>

#ifndef YOKE_LANES // the back end defines it; this is for editors and linters
#define YOKE_LANES 32
#endif

#define YOKE_ON_GPU 1
#define YOKE_MAX_TEAM 1024
#define YOKE_SUM_LOOP(...)
#define YOKE_UNROLL

// Shared arrays have a section of their own, which the back end poisons for each team.
#define YOKE_SHARED static __attribute__((used, section("yoke_shared")))
extern char yoke_shared_begin[] __asm__("__start_yoke_shared") __attribute__((weak));
extern char yoke_shared_end[] __asm__("__stop_yoke_shared") __attribute__((weak));

// NOLINTNEXTLINE(misc-definitions-in-headers): a program is one translation unit.
YOKE_EXPORTED yoke_check_link yoke_check = {.yoke_shared_begin = yoke_shared_begin,
                                            .yoke_shared_end = yoke_shared_end};

#define YOKE_QUOTE(tokens) #tokens
#define YOKE_PLACE(line) __FILE__ ":" YOKE_QUOTE(line)

YOKE_FUNCTION int yoke_member(void) { return yoke_check.yoke_running; }
YOKE_FUNCTION int yoke_team_size(void) { return yoke_check.yoke_size; }
YOKE_FUNCTION int yoke_lane(void) { return yoke_member() % YOKE_LANES; }

#define yoke_barrier()                                                                             \
  ((void)yoke_check.yoke_meet(yoke_check.yoke_crew, true, 0, YOKE_PLACE(__LINE__)))

YOKE_FUNCTION uint64_t yoke_ballot_at(const char *yoke_place, bool yoke_holds) {
  const uint64_t *yoke_votes =
      yoke_check.yoke_meet(yoke_check.yoke_crew, false, yoke_holds, yoke_place);
  uint64_t yoke_mask = 0;
  for (int i = 0; i < YOKE_LANES; i++) yoke_mask |= yoke_votes[i] << i;
  return yoke_mask;
}

#define yoke_ballot(condition) yoke_ballot_at(YOKE_PLACE(__LINE__), condition)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and operators.
// The lane wraps around, as it does on a GPU.
#define YOKE_DEFINE_SHUFFLE(name, type)                                                            \
  YOKE_FUNCTION type yoke_shuffle_##name##_at(const char *yoke_place, type value, int lane) {      \
    uint64_t yoke_bits = 0;                                                                        \
    __builtin_memcpy(&yoke_bits, &value, sizeof value);                                            \
    const uint64_t *yoke_all =                                                                     \
        yoke_check.yoke_meet(yoke_check.yoke_crew, false, yoke_bits, yoke_place);                  \
    __builtin_memcpy(&value, &yoke_all[(unsigned)lane % YOKE_LANES], sizeof value);                \
    return value;                                                                                  \
  }

#define YOKE_DEFINE_ATOMIC(name, type, result)                                                     \
  YOKE_FUNCTION type##_t yoke_atomic_##name##_##type(type##_t *address, type##_t value) {          \
    const type##_t old = *address;                                                                 \
    *address = (type##_t)(result);                                                                 \
    return old;                                                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

YOKE_DEFINE_SHUFFLE(int32, int32_t)
YOKE_DEFINE_SHUFFLE(int64, int64_t)
YOKE_DEFINE_SHUFFLE(float, float)
YOKE_DEFINE_SHUFFLE(double, double)

#define yoke_shuffle_int32(value, lane) yoke_shuffle_int32_at(YOKE_PLACE(__LINE__), value, lane)
#define yoke_shuffle_int64(value, lane) yoke_shuffle_int64_at(YOKE_PLACE(__LINE__), value, lane)
#define yoke_shuffle_float(value, lane) yoke_shuffle_float_at(YOKE_PLACE(__LINE__), value, lane)
#define yoke_shuffle_double(value, lane) yoke_shuffle_double_at(YOKE_PLACE(__LINE__), value, lane)

YOKE_DEFINE_ATOMIC(add, int32, (uint32_t)old + (uint32_t)value)
YOKE_DEFINE_ATOMIC(add, int64, (uint64_t)old + (uint64_t)value)
YOKE_DEFINE_ATOMIC(min, int32, value < old ? value : old)
YOKE_DEFINE_ATOMIC(min, int64, value < old ? value : old)
YOKE_DEFINE_ATOMIC(max, int32, value > old ? value : old)
YOKE_DEFINE_ATOMIC(max, int64, value > old ? value : old)

#endif
