// Reads what plugins pass: structs that may predate some members, and enums that may hold anything.
#ifndef YOKE_BASE_SPEC_H
#define YOKE_BASE_SPEC_H

#include <yoke/base.h>

#include <string.h>

static inline bool yoke_is_type(yoke_type type) { return type >= YOKE_BYTE && type <= YOKE_DOUBLE; }

static inline bool yoke_is_operation(yoke_operation operation) {
  return operation >= YOKE_SUM && operation <= YOKE_MAXIMUM;
}

// Copies what the plugin knew of and zeroes the rest. Plugins newer than the core do not load.
static inline void yoke_spec_copy(void *to, size_t size, const void *from, size_t from_size) {
  memset(to, 0, size);
  memcpy(to, from, from_size < size ? from_size : size);
}

#define YOKE_SPEC_COPY(to, from) yoke_spec_copy(to, sizeof *(to), from, (from)->struct_size)

#endif
