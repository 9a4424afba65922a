// Holds a kernel to the ranges that its launch declares.
#ifndef YOKE_BACKEND_CHECK_FENCE_H
#define YOKE_BACKEND_CHECK_FENCE_H

#include "backend/check/memory.h"

typedef struct check_range {
  char *begin, *end; // not empty
  yoke_access access;
  char label[160]; // the parameter and its buffer, for messages
} check_range;

// A page that a range covers only in part, so that its protection cannot speak for every byte.
typedef struct check_edge {
  char *front, *back;
  char *saved;    // what it held before
  char *expected; // what the kernel finds
} check_edge;

typedef struct check_fence {
  yoke_error *error;
  const check_block *blocks;
  const check_range *ranges;
  int range_count, edge_count;
  check_edge edges[2 * YOKE_MAX_ARGUMENTS];
  char *copies;
} check_fence;

// Needs the first four members set, and the rest zero. Lower it even if this fails.
yoke_status check_fence_raise(check_fence *fence);
// Finds the writes that no page protection could stop.
yoke_status check_fence_inspect(check_fence *fence);
void check_fence_lower(check_fence *fence);

// Sets the message for a memory fault at `address`.
void check_fence_explain(const check_fence *fence, const void *address);

#endif
