// Host memory that is freed all at once, for descriptions that point into each other.
#ifndef FIT_JOB_ARENA_H
#define FIT_JOB_ARENA_H

#include <yoke/yoke.h>

// Starts as {stage}.
typedef struct fit_arena {
  yoke_stage *stage;
  struct fit_arena_block *latest;
} fit_arena;

// Zeroed. Both return NULL with the message recorded (YOKE_FAILED).
void *fit_arena_allocate(fit_arena *arena, size_t count, size_t size);
YOKE_PRINTF(2, 3) const char *fit_arena_print(fit_arena *arena, const char *format, ...);

void fit_arena_free(fit_arena *arena);

// Points `array` to `count` zeroed items, or returns from the caller.
#define FIT_ALLOCATE(arena, array, count)                                                          \
  do {                                                                                             \
    (array) = fit_arena_allocate(arena, count, sizeof(__typeof__(*(array))));                      \
    if (!(array)) return YOKE_FAILED;                                                              \
  } while (0)

#endif
