#include "backend/check/queue.h"

#include "backend/check/device.h"
#include "base/clock.h"

// It stays until the device closes, because events may still name it.
struct yoke_queue {
  yoke_queue *next;
  check_work *first, **end;
  int64_t queued, done;
};

// A point in a queue: reached when so much of its work is done.
typedef struct mark {
  yoke_queue *queue;
  int64_t position;
} mark;

typedef struct stamp_work {
  check_work work;
  yoke_event *event; // NULL once that is destroyed or recorded again
} stamp_work;

typedef struct follow_work {
  check_work work;
  mark awaited;
} follow_work;

struct yoke_event {
  mark recorded;
  stamp_work *pending;
  double seconds;
};

void *check_queue_add(yoke_device *device, yoke_queue *queue, size_t bytes,
                      yoke_status (*run)(yoke_device *device, check_work *work)) {
  check_work *work = yoke_allocate(device->error, 1, bytes);
  if (!work) return NULL;
  work->run = run;
  *queue->end = work;
  queue->end = &work->next;
  queue->queued++;
  return work;
}

static check_work *take_first(yoke_queue *queue) {
  check_work *work = queue->first;
  queue->first = work->next;
  if (!queue->first) queue->end = &queue->first;
  return work;
}

// Work follows only what was queued before it, so the recursion through follow_work ends.
static yoke_status reach(yoke_device *device, mark goal) {
  while (!*device->failure.message && goal.queue && goal.queue->done < goal.position) {
    check_work *work = take_first(goal.queue);
    if (work->run(device, work) != YOKE_OK) device->failure = *device->error;
    goal.queue->done++;
    free(work);
  }
  if (!*device->failure.message) return YOKE_OK;
  *device->error = device->failure;
  return YOKE_FAILED;
}

yoke_status check_queue_create(yoke_device *device, yoke_queue **queue) {
  yoke_queue *made = *queue = yoke_allocate(device->error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  *made = (yoke_queue){.next = device->queues, .end = &made->first};
  device->queues = made;
  return YOKE_OK;
}

yoke_status check_queue_wait(yoke_device *device, yoke_queue *queue) {
  return reach(device, (mark){queue, queue->queued});
}

void check_queue_destroy(yoke_device *device, yoke_queue *queue) {
  if (!*device->failure.message) check_queue_wait(device, queue);
}

void check_queues_finish(yoke_device *device) {
  for (yoke_queue *queue = device->queues; queue && !*device->failure.message; queue = queue->next)
    check_queue_wait(device, queue);
}

void check_queues_free(yoke_device *device) {
  while (device->queues) {
    yoke_queue *queue = device->queues;
    device->queues = queue->next;
    while (queue->first) free(take_first(queue));
    free(queue);
  }
}

static yoke_status run_follow(yoke_device *device, check_work *work) {
  return reach(device, ((follow_work *)work)->awaited);
}

yoke_status check_queue_follow(yoke_device *device, yoke_queue *queue, yoke_event *event) {
  follow_work *work = check_queue_add(device, queue, sizeof *work, run_follow);
  if (!work) return YOKE_FAILED;
  work->awaited = event->recorded;
  return YOKE_OK;
}

yoke_status check_event_create(yoke_device *device, bool timed, yoke_event **event) {
  (void)timed;
  *event = yoke_allocate(device->error, 1, sizeof **event);
  return *event ? YOKE_OK : YOKE_FAILED;
}

void check_event_destroy(yoke_device *device, yoke_event *event) {
  (void)device;
  if (event->pending) event->pending->event = NULL;
  free(event);
}

static yoke_status run_stamp(yoke_device *device, check_work *work) {
  (void)device;
  yoke_event *event = ((stamp_work *)work)->event;
  if (!event) return YOKE_OK;
  event->seconds = yoke_clock_seconds();
  event->pending = NULL;
  return YOKE_OK;
}

yoke_status check_event_record(yoke_device *device, yoke_event *event, yoke_queue *queue) {
  stamp_work *work = check_queue_add(device, queue, sizeof *work, run_stamp);
  if (!work) return YOKE_FAILED;
  if (event->pending) event->pending->event = NULL;
  work->event = event;
  *event = (yoke_event){.recorded = {queue, queue->queued}, .pending = work};
  return YOKE_OK;
}

yoke_status check_event_wait(yoke_device *device, yoke_event *event) {
  return reach(device, event->recorded);
}

bool check_event_seconds(yoke_device *device, yoke_event *begin, yoke_event *end, double *seconds) {
  (void)device;
  if (begin->pending || end->pending) return false;
  *seconds = end->seconds - begin->seconds;
  return true;
}
