// Compiled programs on disk, which any number of processes share without locks.
// Whatever goes wrong with an entry or the folder is a miss, never a failure.
#ifndef YOKE_JIT_CACHE_H
#define YOKE_JIT_CACHE_H

#include "backend/backend.h"
#include "jit/unit.h"

#include <limits.h>

typedef struct yoke_cache {
  char folder[PATH_MAX]; // empty where there is no cache
  uint64_t limit_bytes;
} yoke_cache;

// From the environment. Touches no file.
yoke_status yoke_cache_configure(yoke_error *error, yoke_cache *cache);
bool yoke_cache_read(const yoke_cache *cache, yoke_key key, yoke_binary *binary);
// Then removes the least recently used entries that exceed the limit.
void yoke_cache_write(const yoke_cache *cache, yoke_key key, const yoke_binary *binary);

#endif
