// Loads and launches kernels.
#include "backend/gpu/gpu.h"

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_TEAM_SIZE = 128, MAX_BLOCKS_YZ = 65535 };

struct yoke_kernel {
  yoke_kernel *next;
  yoke_vendor_function handle;
  int max_team_size; // what its registers allow
  size_t static_shared_bytes, granted_shared_bytes;
  char name[YOKE_SYMBOL_BYTES];
  yoke_signature signature;
};

struct yoke_module {
  yoke_vendor_library library;
  yoke_kernel *kernels;
};

// Loading may be lazy, so a binary that the driver refuses may show only when it is first used.
static yoke_status fail_to_load(yoke_device *device, GPU(Error_t) result) {
  char versions[YOKE_GPU_VERSIONS_BYTES];
  yoke_gpu_report(device->error, result, "load kernels");
  return yoke_fail(device->error, YOKE_FAILED, "%s; target %s, %s", device->error->message,
                   device->target, yoke_vendor_versions(versions));
}

yoke_status yoke_gpu_module_load(yoke_device *device, const yoke_binary *binary,
                                 yoke_module **module) {
  yoke_module *made = yoke_allocate(device->error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  const GPU(Error_t) result = yoke_vendor_load(&made->library, binary);
  if (result != GPU(Success)) {
    free(made);
    return fail_to_load(device, result);
  }
  *module = made;
  return YOKE_OK;
}

void yoke_gpu_module_unload(yoke_device *device, yoke_module *module) {
  (void)device;
  for (yoke_kernel *kernel = module->kernels, *next; kernel; kernel = next) {
    next = kernel->next;
    free(kernel);
  }
  yoke_vendor_unload(module->library);
  free(module);
}

// `bytes` is 0 where there is no such variable.
static yoke_status find_variable(yoke_device *device, yoke_module *module, const char *name,
                                 void **address, size_t *bytes) {
  const GPU(Error_t) result = yoke_vendor_find_variable(address, bytes, module->library, name);
  if (result == GPU(Success)) return YOKE_OK;
  if (!yoke_vendor_is_absent(result)) return fail_to_load(device, result);
  GPU(GetLastError)();
  *bytes = 0;
  return YOKE_OK;
}

// In a stream of its own, so that it waits for no queued work and may happen during a capture.
static yoke_status read_signature(yoke_device *device, yoke_module *module, yoke_kernel *kernel) {
  char symbol[YOKE_SYMBOL_BYTES];
  void *address = NULL;
  size_t bytes = 0;
  snprintf(symbol, sizeof symbol, "yoke_signature_%s", kernel->name);
  YOKE_TRY(find_variable(device, module, symbol, &address, &bytes));
  if (bytes != sizeof kernel->signature)
    return yoke_fail(device->error, YOKE_FAILED, "there is no kernel '%s'", kernel->name);
  GPU(Error_t)
  result = GPU(MemcpyAsync)(&kernel->signature, address, bytes, GPU(MemcpyDeviceToHost),
                            GPU(StreamPerThread));
  if (result == GPU(Success)) result = GPU(StreamSynchronize)(GPU(StreamPerThread));
  return yoke_gpu_check(device->error, result, "read a kernel's signature");
}

static yoke_status describe_kernel(yoke_device *device, yoke_module *module, yoke_kernel *kernel) {
  YOKE_TRY(read_signature(device, module, kernel));
  char symbol[YOKE_SYMBOL_BYTES];
  yoke_gpu_limits limits;
  snprintf(symbol, sizeof symbol, "yoke_kernel_%s", kernel->name);
  const GPU(Error_t) result =
      yoke_vendor_find_function(&kernel->handle, &limits, module->library, symbol);
  if (result != GPU(Success)) return fail_to_load(device, result);
  kernel->max_team_size = limits.team_size / device->lanes * device->lanes;
  kernel->static_shared_bytes = limits.static_shared_bytes;
  kernel->granted_shared_bytes = limits.dynamic_shared_bytes;
  return YOKE_OK;
}

yoke_status yoke_gpu_module_kernel(yoke_device *device, yoke_module *module, const char *name,
                                   yoke_kernel **kernel) {
  yoke_kernel *made = yoke_allocate(device->error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  snprintf(made->name, sizeof made->name, "%s", name);
  const yoke_status status = describe_kernel(device, module, made);
  if (status != YOKE_OK) {
    free(made);
    return status;
  }
  made->next = module->kernels;
  *kernel = module->kernels = made;
  return YOKE_OK;
}

yoke_status yoke_gpu_module_table(yoke_device *device, yoke_queue *queue, yoke_module *module,
                                  const char *name, const void *values, size_t bytes) {
  void *table = NULL;
  size_t room = 0;
  YOKE_TRY(find_variable(device, module, name, &table, &room));
  YOKE_TRY(yoke_table_check(device->error, name, room, bytes));
  if (!bytes) return YOKE_OK;
  // The runtime has read pageable memory when the call returns, but `values` may be pinned.
  void *pageable = yoke_allocate(device->error, bytes, 1);
  if (!pageable) return YOKE_FAILED;
  memcpy(pageable, values, bytes);
  const GPU(Error_t) result =
      GPU(MemcpyAsync)(table, pageable, bytes, GPU(MemcpyHostToDevice), (GPU(Stream_t))queue);
  free(pageable);
  return yoke_gpu_check(device->error, result, "fill a table");
}

static int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }

// A flat kernel's blocks lie along axis 0, so they are no longer than that.
static int choose_team_size(const yoke_launch *launch, int lanes) {
  const yoke_kernel *kernel = launch->kernel;
  int64_t size =
      smaller(launch->team_size > 0 ? launch->team_size : DEFAULT_TEAM_SIZE, kernel->max_team_size);
  if (!kernel->signature.is_team) size = smaller(size, launch->size[0]);
  return (int)(size + lanes - 1) / lanes * lanes;
}

// On NVIDIA's cards, a kernel has to ask for more than 48 kB.
static yoke_status grant_shared(yoke_device *device, yoke_kernel *kernel, size_t bytes) {
  const size_t room = device->max_shared_bytes - kernel->static_shared_bytes;
  if (bytes > room)
    return yoke_fail(device->error, YOKE_FAILED,
                     "kernel '%s' asks for %zu bytes of shared memory, but %s has room for %zu",
                     kernel->name, bytes, device->card.name, room);
  YOKE_TRY(yoke_gpu_check(
      device->error, yoke_vendor_grant_shared(kernel->handle, (int)bytes, device->card.ordinal),
      "reserve shared memory"));
  kernel->granted_shared_bytes = bytes;
  return YOKE_OK;
}

static yoke_status fail_to_launch(yoke_device *device, const yoke_kernel *kernel,
                                  GPU(Error_t) result) {
  char action[sizeof "launch kernel ''" + YOKE_SYMBOL_BYTES];
  snprintf(action, sizeof action, "launch kernel '%s'", kernel->name);
  return yoke_gpu_check(device->error, result, action);
}

yoke_status yoke_gpu_launch(yoke_device *device, yoke_queue *queue, const yoke_launch *launch) {
  yoke_kernel *kernel = launch->kernel;
  const int64_t *size = launch->size;
  yoke_extent extent = {.count = {size[0], size[1], size[2]}};
  const void *arguments[1 + YOKE_MAX_ARGUMENTS];
  arguments[0] = &extent;
  YOKE_TRY(
      yoke_signature_bind(device->error, kernel->name, &kernel->signature, launch, arguments + 1));
  if (launch->shared_bytes > kernel->granted_shared_bytes)
    YOKE_TRY(grant_shared(device, kernel, launch->shared_bytes));

  const dim3 team = {choose_team_size(launch, device->lanes), 1, 1};
  const int64_t blocks = kernel->signature.is_team ? size[0] : (size[0] - 1) / team.x + 1;
  const int max_blocks = (int)GPU_MAX_BLOCKS_X(team.x);
  if (blocks > max_blocks)
    return yoke_fail(device->error, YOKE_FAILED,
                     "kernel '%s' needs %" PRId64 " teams along axis 0, but " GPU_NAME " allows %d",
                     kernel->name, blocks, max_blocks);
  int64_t *offset = extent.offset;
  for (offset[2] = 0; offset[2] < size[2]; offset[2] += MAX_BLOCKS_YZ)
    for (offset[1] = 0; offset[1] < size[1]; offset[1] += MAX_BLOCKS_YZ) {
      const dim3 grid = {blocks, smaller(size[1] - offset[1], MAX_BLOCKS_YZ),
                         smaller(size[2] - offset[2], MAX_BLOCKS_YZ)};
      const GPU(Error_t) result = yoke_vendor_launch(kernel->handle, grid, team, (void **)arguments,
                                                     launch->shared_bytes, (GPU(Stream_t))queue);
      if (result != GPU(Success)) return fail_to_launch(device, kernel, result);
    }
  return YOKE_OK;
}

// The runtime keeps a current card for each thread.
yoke_status yoke_gpu_launch_beside(const yoke_device *device, yoke_error *error, yoke_queue *queue,
                                   const yoke_launch *launch) {
  yoke_device own = *device;
  own.error = error;
  YOKE_TRY(yoke_gpu_check(error, GPU(SetDevice)(own.card.ordinal), "use the card in a thread"));
  return yoke_gpu_launch(&own, queue, launch);
}
