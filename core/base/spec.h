// Reads the structs that plugins pass with their size, which may predate some members.
#ifndef YOKE_BASE_SPEC_H
#define YOKE_BASE_SPEC_H

#include <string.h>

// Copies what the plugin knew of and zeroes the rest. Plugins newer than the core do not load.
static inline void yoke_spec_copy(void *to, size_t size, const void *from, size_t from_size) {
  memset(to, 0, size);
  memcpy(to, from, from_size < size ? from_size : size);
}

#define YOKE_SPEC_COPY(to, from) yoke_spec_copy(to, sizeof *(to), from, (from)->struct_size)

#endif
