// A rank's tree of timed regions, as the core uses it.
#ifndef YOKE_TIMING_TIMERS_H
#define YOKE_TIMING_TIMERS_H

#include "backend/backend.h"

// What a region's time went to. These are columns of a region, not regions of their own.
typedef enum yoke_cost {
  YOKE_COST_UPLOAD,
  YOKE_COST_DOWNLOAD,
  YOKE_COST_DEVICE_WAIT,
  YOKE_COST_MPI_WAIT,
  YOKE_COST_COMPILATION,
  YOKE_COST_IO,
  YOKE_COSTS
} yoke_cost;

// Starts the clock: the first thing that the program does.
yoke_status yoke_timers_create(yoke_session *session);
void yoke_timers_destroy(yoke_timers *timers);

// Collective over the world, before `attach`. From now on, keeps a timeline as well as the totals.
yoke_status yoke_timers_trace(yoke_timers *timers);

// Regions get device times from events in `queue`, and are ranges for the vendor's profiler, from
// attach until detach.
void yoke_timers_attach(yoke_timers *timers, yoke_queue *queue);
void yoke_timers_detach(yoke_timers *timers);

double yoke_timers_now(const yoke_timers *timers);
void yoke_timers_begin(yoke_timers *timers, const char *name);
void yoke_timers_end(yoke_timers *timers);

// Charges the host's time since `start`, a value of yoke_timers_now, to the open region.
void yoke_timers_charge(yoke_timers *timers, yoke_cost cost, double start, uint64_t bytes);
// Brackets a queued copy, whose time is known only later, from events.
void yoke_timers_begin_copy(yoke_timers *timers, yoke_cost cost, yoke_queue *queue, uint64_t bytes);
void yoke_timers_end_copy(yoke_timers *timers);
// Brackets any other queued work, which only a timeline shows. Not while a graph is captured.
void yoke_timers_begin_work(yoke_timers *timers, const char *name, yoke_queue *queue);
void yoke_timers_end_work(yoke_timers *timers);

#endif
