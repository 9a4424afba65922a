#include "tally.h"

// Copies are made only as long as they stay cheap to download.
enum { MOST_COPIES = 256, CHEAP_COUNTERS = 8192 };

yoke_status tally_begin(md_instance *self, tally *counts, int64_t slots) {
  if (!counts->counters)
    YOKE_TRY(md_make_buffer(self, "counters", YOKE_INT64, 0, &counts->counters));
  if (slots > counts->capacity) {
    free(counts->totals);
    counts->totals = yoke_stage_allocate(self->stage, slots, sizeof *counts->totals);
    if (!counts->totals) return YOKE_FAILED;
    counts->capacity = slots;
  }
  const int64_t copies = (CHEAP_COUNTERS + slots - 1) / slots;
  counts->shape = (tally_shape){slots, copies < MOST_COPIES ? copies : MOST_COPIES};
  YOKE_TRY(yoke_buffer_reset(counts->counters, slots * counts->shape.copies));
  return yoke_buffer_zero(counts->counters);
}

yoke_status tally_read(md_instance *self, tally *counts) {
  const int64_t slots = counts->shape.slots;
  const int64_t *counters = yoke_buffer_host(counts->counters, YOKE_READ);
  if (!counters) return YOKE_FAILED;
  memcpy(counts->totals, counters, slots * sizeof *counters);
  for (int64_t copy = 1; copy < counts->shape.copies; copy++)
    for (int64_t k = 0; k < slots; k++) counts->totals[k] += counters[copy * slots + k];
  return yoke_comm_reduce(yoke_stage_comm(self->stage), YOKE_SUM, YOKE_INT64, counts->totals,
                          slots);
}

void tally_free(tally *counts) { free(counts->totals); }
