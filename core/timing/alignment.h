// How a rank's clock stands to the first rank's.
#ifndef YOKE_TIMING_ALIGNMENT_H
#define YOKE_TIMING_ALIGNMENT_H

#include "base/session.h"

// At `seconds` of this rank's timers, the first rank's show `offset` more, give or take `error`.
typedef struct yoke_alignment {
  double seconds, offset, error;
} yoke_alignment;

// Collective over the world.
yoke_status yoke_alignment_measure(yoke_session *session, yoke_alignment *alignment);

// A time of this rank on the first rank's clock, which drifts steadily between two measurements.
double yoke_alignment_apply(const yoke_alignment *first, const yoke_alignment *last,
                            double seconds);

#endif
