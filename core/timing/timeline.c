#include "timing/timeline.h"

#include <math.h>
#include <string.h>

// Of a rank, and of all ranks: about what a browser can show.
enum { MOST_SPANS = 1 << 18, MOST_SPANS_IN_ALL = 1 << 22, LEAST_SPANS = 1 << 10 };

// A device gives the time between events in single precision, and its clock drifts.
static const double ANCHOR_SECONDS = 0.5;

yoke_status yoke_timeline_create(yoke_session *session, yoke_timeline **timeline) {
  yoke_alignment alignment;
  YOKE_TRY(yoke_alignment_measure(session, &alignment));
  int64_t capacity = MOST_SPANS_IN_ALL / yoke_comm_size(session->world);
  capacity = capacity > MOST_SPANS ? MOST_SPANS : capacity < LEAST_SPANS ? LEAST_SPANS : capacity;
  yoke_timeline *made =
      yoke_allocate(&session->error, 1, sizeof *made + capacity * sizeof *made->spans);
  if (!made) return YOKE_FAILED;
  made->session = session;
  made->first_alignment = alignment;
  made->capacity = capacity;
  *timeline = made;
  return YOKE_OK;
}

// The last number stands for all names that came too late to get their own.
static int number_of(yoke_timeline *timeline, const char *name) {
  const size_t length = strnlen(name, YOKE_REGION_NAME_BYTES - 1);
  unsigned slot = 0;
  for (size_t k = 0; k < length; k++) slot = slot * 31 + (unsigned char)name[k];
  for (;; slot++) {
    int16_t *known = &timeline->name_slots[slot % YOKE_COUNT(timeline->name_slots)];
    if (*known && !strncmp(timeline->names[*known - 1], name, YOKE_REGION_NAME_BYTES - 1))
      return *known - 1;
    if (*known) continue;
    if (timeline->name_count == YOKE_TIMELINE_NAMES) return YOKE_TIMELINE_NAMES - 1;
    const bool is_last = timeline->name_count == YOKE_TIMELINE_NAMES - 1;
    snprintf(timeline->names[timeline->name_count], YOKE_REGION_NAME_BYTES, "%s",
             is_last ? "other" : name);
    *known = (int16_t)++timeline->name_count;
    return *known - 1;
  }
}

yoke_span_of_time *yoke_timeline_add(yoke_timeline *timeline, const char *name, int track,
                                     double start, uint64_t bytes) {
  if (timeline->count == timeline->capacity) return NULL;
  yoke_span_of_time *span = &timeline->spans[timeline->count++];
  *span = (yoke_span_of_time){start, NAN, (int64_t)bytes, number_of(timeline, name), track};
  return span;
}

static double now(const yoke_timeline *timeline) {
  return yoke_timers_now(timeline->session->timers);
}

// YOKE_HOST_TRACK if all are taken.
static int track_of(yoke_timeline *timeline, yoke_queue *queue) {
  for (int track = 1; track < timeline->track_count; track++)
    if (timeline->queues[track] == queue) return track;
  if (timeline->track_count == YOKE_TRACKS) return YOKE_HOST_TRACK;
  timeline->queues[timeline->track_count] = queue;
  return timeline->track_count++;
}

void yoke_timeline_attach(yoke_timeline *timeline, yoke_queue *main_queue) {
  timeline->track_count = 1;
  track_of(timeline, main_queue);
}

static yoke_event_pair *pair_at(yoke_timeline *timeline, int64_t number) {
  return &timeline->pairs[number % YOKE_TIMELINE_PAIRS];
}

// Two anchors never agree exactly, which must not make a stream's spans overlap.
static void read_ready_pairs(yoke_timeline *timeline) {
  const yoke_backend *backend = timeline->session->backend;
  yoke_device *device = timeline->session->device;
  for (; timeline->pairs_read < timeline->pairs_begun; timeline->pairs_read++) {
    const yoke_event_pair *pair = pair_at(timeline, timeline->pairs_read);
    double length = 0, delay = 0;
    if (!backend->event_seconds(device, pair->begin, pair->end, &length) ||
        !backend->event_seconds(device, pair->anchor->event, pair->begin, &delay))
      return;
    double *track_end = &timeline->track_ends[pair->span->track];
    pair->span->start = fmax(*track_end, pair->anchor->seconds + delay);
    *track_end = pair->span->end = fmax(*track_end, pair->anchor->seconds + delay + length);
  }
}

static yoke_status record(yoke_timeline *timeline, yoke_event **event, yoke_queue *queue) {
  const yoke_session *session = timeline->session;
  if (!*event) YOKE_TRY(session->backend->event_create(session->device, true, event));
  return session->backend->event_record(session->device, *event, queue);
}

// An event in a queue of its own waits for no work, so it is reached just before the wait ends.
static yoke_status renew_anchor(yoke_timeline *timeline) {
  const yoke_session *session = timeline->session;
  yoke_anchor *spare = &timeline->anchors[timeline->anchor == timeline->anchors];
  const bool is_in_use = timeline->pairs_read < timeline->pairs_begun &&
                         pair_at(timeline, timeline->pairs_read)->anchor == spare;
  if (timeline->anchor && (is_in_use || now(timeline) < timeline->anchor->seconds + ANCHOR_SECONDS))
    return YOKE_OK;
  if (!timeline->idle_queue)
    YOKE_TRY(session->backend->queue_create(session->device, &timeline->idle_queue));
  YOKE_TRY(record(timeline, &spare->event, timeline->idle_queue));
  YOKE_TRY(session->backend->event_wait(session->device, spare->event));
  spare->seconds = now(timeline);
  timeline->anchor = spare;
  return YOKE_OK;
}

// A device that fails here is left to fail for the work itself.
void yoke_timeline_begin_work(yoke_timeline *timeline, const char *name, yoke_queue *queue,
                              uint64_t bytes) {
  if (!timeline->track_count || timeline->count == timeline->capacity) return;
  const int track = track_of(timeline, queue);
  if (track == YOKE_HOST_TRACK) return;
  if (timeline->session->backend->shares_host_memory) {
    timeline->work = yoke_timeline_add(timeline, name, track, now(timeline), bytes);
    return;
  }
  read_ready_pairs(timeline);
  yoke_event_pair *pair = pair_at(timeline, timeline->pairs_begun);
  if (timeline->pairs_begun - timeline->pairs_read == YOKE_TIMELINE_PAIRS ||
      renew_anchor(timeline) != YOKE_OK || record(timeline, &pair->begin, queue) != YOKE_OK)
    return;
  pair->anchor = timeline->anchor;
  pair->span = timeline->work = yoke_timeline_add(timeline, name, track, NAN, bytes);
}

// The work may have failed, and its message must stay.
void yoke_timeline_end_work(yoke_timeline *timeline) {
  yoke_session *session = timeline->session;
  yoke_span_of_time *span = timeline->work;
  timeline->work = NULL;
  if (!span) return;
  if (session->backend->shares_host_memory) {
    span->end = now(timeline);
    return;
  }
  const yoke_error kept = session->error;
  yoke_event_pair *pair = pair_at(timeline, timeline->pairs_begun);
  if (record(timeline, &pair->end, timeline->queues[span->track]) == YOKE_OK)
    timeline->pairs_begun++;
  else
    session->error = kept;
}

void yoke_timeline_complete(yoke_timeline *timeline) {
  const yoke_session *session = timeline->session;
  for (int64_t number = timeline->pairs_read; number < timeline->pairs_begun; number++)
    session->backend->event_wait(session->device, pair_at(timeline, number)->end);
  read_ready_pairs(timeline);
  timeline->capacity = timeline->count;
}

static void destroy_event(const yoke_session *session, yoke_event **event) {
  if (*event) session->backend->event_destroy(session->device, *event);
  *event = NULL;
}

void yoke_timeline_detach(yoke_timeline *timeline) {
  const yoke_session *session = timeline->session;
  for (int k = 0; k < YOKE_TIMELINE_PAIRS; k++) {
    destroy_event(session, &timeline->pairs[k].begin);
    destroy_event(session, &timeline->pairs[k].end);
  }
  for (int k = 0; k < YOKE_COUNT(timeline->anchors); k++)
    destroy_event(session, &timeline->anchors[k].event);
  if (timeline->idle_queue) session->backend->queue_destroy(session->device, timeline->idle_queue);
  timeline->idle_queue = NULL;
  timeline->anchor = NULL;
  timeline->track_count = 0;
  timeline->pairs_read = timeline->pairs_begun;
}
