#include "graphs.h"

#include "support/fixture.h"

#include <string.h>

enum { MOST_CALLS = 8, MOST_PARAMETERS = 4 };

// A launch if it has a kernel, else a copy if it has a source, else a zeroing.
typedef struct call {
  yoke_launch launch;
  yoke_parameter parameters[MOST_PARAMETERS];
  uint64_t values[MOST_PARAMETERS];
  void *to;
  const void *from;
  size_t bytes;
} call;

struct yoke_graph {
  call calls[MOST_CALLS];
  int count;
};

static yoke_backend below;
static yoke_graph *capturing;

static call *add_call(void) {
  assert_true(capturing->count < MOST_CALLS);
  return &capturing->calls[capturing->count++];
}

static yoke_status launch(yoke_device *device, yoke_queue *queue, const yoke_launch *wanted) {
  if (!capturing) return below.launch(device, queue, wanted);
  assert_true(wanted->parameter_count <= MOST_PARAMETERS);
  call *made = add_call();
  made->launch = *wanted;
  made->launch.parameters = made->parameters;
  for (int k = 0; k < wanted->parameter_count; k++) {
    yoke_parameter *parameter = &made->parameters[k];
    *parameter = wanted->parameters[k];
    if (parameter->value)
      parameter->value = memcpy(&made->values[k], parameter->value, parameter->bytes);
  }
  return YOKE_OK;
}

static yoke_status copy(yoke_device *device, yoke_queue *queue, yoke_direction direction, void *to,
                        const void *from, size_t bytes) {
  if (!capturing) return below.copy(device, queue, direction, to, from, bytes);
  assert_int_equal(direction, YOKE_WITHIN_DEVICE);
  *add_call() = (call){.to = to, .from = from, .bytes = bytes};
  return YOKE_OK;
}

static yoke_status zero(yoke_device *device, yoke_queue *queue, void *memory, size_t bytes) {
  if (!capturing) return below.zero(device, queue, memory, bytes);
  *add_call() = (call){.to = memory, .bytes = bytes};
  return YOKE_OK;
}

static yoke_status graph_begin(yoke_device *device, yoke_queue *queue) {
  (void)device, (void)queue;
  capturing = calloc(1, sizeof *capturing);
  return capturing ? YOKE_OK : YOKE_FAILED;
}

static yoke_status graph_end(yoke_device *device, yoke_queue *queue, yoke_graph **graph) {
  (void)device, (void)queue;
  *graph = capturing;
  capturing = NULL;
  return YOKE_OK;
}

static yoke_status graph_launch(yoke_device *device, yoke_queue *queue, yoke_graph *graph) {
  for (const call *at = graph->calls; at < graph->calls + graph->count; at++) {
    if (at->launch.kernel)
      YOKE_TRY(below.launch(device, queue, &at->launch));
    else if (at->from)
      YOKE_TRY(below.copy(device, queue, YOKE_WITHIN_DEVICE, at->to, at->from, at->bytes));
    else
      YOKE_TRY(below.zero(device, queue, at->to, at->bytes));
  }
  return YOKE_OK;
}

static void graph_destroy(yoke_device *device, yoke_graph *graph) {
  (void)device;
  free(graph);
}

void lend_graphs(yoke_backend *table) {
  below = *table;
  table->launch = launch;
  table->copy = copy;
  table->zero = zero;
  table->graph_begin = graph_begin;
  table->graph_end = graph_end;
  table->graph_launch = graph_launch;
  table->graph_destroy = graph_destroy;
}
