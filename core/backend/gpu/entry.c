// The back end's table, with the entries that only pass a call on to the runtime.
#include "backend/gpu/gpu.h"

static yoke_status queue_create(yoke_device *device, yoke_queue **queue) {
  GPU(Stream_t) stream = NULL;
  const GPU(Error_t) result = GPU(StreamCreateWithFlags)(&stream, GPU(StreamNonBlocking));
  *queue = (yoke_queue *)stream;
  return yoke_gpu_check(device->error, result, "create a stream");
}

static void queue_destroy(yoke_device *device, yoke_queue *queue) {
  (void)device;
  GPU(StreamDestroy)((GPU(Stream_t))queue);
}

static yoke_status queue_wait(yoke_device *device, yoke_queue *queue) {
  return yoke_gpu_check(device->error, GPU(StreamSynchronize)((GPU(Stream_t))queue),
                        "finish the GPU's work");
}

static yoke_status queue_follow(yoke_device *device, yoke_queue *queue, yoke_event *event) {
  return yoke_gpu_check(device->error,
                        GPU(StreamWaitEvent)((GPU(Stream_t))queue, (GPU(Event_t))event, 0),
                        "order two streams");
}

static void *queue_native(yoke_device *device, yoke_queue *queue) {
  (void)device;
  return queue;
}

static yoke_status event_create(yoke_device *device, bool timed, yoke_event **event) {
  GPU(Event_t) made = NULL;
  const GPU(Error_t) result =
      GPU(EventCreateWithFlags)(&made, timed ? GPU(EventDefault) : GPU(EventDisableTiming));
  *event = (yoke_event *)made;
  return yoke_gpu_check(device->error, result, "create an event");
}

static void event_destroy(yoke_device *device, yoke_event *event) {
  (void)device;
  GPU(EventDestroy)((GPU(Event_t))event);
}

static yoke_status event_record(yoke_device *device, yoke_event *event, yoke_queue *queue) {
  return yoke_gpu_check(device->error, GPU(EventRecord)((GPU(Event_t))event, (GPU(Stream_t))queue),
                        "record an event");
}

static yoke_status event_wait(yoke_device *device, yoke_event *event) {
  return yoke_gpu_check(device->error, GPU(EventSynchronize)((GPU(Event_t))event),
                        "finish the GPU's work");
}

static bool event_seconds(yoke_device *device, yoke_event *begin, yoke_event *end,
                          double *seconds) {
  (void)device;
  float milliseconds;
  if (GPU(EventQuery)((GPU(Event_t))end) != GPU(Success) ||
      GPU(EventElapsedTime)(&milliseconds, (GPU(Event_t))begin, (GPU(Event_t))end) != GPU(Success))
    return false;
  *seconds = 1e-3 * milliseconds;
  return true;
}

// The addresses tell the direction, also where the "device's" side is mapped host memory.
static yoke_status copy(yoke_device *device, yoke_queue *queue, yoke_direction direction, void *to,
                        const void *from, size_t bytes) {
  (void)direction;
  return yoke_gpu_check(device->error,
                        GPU(MemcpyAsync)(to, from, bytes, GPU(MemcpyDefault), (GPU(Stream_t))queue),
                        "queue a copy");
}

static yoke_status zero(yoke_device *device, yoke_queue *queue, void *memory, size_t bytes) {
  return yoke_gpu_check(device->error, GPU(MemsetAsync)(memory, 0, bytes, (GPU(Stream_t))queue),
                        "zero device memory");
}

static const char *target(yoke_device *device) { return device->target; }

// Relaxed, so that loading a kernel or allocating meanwhile does not spoil the capture.
static yoke_status graph_begin(yoke_device *device, yoke_queue *queue) {
  return yoke_gpu_check(
      device->error, GPU(StreamBeginCapture)((GPU(Stream_t))queue, GPU(StreamCaptureModeRelaxed)),
      "start a graph");
}

static yoke_status graph_end(yoke_device *device, yoke_queue *queue, yoke_graph **graph) {
  GPU(Graph_t) captured;
  GPU(GraphExec_t) ready = NULL;
  YOKE_TRY(yoke_gpu_check(device->error, GPU(StreamEndCapture)((GPU(Stream_t))queue, &captured),
                          "capture a graph"));
  const GPU(Error_t) result = GPU(GraphInstantiateWithFlags)(&ready, captured, 0);
  GPU(GraphDestroy)(captured);
  *graph = (yoke_graph *)ready;
  return yoke_gpu_check(device->error, result, "instantiate a graph");
}

static yoke_status graph_launch(yoke_device *device, yoke_queue *queue, yoke_graph *graph) {
  return yoke_gpu_check(device->error,
                        GPU(GraphLaunch)((GPU(GraphExec_t))graph, (GPU(Stream_t))queue),
                        "launch a graph");
}

static void graph_destroy(yoke_device *device, yoke_graph *graph) {
  (void)device;
  GPU(GraphExecDestroy)((GPU(GraphExec_t))graph);
}

static void range_begin(yoke_device *device, const char *name) {
  if (device->push_range) device->push_range(name);
}

static void range_end(yoke_device *device) {
  if (device->pop_range) device->pop_range();
}

__attribute__((visibility("default"))) const yoke_backend yoke_backend_entry = {
    .abi = YOKE_BACKEND_ABI,
    .name = GPU_BACKEND,
    .survey = yoke_gpu_survey,
    .open = yoke_gpu_open,
    .close = yoke_gpu_close,
    .allocate = yoke_gpu_allocate,
    .release = yoke_gpu_release,
    .queue_create = queue_create,
    .queue_destroy = queue_destroy,
    .queue_wait = queue_wait,
    .queue_follow = queue_follow,
    .queue_native = queue_native,
    .event_create = event_create,
    .event_destroy = event_destroy,
    .event_record = event_record,
    .event_wait = event_wait,
    .event_seconds = event_seconds,
    .copy = copy,
    .zero = zero,
    .target = target,
    .identify = yoke_vendor_identify,
    .compile = yoke_vendor_compile,
    .module_load = yoke_gpu_module_load,
    .module_unload = yoke_gpu_module_unload,
    .module_kernel = yoke_gpu_module_kernel,
    .module_table = yoke_gpu_module_table,
    .launch = yoke_gpu_launch,
    .graph_begin = graph_begin,
    .graph_end = graph_end,
    .graph_launch = graph_launch,
    .graph_destroy = graph_destroy,
    .gemm = yoke_gpu_gemm,
    .compile_launching = GPU_COMPILE_LAUNCHING,
    .launch_beside = yoke_gpu_launch_beside,
    .plan_create = yoke_gpu_plan_create,
    .plan_destroy = yoke_gpu_plan_destroy,
    .transform = yoke_gpu_transform,
    .range_begin = range_begin,
    .range_end = range_end,
    .share_create = yoke_gpu_share_create,
    .share_destroy = yoke_gpu_share_destroy,
    .share_open = yoke_gpu_share_open,
    .share_close = yoke_gpu_share_close,
    .queue_create_urgent = yoke_gpu_queue_create_urgent,
};
