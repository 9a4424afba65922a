#include "spy.h"

#include "graphs.h"
#include "timing/timers.h"

// The back end's functions take no context that could carry this.
static struct {
  yoke_session *session;
  const yoke_backend *original;
  yoke_backend real, table;
  spy_counts counts;
  uint64_t limit;
} spy;

static yoke_status allocate(yoke_device *device, yoke_memory_kind kind, size_t bytes,
                            void **memory) {
  if (kind == YOKE_MEMORY_DEVICE &&
      yoke_memory_usage(spy.session->memory, NULL).current[kind] + bytes > spy.limit)
    return yoke_fail(&spy.session->error, YOKE_FAILED, "the card is full");
  spy.counts.allocations++;
  return spy.real.allocate(device, kind, bytes, memory);
}

static void release(yoke_device *device, yoke_memory_kind kind, void *memory) {
  spy.counts.releases++;
  spy.real.release(device, kind, memory);
}

static yoke_status event_record(yoke_device *device, yoke_event *event, yoke_queue *queue) {
  spy.counts.events++;
  return spy.real.event_record(device, event, queue);
}

static yoke_status queue_follow(yoke_device *device, yoke_queue *queue, yoke_event *event) {
  spy.counts.follows++;
  return spy.real.queue_follow(device, queue, event);
}

static yoke_status event_wait(yoke_device *device, yoke_event *event) {
  spy.counts.event_waits++;
  return spy.real.event_wait(device, event);
}

static yoke_status queue_wait(yoke_device *device, yoke_queue *queue) {
  spy.counts.queue_waits++;
  return spy.real.queue_wait(device, queue);
}

static yoke_status copy(yoke_device *device, yoke_queue *queue, yoke_direction direction, void *to,
                        const void *from, size_t bytes) {
  spy.counts.bytes[direction] += (int64_t)bytes;
  return spy.real.copy(device, queue, direction, to, from, bytes);
}

static yoke_status graph_begin(yoke_device *device, yoke_queue *queue) {
  spy.counts.captures++;
  return spy.real.graph_begin(device, queue);
}

static int start_test(void **state, bool with_graphs) {
  spy.session = *state;
  spy.original = spy.session->backend;
  spy.real = *spy.original;
  if (!with_graphs)
    spy.real.graph_begin = NULL;
  else if (!spy.real.graph_begin)
    lend_graphs(&spy.real);
  spy.table = spy.real;
  spy.table.allocate = allocate;
  spy.table.release = release;
  spy.table.event_record = event_record;
  spy.table.queue_follow = queue_follow;
  spy.table.event_wait = event_wait;
  spy.table.queue_wait = queue_wait;
  spy.table.copy = copy;
  if (spy.real.graph_begin) spy.table.graph_begin = graph_begin;
  spy.limit = UINT64_MAX;
  yoke_timers_detach(spy.session->timers); // their events are not the memory manager's
  spy.session->backend = &spy.table;
  spy_take();
  return fixture_start_test(state);
}

int spy_start_test(void **state) { return start_test(state, false); }
int spy_start_graph_test(void **state) { return start_test(state, true); }

int spy_end_test(void **state) {
  fixture_close_stage(*state);
  spy.session->backend = spy.original;
  yoke_timers_attach(spy.session->timers, yoke_memory_queue(spy.session->memory));
  return 0;
}

spy_counts spy_take(void) {
  const spy_counts counts = spy.counts;
  spy.counts = (spy_counts){0};
  return counts;
}

void spy_limit_device_memory(uint64_t bytes) { spy.limit = bytes; }

int64_t if_apart(int64_t count) { return spy.real.shares_host_memory ? 0 : count; }
