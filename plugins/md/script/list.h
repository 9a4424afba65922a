// Growth for the interpreter's short lists.
#ifndef MD_SCRIPT_LIST_H
#define MD_SCRIPT_LIST_H

#include <yoke/yoke.h>

// `items` with room for one more than `count`, or NULL with the message recorded and `items`
// intact. The capacity is implied: it doubles whenever the count reaches a power of two.
static inline void *md_list_grow(yoke_stage *stage, void *items, int count, size_t item_size) {
  if (count & (count - 1)) return items;
  void *grown = realloc(items, (count ? 2 * (size_t)count : 1) * item_size);
  if (!grown) yoke_stage_set_error(stage, "out of host memory");
  return grown;
}

// For the caller to free(), or NULL with the message recorded.
static inline char *md_text_copy(yoke_stage *stage, const char *text) {
  const size_t bytes = strlen(text) + 1;
  char *copy = yoke_stage_allocate(stage, bytes, 1);
  return copy ? memcpy(copy, text, bytes) : NULL;
}

#endif
