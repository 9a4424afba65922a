// Small things that the stream and the finders need.
#ifndef TRACK_STREAM_SCRATCH_H
#define TRACK_STREAM_SCRATCH_H

#include <yoke/yoke.h>

static inline int64_t track_least(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t track_greatest(int64_t a, int64_t b) { return a > b ? a : b; }

// An empty buffer with `width` YOKE_INT32 in a row; 0 for single ones.
static inline yoke_status track_scratch(yoke_stage *stage, const char *name, int width,
                                        yoke_buffer **buffer) {
  return yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_INT32, .row_shape = {width}),
      buffer);
}

#endif
