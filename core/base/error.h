// The message that goes with a failed status. There is one per process, in the session.
#ifndef YOKE_BASE_ERROR_H
#define YOKE_BASE_ERROR_H

#include <stdio.h>
#include <yoke/yoke.h>

enum { YOKE_MESSAGE_BYTES = 8192 }; // room for the start of a compiler's log

typedef struct yoke_error {
  char message[YOKE_MESSAGE_BYTES];
} yoke_error;

// Inline, because back-end modules use it and link against nothing of the core.
// The old message may be among the values.
static inline void yoke_error_vset(yoke_error *error, const char *format, va_list values) {
  yoke_error next;
  vsnprintf(next.message, sizeof next.message, format, values);
  *error = next;
}

static inline YOKE_PRINTF(2, 3) void yoke_error_set(yoke_error *error, const char *format, ...) {
  va_list values;
  va_start(values, format);
  yoke_error_vset(error, format, values);
  va_end(values);
}

#define yoke_fail(error, status, ...) (yoke_error_set(error, __VA_ARGS__), (status))

// Zeroed memory, or NULL with the message set.
static inline void *yoke_allocate(yoke_error *error, size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (!memory) yoke_error_set(error, "out of host memory for %zu items of %zu bytes", count, size);
  return memory;
}

#endif
