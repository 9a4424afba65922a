// Memory, queues, events and the back end's table.
#include "backend/cpu/cpu.h"

#include <omp.h>
#include <string.h>

struct yoke_event {
  double seconds;
};

static yoke_status open_device(yoke_error *error, const yoke_card *card, int threads,
                               yoke_device **device) {
  (void)card;
  *device = yoke_allocate(error, 1, sizeof **device);
  if (!*device) return YOKE_FAILED;
  const char *choice = getenv("OMP_NUM_THREADS");
  if (choice && *choice) threads = omp_get_max_threads();
  **device = (yoke_device){.error = error, .threads = threads > 1 ? threads : 1};
  return YOKE_OK;
}

static void close_device(yoke_device *device) {
  free(device->shared);
  free(device);
}

yoke_status yoke_cpu_allocate(yoke_device *device, yoke_memory_kind kind, size_t bytes,
                              void **memory) {
  (void)kind;
  if (posix_memalign(memory, YOKE_CPU_ALIGNMENT, bytes ? bytes : 1) == 0) return YOKE_OK;
  return yoke_fail(device->error, YOKE_FAILED, "out of host memory for %zu bytes", bytes);
}

static void release(yoke_device *device, yoke_memory_kind kind, void *memory) {
  (void)device, (void)kind;
  free(memory);
}

// A byte of its own, so that queues differ.
static yoke_status queue_create(yoke_device *device, yoke_queue **queue) {
  *queue = yoke_allocate(device->error, 1, 1);
  return *queue ? YOKE_OK : YOKE_FAILED;
}

static void queue_destroy(yoke_device *device, yoke_queue *queue) {
  (void)device;
  free(queue);
}

static yoke_status queue_wait(yoke_device *device, yoke_queue *queue) {
  (void)device, (void)queue;
  return YOKE_OK;
}

static yoke_status queue_follow(yoke_device *device, yoke_queue *queue, yoke_event *event) {
  (void)device, (void)queue, (void)event;
  return YOKE_OK;
}

static void *queue_native(yoke_device *device, yoke_queue *queue) {
  (void)device, (void)queue;
  return NULL;
}

static yoke_status event_create(yoke_device *device, bool timed, yoke_event **event) {
  (void)timed;
  *event = yoke_allocate(device->error, 1, sizeof **event);
  return *event ? YOKE_OK : YOKE_FAILED;
}

static void event_destroy(yoke_device *device, yoke_event *event) {
  (void)device;
  free(event);
}

static yoke_status event_record(yoke_device *device, yoke_event *event, yoke_queue *queue) {
  (void)device, (void)queue;
  event->seconds = omp_get_wtime();
  return YOKE_OK;
}

static yoke_status event_wait(yoke_device *device, yoke_event *event) {
  (void)device, (void)event;
  return YOKE_OK;
}

static bool event_seconds(yoke_device *device, yoke_event *begin, yoke_event *end,
                          double *seconds) {
  (void)device;
  *seconds = end->seconds - begin->seconds;
  return true;
}

static yoke_status copy(yoke_device *device, yoke_queue *queue, yoke_direction direction, void *to,
                        const void *from, size_t bytes) {
  (void)device, (void)queue, (void)direction;
  if (bytes) memmove(to, from, bytes);
  return YOKE_OK;
}

static yoke_status zero(yoke_device *device, yoke_queue *queue, void *memory, size_t bytes) {
  (void)device, (void)queue;
  if (bytes) memset(memory, 0, bytes);
  return YOKE_OK;
}

static const char *target(yoke_device *device) {
  (void)device;
  return YOKE_HOST_TARGET;
}

static yoke_status multiply(yoke_device *device, yoke_queue *queue, const yoke_gemm *gemm) {
  (void)queue;
  return yoke_host_gemm(device->error, &device->blas, gemm);
}

static yoke_status plan_create(yoke_device *device, const yoke_transform *transform,
                               yoke_plan **plan, size_t *workspace_bytes) {
  *workspace_bytes = 0;
  return yoke_host_plan(device->error, transform, plan);
}

static yoke_status transform(yoke_device *device, yoke_queue *queue,
                             const yoke_transform_call *call) {
  (void)device, (void)queue;
  yoke_host_transform(call->plan, call->backward, call->from, call->to);
  return YOKE_OK;
}

__attribute__((visibility("default"))) const yoke_backend yoke_backend_entry = {
    .abi = YOKE_BACKEND_ABI,
    .name = "cpu",
    .shares_host_memory = true,
    .open = open_device,
    .close = close_device,
    .allocate = yoke_cpu_allocate,
    .release = release,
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
    .identify = yoke_cpu_identify,
    .compile = yoke_cpu_compile,
    .module_load = yoke_cpu_module_load,
    .module_unload = yoke_cpu_module_unload,
    .module_kernel = yoke_cpu_module_kernel,
    .module_table = yoke_cpu_module_table,
    .launch = yoke_cpu_launch,
    .gemm = multiply,
    .plan_create = plan_create,
    .plan_destroy = yoke_host_plan_destroy,
    .transform = transform,
};
