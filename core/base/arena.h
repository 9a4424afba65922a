// Memory for many small things that are freed in one go.
#ifndef YOKE_BASE_ARENA_H
#define YOKE_BASE_ARENA_H

#include "base/error.h"

typedef struct yoke_arena {
  yoke_error *error;
  struct yoke_arena_block *blocks;
} yoke_arena;

// These return NULL, with the message set, where memory runs out.
void *yoke_arena_allocate(yoke_arena *arena, size_t count, size_t size);
char *yoke_arena_print(yoke_arena *arena, const char *format, ...) YOKE_PRINTF(2, 3);
char *yoke_arena_vprint(yoke_arena *arena, const char *format, va_list values);

void yoke_arena_clear(yoke_arena *arena);

#endif
