// The back end's table, with the entries that only pass a call on to the runtime.
#include "backend/cuda/cuda.h"

static yoke_status queue_create(yoke_device *device, yoke_queue **queue) {
  cudaStream_t stream = NULL;
  const cudaError_t result = cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  *queue = (yoke_queue *)stream;
  return yoke_cuda_check(device->error, result, "create a stream");
}

static void queue_destroy(yoke_device *device, yoke_queue *queue) {
  (void)device;
  cudaStreamDestroy((cudaStream_t)queue);
}

static yoke_status queue_wait(yoke_device *device, yoke_queue *queue) {
  return yoke_cuda_check(device->error, cudaStreamSynchronize((cudaStream_t)queue),
                         "finish the GPU's work");
}

static yoke_status queue_follow(yoke_device *device, yoke_queue *queue, yoke_event *event) {
  return yoke_cuda_check(device->error,
                         cudaStreamWaitEvent((cudaStream_t)queue, (cudaEvent_t)event, 0),
                         "order two streams");
}

static void *queue_native(yoke_device *device, yoke_queue *queue) {
  (void)device;
  return queue;
}

static yoke_status event_create(yoke_device *device, bool timed, yoke_event **event) {
  cudaEvent_t made = NULL;
  const cudaError_t result =
      cudaEventCreateWithFlags(&made, timed ? cudaEventDefault : cudaEventDisableTiming);
  *event = (yoke_event *)made;
  return yoke_cuda_check(device->error, result, "create an event");
}

static void event_destroy(yoke_device *device, yoke_event *event) {
  (void)device;
  cudaEventDestroy((cudaEvent_t)event);
}

static yoke_status event_record(yoke_device *device, yoke_event *event, yoke_queue *queue) {
  return yoke_cuda_check(device->error, cudaEventRecord((cudaEvent_t)event, (cudaStream_t)queue),
                         "record an event");
}

static yoke_status event_wait(yoke_device *device, yoke_event *event) {
  return yoke_cuda_check(device->error, cudaEventSynchronize((cudaEvent_t)event),
                         "finish the GPU's work");
}

static bool event_seconds(yoke_device *device, yoke_event *begin, yoke_event *end,
                          double *seconds) {
  (void)device;
  float milliseconds;
  if (cudaEventQuery((cudaEvent_t)end) != cudaSuccess ||
      cudaEventElapsedTime(&milliseconds, (cudaEvent_t)begin, (cudaEvent_t)end) != cudaSuccess)
    return false;
  *seconds = 1e-3 * milliseconds;
  return true;
}

// The addresses tell the direction, also where the "device's" side is mapped host memory.
static yoke_status copy(yoke_device *device, yoke_queue *queue, yoke_direction direction, void *to,
                        const void *from, size_t bytes) {
  (void)direction;
  return yoke_cuda_check(device->error,
                         cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, (cudaStream_t)queue),
                         "queue a copy");
}

static yoke_status zero(yoke_device *device, yoke_queue *queue, void *memory, size_t bytes) {
  return yoke_cuda_check(device->error, cudaMemsetAsync(memory, 0, bytes, (cudaStream_t)queue),
                         "zero device memory");
}

static const char *target(yoke_device *device) { return device->target; }

// Relaxed, so that loading a kernel or allocating meanwhile does not spoil the capture.
static yoke_status graph_begin(yoke_device *device, yoke_queue *queue) {
  return yoke_cuda_check(device->error,
                         cudaStreamBeginCapture((cudaStream_t)queue, cudaStreamCaptureModeRelaxed),
                         "start a graph");
}

static yoke_status graph_end(yoke_device *device, yoke_queue *queue, yoke_graph **graph) {
  cudaGraph_t captured;
  cudaGraphExec_t ready = NULL;
  YOKE_TRY(yoke_cuda_check(device->error, cudaStreamEndCapture((cudaStream_t)queue, &captured),
                           "capture a graph"));
  const cudaError_t result = cudaGraphInstantiate(&ready, captured, 0);
  cudaGraphDestroy(captured);
  *graph = (yoke_graph *)ready;
  return yoke_cuda_check(device->error, result, "instantiate a graph");
}

static yoke_status graph_launch(yoke_device *device, yoke_queue *queue, yoke_graph *graph) {
  return yoke_cuda_check(device->error,
                         cudaGraphLaunch((cudaGraphExec_t)graph, (cudaStream_t)queue),
                         "launch a graph");
}

static void graph_destroy(yoke_device *device, yoke_graph *graph) {
  (void)device;
  cudaGraphExecDestroy((cudaGraphExec_t)graph);
}

__attribute__((visibility("default"))) const yoke_backend yoke_backend_entry = {
    .abi = YOKE_BACKEND_ABI,
    .name = "cuda",
    .survey = yoke_cuda_survey,
    .open = yoke_cuda_open,
    .close = yoke_cuda_close,
    .allocate = yoke_cuda_allocate,
    .release = yoke_cuda_release,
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
    .identify = yoke_cuda_identify,
    .compile = yoke_cuda_compile,
    .module_load = yoke_cuda_module_load,
    .module_unload = yoke_cuda_module_unload,
    .module_kernel = yoke_cuda_module_kernel,
    .module_table = yoke_cuda_module_table,
    .launch = yoke_cuda_launch,
    .graph_begin = graph_begin,
    .graph_end = graph_end,
    .graph_launch = graph_launch,
    .graph_destroy = graph_destroy,
    .gemm = yoke_cuda_gemm,
    .compile_launching = yoke_cuda_compile_launching,
    .launch_beside = yoke_cuda_launch_beside,
    .plan_create = yoke_cuda_plan_create,
    .plan_destroy = yoke_cuda_plan_destroy,
    .transform = yoke_cuda_transform,
};
