// Streams whose work runs as late as it may: when something waits for it, and no further.
#ifndef YOKE_BACKEND_CHECK_QUEUE_H
#define YOKE_BACKEND_CHECK_QUEUE_H

#include "backend/backend.h"

// Every kind of work starts with this, and is one allocation.
typedef struct check_work {
  struct check_work *next;
  yoke_status (*run)(yoke_device *device, struct check_work *work);
} check_work;

// Appends zeroed work of `bytes` for the caller to fill in; NULL with the message set on failure.
void *check_queue_add(yoke_device *device, yoke_queue *queue, size_t bytes,
                      yoke_status (*run)(yoke_device *device, check_work *work));

// For what a GPU too does only when idle. A failure is kept for the next wait.
void check_queues_finish(yoke_device *device);
// Drops the work that nobody waited for.
void check_queues_free(yoke_device *device);

// Entries of the back end's table.
yoke_status check_queue_create(yoke_device *device, yoke_queue **queue);
void check_queue_destroy(yoke_device *device, yoke_queue *queue);
yoke_status check_queue_wait(yoke_device *device, yoke_queue *queue);
yoke_status check_queue_follow(yoke_device *device, yoke_queue *queue, yoke_event *event);
yoke_status check_event_create(yoke_device *device, bool timed, yoke_event **event);
void check_event_destroy(yoke_device *device, yoke_event *event);
yoke_status check_event_record(yoke_device *device, yoke_event *event, yoke_queue *queue);
yoke_status check_event_wait(yoke_device *device, yoke_event *event);
bool check_event_seconds(yoke_device *device, yoke_event *begin, yoke_event *end, double *seconds);

#endif
