// The side streams in which chains of launches run.
#ifndef YOKE_MEMORY_CHAINS_H
#define YOKE_MEMORY_CHAINS_H

#include "backend/backend.h"

// They need no tickets: each use starts behind a stream's work, and that stream waits for its end.
typedef struct yoke_sides {
  int count;
  yoke_event *start;
  yoke_queue *queues[YOKE_MAX_CHAIN_STREAMS];
  yoke_event *ends[YOKE_MAX_CHAIN_STREAMS];
} yoke_sides;

void yoke_sides_close(yoke_sides *sides, yoke_session *session);

#endif
