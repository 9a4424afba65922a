// Cuts a chunk into bunches, on the device or on the host.
#ifndef TRACK_TRIPLET_SPAN_H
#define TRACK_TRIPLET_SPAN_H

#include "track/triplet_shared.h"

#ifdef YOKE_KERNEL_H
#define TRIPLET_FUNCTION YOKE_FUNCTION
#else
#define TRIPLET_FUNCTION static inline
#endif

// The first of the rising `values` from `begin` on that is at least `least`, or else `end`.
TRIPLET_FUNCTION int32_t triplet_search(const int32_t *values, int32_t begin, int32_t end,
                                        int32_t least) {
  while (begin < end) {
    const int32_t middle = begin + (end - begin) / 2;
    if (values[middle] < least)
      begin = middle + 1;
    else
      end = middle;
  }
  return begin;
}

// Cores have a fixed number of hits, so that bunches are alike at any rate and a pause costs
// nothing.
TRIPLET_FUNCTION triplet_span triplet_span_of(const int32_t *ticks, int32_t hits, int32_t bunch,
                                              int32_t length, int32_t lifetime) {
  triplet_span span;
  span.core_begin = bunch * length;
  span.core_end = hits - span.core_begin < length ? hits : span.core_begin + length;
  span.begin = triplet_search(ticks, 0, span.core_begin,
                              ticks[span.core_begin] - TRIPLET_LIVES_BEFORE * lifetime);
  span.end = triplet_search(ticks, span.core_end, hits,
                            ticks[span.core_end - 1] + TRIPLET_LIVES_AFTER * lifetime + 1);
  return span;
}

#endif
