// A piece of device work with its declared arguments: a launch, a zeroing, a copy or a product.
#ifndef YOKE_MEMORY_WORK_H
#define YOKE_MEMORY_WORK_H

#include "memory/coherence.h"

// Hands the work to the back end. `launch` has the arguments as its parameters.
typedef yoke_status yoke_enqueue(yoke_device *device, const yoke_backend *backend,
                                 yoke_queue *queue, const yoke_launch *launch);

typedef struct yoke_work {
  const char *name; // for messages
  yoke_enqueue *enqueue;
  bool empty;         // has no items
  yoke_launch launch; // without parameters
  const yoke_argument *arguments;
  int count;
} yoke_work;

// Queues the work, or adds it to the open recording.
yoke_status yoke_work_submit(const yoke_work *work, yoke_stream *stream);

// Work with its arguments resolved against the buffers as they are now.
typedef struct yoke_binding {
  const yoke_work *work;
  yoke_parameter parameters[YOKE_MAX_ARGUMENTS];
  yoke_claim claims[YOKE_MAX_ARGUMENTS];
  int claim_count;
} yoke_binding;

// The steps of yoke_work_submit, which a replay takes for many pieces of work at once.
yoke_status yoke_work_bind(const yoke_work *work, yoke_session *session, yoke_binding *binding);
yoke_status yoke_binding_prepare(const yoke_binding *binding, yoke_stream *stream);
yoke_status yoke_binding_enqueue(const yoke_binding *binding, yoke_stream *stream);
yoke_status yoke_binding_fulfil(const yoke_binding *binding);
void yoke_binding_note(const yoke_binding *binding, const yoke_stream *stream);
// All that follows the queueing of a single piece of work.
yoke_status yoke_binding_conclude(const yoke_binding *binding, yoke_stream *stream);

#endif
