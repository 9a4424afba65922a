// What a rank did when: the first spans of a run that asked for them, up to a bound.
#ifndef YOKE_TIMING_TIMELINE_H
#define YOKE_TIMING_TIMELINE_H

#include "timing/alignment.h"
#include "timing/regions.h"

enum { YOKE_HOST_TRACK, YOKE_TRACKS = 64 }; // streams follow in the order of their first use
enum { YOKE_TIMELINE_NAMES = 1024, YOKE_TIMELINE_PAIRS = 4096 };

// In seconds of the rank's own timers.
typedef struct yoke_span_of_time {
  double start, end; // each NAN until it is known
  int64_t bytes;
  int32_t name, track;
} yoke_span_of_time;

// A moment that both the device and the host have timed.
typedef struct yoke_anchor {
  yoke_event *event;
  double seconds;
} yoke_anchor;

// The events around a piece of queued work.
typedef struct yoke_event_pair {
  yoke_event *begin, *end;
  const yoke_anchor *anchor;
  yoke_span_of_time *span;
} yoke_event_pair;

typedef struct yoke_timeline {
  yoke_session *session;
  yoke_alignment first_alignment;
  int64_t count, capacity;
  int name_count, track_count;
  char names[YOKE_TIMELINE_NAMES][YOKE_REGION_NAME_BYTES];
  int16_t name_slots[2 * YOKE_TIMELINE_NAMES]; // a hash table of their numbers, from 1

  yoke_queue *queues[YOKE_TRACKS];
  double track_ends[YOKE_TRACKS];
  yoke_queue *idle_queue; // for anchors
  yoke_anchor anchors[2], *anchor;
  yoke_event_pair pairs[YOKE_TIMELINE_PAIRS]; // a ring
  int64_t pairs_begun, pairs_read;
  yoke_span_of_time *work; // that is being queued

  yoke_span_of_time spans[];
} yoke_timeline;

// Collective over the world. For the caller to free(), once detached.
yoke_status yoke_timeline_create(yoke_session *session, yoke_timeline **timeline);

// NULL once the timeline is full.
yoke_span_of_time *yoke_timeline_add(yoke_timeline *timeline, const char *name, int track,
                                     double start, uint64_t bytes);

// Work is timed from attach until detach; `main_queue` gets the first track.
void yoke_timeline_attach(yoke_timeline *timeline, yoke_queue *main_queue);
void yoke_timeline_detach(yoke_timeline *timeline);
void yoke_timeline_begin_work(yoke_timeline *timeline, const char *name, yoke_queue *queue,
                              uint64_t bytes);
void yoke_timeline_end_work(yoke_timeline *timeline);
// Waits for all work that is timed, and takes no more spans.
void yoke_timeline_complete(yoke_timeline *timeline);

// NULL unless the run is traced.
yoke_timeline *yoke_timers_timeline(yoke_timers *timers);

#endif
