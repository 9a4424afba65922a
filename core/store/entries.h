// The small things in a file: attributes, datasets of text, and links.
#ifndef YOKE_STORE_ENTRIES_H
#define YOKE_STORE_ENTRIES_H

#include "store/archive.h"

// As the type of values: texts that follow each other, each with its NUL.
#define YOKE_TEXTS ((yoke_type)0)

typedef struct yoke_values {
  yoke_type type;
  int64_t count; // 0: one, as a scalar, unless there are no bytes
  const void *data;
  size_t bytes;
} yoke_values;

static inline yoke_values yoke_one_text(const char *text) {
  return (yoke_values){YOKE_TEXTS, 0, text, strlen(text) + 1};
}

// Each replaces what has that name already, and makes missing groups.
void yoke_entry_attribute(yoke_archive *archive, const char *path, const char *name,
                          const yoke_values *values);
void yoke_entry_dataset(yoke_archive *archive, const char *path, const yoke_values *values);

// Leaves a name in the root group to whoever has it.
void yoke_entry_link(yoke_archive *archive, const char *path, const char *target);

#endif
