// Finds what is wrong with a stream, on the host, once something is known to be.
#ifndef TRACK_STREAM_FAULTS_H
#define TRACK_STREAM_FAULTS_H

#include "stream/source.h"
#include "track/stream_layout.h"

#include <math.h>

static inline bool track_has_tick(double time) { return fabs(time) <= TRACK_LATEST_TIME; }
static inline int64_t track_tick(double time) { return (int64_t)floor(time * TRACK_TICKS_PER_NS); }

// Always fails: for the first faulty row before `end`, or, if there is none, because the hits are
// too dense at `crowded_row`. `disorder` is in ticks.
yoke_status track_refuse_rows(track_source *source, int64_t disorder, int64_t end,
                              int64_t crowded_row);

#endif
