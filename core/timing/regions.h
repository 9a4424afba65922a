// What a rank's timers have measured, for the report.
#ifndef YOKE_TIMING_REGIONS_H
#define YOKE_TIMING_REGIONS_H

#include "timing/timers.h"

enum { YOKE_REGION_NAME_BYTES = 64 }; // longer names are cut

typedef struct yoke_region_totals {
  char name[YOKE_REGION_NAME_BYTES];
  int depth; // 0 for the root, which spans the program
  int64_t calls;
  double host_seconds, device_seconds; // children included
  double cost_seconds[YOKE_COSTS];     // children not included
  uint64_t cost_bytes[YOKE_COSTS];
} yoke_region_totals;

// All regions, each before its children, for the caller to free(). Open ones count up to now.
// Waits for the attached queue.
yoke_status yoke_timers_read(yoke_timers *timers, yoke_region_totals **totals, int *count);

#endif
