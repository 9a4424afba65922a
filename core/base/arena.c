#include "base/arena.h"

struct yoke_arena_block {
  struct yoke_arena_block *next;
  max_align_t payload[];
};

void *yoke_arena_allocate(yoke_arena *arena, size_t count, size_t size) {
  struct yoke_arena_block *block = yoke_allocate(arena->error, 1, sizeof *block + count * size);
  if (!block) return NULL;
  block->next = arena->blocks;
  arena->blocks = block;
  return block->payload;
}

char *yoke_arena_vprint(yoke_arena *arena, const char *format, va_list values) {
  va_list again;
  va_copy(again, values);
  const size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
  va_end(again);

  char *text = yoke_arena_allocate(arena, size, 1);
  if (text) vsnprintf(text, size, format, values);
  return text;
}

char *yoke_arena_print(yoke_arena *arena, const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *text = yoke_arena_vprint(arena, format, values);
  va_end(values);
  return text;
}

void yoke_arena_clear(yoke_arena *arena) {
  while (arena->blocks) {
    struct yoke_arena_block *next = arena->blocks->next;
    free(arena->blocks);
    arena->blocks = next;
  }
}
