// Integer counters that kernels add to. Their totals do not depend on any order, or on the ranks.
#ifndef MD_AVERAGE_TALLY_H
#define MD_AVERAGE_TALLY_H

#include "average.h"

#include "md-average/shared.h"

typedef struct tally {
  tally_shape shape;
  yoke_buffer *counters;
  int64_t *totals, capacity;
} tally;

// For the parameters (tally_shape, shape) and (int64_t *, counters).
#define INTO(counts) YOKE_VALUE(tally_shape, (counts)->shape), YOKE_INOUT((counts)->counters)

// Makes `slots` counters, all zero.
yoke_status tally_begin(md_instance *self, tally *counts, int64_t slots);
// Collective. Fills `totals`.
yoke_status tally_read(md_instance *self, tally *counts);
void tally_free(tally *counts);

#endif
