// Inline, because back-end modules use it and link against nothing of the core.
#ifndef YOKE_BASE_WRITE_H
#define YOKE_BASE_WRITE_H

#include <stdbool.h>
#include <unistd.h>

// False with errno set. A short write sets none, but the one after it does.
static inline bool yoke_write_all(int file, const void *data, size_t size) {
  const char *bytes = data;
  for (ssize_t written; size > 0; bytes += written, size -= written)
    if ((written = write(file, bytes, size)) < 0) return false;
  return true;
}

#endif
