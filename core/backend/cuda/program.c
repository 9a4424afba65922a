// Loads and launches kernels.
#include "backend/cuda/cuda.h"

#include <inttypes.h>
#include <string.h>

enum { LANES = 32, DEFAULT_TEAM_SIZE = 128, MAX_BLOCKS_X = INT32_MAX, MAX_BLOCKS_YZ = 65535 };

struct yoke_kernel {
  yoke_kernel *next;
  cudaKernel_t handle;
  int max_team_size; // what its registers allow
  size_t static_shared_bytes, granted_shared_bytes;
  char name[YOKE_SYMBOL_BYTES];
  yoke_signature signature;
};

struct yoke_module {
  cudaLibrary_t library;
  yoke_kernel *kernels;
};

// CUDA loads lazily, so a binary that the driver refuses may show only when it is first used.
static yoke_status fail_to_load(yoke_device *device, cudaError_t result) {
  char versions[YOKE_CUDA_VERSIONS_BYTES];
  yoke_cuda_report(device->error, result, "load kernels");
  return yoke_fail(device->error, YOKE_FAILED, "%s; target %s, %s", device->error->message,
                   device->target, yoke_cuda_versions(versions));
}

yoke_status yoke_cuda_module_load(yoke_device *device, const yoke_binary *binary,
                                  yoke_module **module) {
  yoke_module *made = yoke_allocate(device->error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  const cudaError_t result =
      cudaLibraryLoadData(&made->library, binary->bytes, NULL, NULL, 0, NULL, NULL, 0);
  if (result != cudaSuccess) {
    free(made);
    return fail_to_load(device, result);
  }
  *module = made;
  return YOKE_OK;
}

void yoke_cuda_module_unload(yoke_device *device, yoke_module *module) {
  (void)device;
  for (yoke_kernel *kernel = module->kernels, *next; kernel; kernel = next) {
    next = kernel->next;
    free(kernel);
  }
  cudaLibraryUnload(module->library);
  free(module);
}

// `bytes` is 0 where there is no such variable.
static yoke_status find_variable(yoke_device *device, yoke_module *module, const char *name,
                                 void **address, size_t *bytes) {
  const cudaError_t result = cudaLibraryGetGlobal(address, bytes, module->library, name);
  if (result == cudaSuccess) return YOKE_OK;
  if (result != cudaErrorSymbolNotFound && result != cudaErrorInvalidSymbol)
    return fail_to_load(device, result);
  cudaGetLastError();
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
  cudaError_t result = cudaMemcpyAsync(&kernel->signature, address, bytes, cudaMemcpyDeviceToHost,
                                       cudaStreamPerThread);
  if (result == cudaSuccess) result = cudaStreamSynchronize(cudaStreamPerThread);
  return yoke_cuda_check(device->error, result, "read a kernel's signature");
}

static yoke_status describe_kernel(yoke_device *device, yoke_module *module, yoke_kernel *kernel) {
  YOKE_TRY(read_signature(device, module, kernel));
  char symbol[YOKE_SYMBOL_BYTES];
  struct cudaFuncAttributes facts;
  snprintf(symbol, sizeof symbol, "yoke_kernel_%s", kernel->name);
  cudaError_t result = cudaLibraryGetKernel(&kernel->handle, module->library, symbol);
  if (result == cudaSuccess) result = cudaFuncGetAttributes(&facts, kernel->handle);
  if (result != cudaSuccess) return fail_to_load(device, result);
  kernel->max_team_size = facts.maxThreadsPerBlock / LANES * LANES;
  kernel->static_shared_bytes = facts.sharedSizeBytes;
  kernel->granted_shared_bytes = facts.maxDynamicSharedSizeBytes;
  return YOKE_OK;
}

yoke_status yoke_cuda_module_kernel(yoke_device *device, yoke_module *module, const char *name,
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

yoke_status yoke_cuda_module_table(yoke_device *device, yoke_queue *queue, yoke_module *module,
                                   const char *name, const void *values, size_t bytes) {
  void *table = NULL;
  size_t room = 0;
  YOKE_TRY(find_variable(device, module, name, &table, &room));
  YOKE_TRY(yoke_table_check(device->error, name, room, bytes));
  if (!bytes) return YOKE_OK;
  // CUDA has read pageable memory when the call returns, but `values` may be pinned.
  void *pageable = yoke_allocate(device->error, bytes, 1);
  if (!pageable) return YOKE_FAILED;
  memcpy(pageable, values, bytes);
  const cudaError_t result =
      cudaMemcpyAsync(table, pageable, bytes, cudaMemcpyHostToDevice, (cudaStream_t)queue);
  free(pageable);
  return yoke_cuda_check(device->error, result, "fill a table");
}

static int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }

// A flat kernel's blocks lie along axis 0, so they are no longer than that.
static int choose_team_size(const yoke_launch *launch) {
  const yoke_kernel *kernel = launch->kernel;
  int64_t size =
      smaller(launch->team_size > 0 ? launch->team_size : DEFAULT_TEAM_SIZE, kernel->max_team_size);
  if (!kernel->signature.is_team) size = smaller(size, launch->size[0]);
  return (int)(size + LANES - 1) / LANES * LANES;
}

// A kernel has to ask for more than 48 kB.
static yoke_status grant_shared(yoke_device *device, yoke_kernel *kernel, size_t bytes) {
  const size_t room = device->max_shared_bytes - kernel->static_shared_bytes;
  if (bytes > room)
    return yoke_fail(device->error, YOKE_FAILED,
                     "kernel '%s' asks for %zu bytes of shared memory, but %s has room for %zu",
                     kernel->name, bytes, device->card.name, room);
  YOKE_TRY(yoke_cuda_check(
      device->error,
      cudaKernelSetAttributeForDevice(kernel->handle, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                      (int)bytes, device->card.ordinal),
      "reserve shared memory"));
  kernel->granted_shared_bytes = bytes;
  return YOKE_OK;
}

static yoke_status fail_to_launch(yoke_device *device, const yoke_kernel *kernel,
                                  cudaError_t result) {
  char action[sizeof "launch kernel ''" + YOKE_SYMBOL_BYTES];
  snprintf(action, sizeof action, "launch kernel '%s'", kernel->name);
  return yoke_cuda_check(device->error, result, action);
}

yoke_status yoke_cuda_launch(yoke_device *device, yoke_queue *queue, const yoke_launch *launch) {
  yoke_kernel *kernel = launch->kernel;
  const int64_t *size = launch->size;
  yoke_extent extent = {.count = {size[0], size[1], size[2]}};
  const void *arguments[1 + YOKE_MAX_ARGUMENTS];
  arguments[0] = &extent;
  YOKE_TRY(
      yoke_signature_bind(device->error, kernel->name, &kernel->signature, launch, arguments + 1));
  if (launch->shared_bytes > kernel->granted_shared_bytes)
    YOKE_TRY(grant_shared(device, kernel, launch->shared_bytes));

  const dim3 team = {choose_team_size(launch), 1, 1};
  const int64_t blocks = kernel->signature.is_team ? size[0] : (size[0] - 1) / team.x + 1;
  if (blocks > MAX_BLOCKS_X)
    return yoke_fail(device->error, YOKE_FAILED,
                     "kernel '%s' needs %" PRId64 " teams along axis 0, but CUDA allows %d",
                     kernel->name, blocks, MAX_BLOCKS_X);
  int64_t *offset = extent.offset;
  for (offset[2] = 0; offset[2] < size[2]; offset[2] += MAX_BLOCKS_YZ)
    for (offset[1] = 0; offset[1] < size[1]; offset[1] += MAX_BLOCKS_YZ) {
      const dim3 grid = {blocks, smaller(size[1] - offset[1], MAX_BLOCKS_YZ),
                         smaller(size[2] - offset[2], MAX_BLOCKS_YZ)};
      const cudaError_t result = cudaLaunchKernel(kernel->handle, grid, team, (void **)arguments,
                                                  launch->shared_bytes, (cudaStream_t)queue);
      if (result != cudaSuccess) return fail_to_launch(device, kernel, result);
    }
  return YOKE_OK;
}

// The runtime keeps a current card for each thread.
yoke_status yoke_cuda_launch_beside(const yoke_device *device, yoke_error *error, yoke_queue *queue,
                                    const yoke_launch *launch) {
  yoke_device own = *device;
  own.error = error;
  YOKE_TRY(yoke_cuda_check(error, cudaSetDevice(own.card.ordinal), "use the card in a thread"));
  return yoke_cuda_launch(&own, queue, launch);
}
