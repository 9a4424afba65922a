// Compiles, loads and runs kernels. The threads belong to this module and a program holds only the
// inner loops, so unloading one never takes the OpenMP runtime from under its threads.
#include "backend/cpu/cpu.h"

#include <omp.h>
#include <string.h>

// Fewer items than this do not repay the waking of the threads.
enum { THREADED_ITEMS = 1024 };

// Never -ffast-math, which removes the checks for non-finite values.
static const char *const options[] = {"-O3",
                                      "-march=native",
                                      "-DYOKE_BACKEND_CPU",
                                      "-fopenmp-simd",
                                      "-fno-trapping-math",
                                      "-fno-math-errno",
                                      "-ffp-contract=fast",
#ifdef __x86_64__
                                      "-mprefer-vector-width=512",
#endif
                                      NULL};

yoke_status yoke_cpu_identify(yoke_error *error, const char *target,
                              char identity[YOKE_TARGET_BYTES]) {
  return yoke_host_identify(error, options, target, identity);
}

yoke_status yoke_cpu_compile(yoke_error *error, const char *target, const yoke_source *sources,
                             yoke_binary *binary) {
  (void)target;
  return yoke_host_compile(error, options, sources, binary);
}

yoke_status yoke_cpu_module_load(yoke_device *device, const yoke_binary *binary,
                                 yoke_module **module) {
  return yoke_host_load(device->error, binary, module);
}

void yoke_cpu_module_unload(yoke_device *device, yoke_module *module) {
  (void)device;
  yoke_host_unload(module);
}

yoke_status yoke_cpu_module_kernel(yoke_device *device, yoke_module *module, const char *name,
                                   yoke_kernel **kernel) {
  return yoke_host_find_kernel(device->error, module, name, "yoke_is_threaded", kernel);
}

yoke_status yoke_cpu_module_table(yoke_device *device, yoke_queue *queue, yoke_module *module,
                                  const char *name, const void *values, size_t bytes) {
  (void)queue;
  void *table;
  YOKE_TRY(yoke_host_find_table(device->error, module, name, bytes, &table));
  if (bytes) memcpy(table, values, bytes);
  return YOKE_OK;
}

static int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }

static yoke_status reserve_shared(yoke_device *device, size_t bytes) {
  if (bytes <= device->shared_stride) return YOKE_OK;
  if (bytes > INT32_MAX)
    return yoke_fail(device->error, YOKE_FAILED,
                     "%zu bytes of shared memory are too many for a team", bytes);
  const size_t stride = (bytes + YOKE_CPU_ALIGNMENT - 1) / YOKE_CPU_ALIGNMENT * YOKE_CPU_ALIGNMENT;
  void *shared;
  YOKE_TRY(yoke_cpu_allocate(device, YOKE_MEMORY_DEVICE, stride * device->threads, &shared));
  free(device->shared);
  device->shared = shared;
  device->shared_stride = stride;
  return YOKE_OK;
}

// Runs one of `parts` equal stretches of the grid, row by row.
static void run_part(const yoke_device *device, const yoke_launch *launch,
                     const void *const *arguments, int part, int parts) {
  const int64_t *size = launch->size, total = size[0] * size[1] * size[2];
  const int64_t share = total / parts, longer_parts = total % parts;
  int64_t at = part * share + smaller(part, longer_parts);
  const int64_t end = at + share + (part < longer_parts);
  void *shared = device->shared ? device->shared + part * device->shared_stride : NULL;
  while (at < end) {
    const int64_t row = at / size[0], column = at % size[0];
    const yoke_site first = {
        {column, row % size[1], row / size[1]}, {size[0], size[1], size[2]}, shared};
    const int64_t length = smaller(size[0] - column, end - at);
    launch->kernel->entry->run(arguments, &first, length);
    at += length;
  }
}

yoke_status yoke_cpu_launch(yoke_device *device, yoke_queue *queue, const yoke_launch *launch) {
  (void)queue;
  const yoke_kernel *kernel = launch->kernel;
  const yoke_signature *signature = &kernel->entry->signature;
  const void *arguments[YOKE_MAX_ARGUMENTS];
  YOKE_TRY(yoke_signature_bind(device->error, kernel->name, signature, launch, arguments));
  YOKE_TRY(reserve_shared(device, launch->shared_bytes));
  const int64_t total = launch->size[0] * launch->size[1] * launch->size[2];
  // All threads or one: OpenMP ends the threads that a smaller region leaves out.
  const bool is_threaded =
      device->threads > 1 && total >= (signature->is_team ? 2 : THREADED_ITEMS);
  *(bool *)kernel->link = is_threaded;
  if (!is_threaded) {
    run_part(device, launch, arguments, 0, 1);
    return YOKE_OK;
  }
#pragma omp parallel num_threads(device->threads)
  run_part(device, launch, arguments, omp_get_thread_num(), omp_get_num_threads());
  return YOKE_OK;
}
