// Nested regions of the timing report. They add no synchronisation.
//
// yoke itself charges copies, waits, compilation and output to the region that is open. Time in a
// region that has children, but outside those, is reported as unaccounted.
#ifndef YOKE_TIMING_H
#define YOKE_TIMING_H

#include <yoke/base.h>

// They come in pairs, except that a failure may leave regions open. Ranks need not agree in them.
YOKE_API void yoke_region_begin(yoke_stage *stage, const char *name);
YOKE_API void yoke_region_end(yoke_stage *stage);

// Seconds on a monotonic clock, since the program started.
YOKE_API double yoke_stage_seconds(const yoke_stage *stage);

// YOKE_TRY inside a region.
#define YOKE_TIMED(stage, name, call)                                                              \
  do {                                                                                             \
    yoke_region_begin(stage, name);                                                                \
    const yoke_status yoke_timed = (call);                                                         \
    yoke_region_end(stage);                                                                        \
    if (yoke_timed != YOKE_OK) return yoke_timed;                                                  \
  } while (0)

#endif
