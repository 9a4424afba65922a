// A file of events to mix.
#ifndef STRAW_SIM_EVENTS_H
#define STRAW_SIM_EVENTS_H

#include "straws.h"

typedef struct sim_event {
  int32_t first_pattern, pattern_count;
} sim_event;

typedef struct sim_events {
  sim_event *turns; // in the shuffled order in which collisions repeat them
  int32_t count;    // 0 where collisions are generated
  double longest_flight;
  yoke_buffer *patterns, *hits; // of sim_pattern and sim_pattern_hit
} sim_events;

// From the options `events` and `particles`. The caller frees `turns`, after a failure too.
yoke_status sim_events_read(yoke_stage *stage, const straw_geometry *geometry, uint64_t seed,
                            sim_events *events);

#endif
