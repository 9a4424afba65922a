#include "job/arena.h"

#include <stdio.h>

typedef struct fit_arena_block {
  struct fit_arena_block *earlier;
  max_align_t contents[];
} block;

void *fit_arena_allocate(fit_arena *arena, size_t count, size_t size) {
  block *made = yoke_stage_allocate(arena->stage, 1, sizeof *made + count * size);
  if (!made) return NULL;
  made->earlier = arena->latest;
  arena->latest = made;
  return made->contents;
}

const char *fit_arena_print(fit_arena *arena, const char *format, ...) {
  va_list values;
  va_start(values, format);
  const size_t bytes = (size_t)vsnprintf(NULL, 0, format, values) + 1;
  va_end(values);
  char *text = fit_arena_allocate(arena, bytes, 1);
  if (!text) return NULL;
  va_start(values, format);
  vsnprintf(text, bytes, format, values);
  va_end(values);
  return text;
}

void fit_arena_free(fit_arena *arena) {
  while (arena->latest) {
    block *earlier = arena->latest->earlier;
    free(arena->latest);
    arena->latest = earlier;
  }
}
