// Cards, the context and memory.
#include "backend/cuda/cuda.h"

#include <cudaTypedefs.h>
#include <string.h>

void yoke_cuda_report(yoke_error *error, cudaError_t result, const char *action) {
  cudaGetLastError();
  yoke_error_set(error, "cannot %s: %s (%s)", action, cudaGetErrorString(result),
                 cudaGetErrorName(result));
}

// The runtime gives a MIG slice the UUID of its card; the driver's function of 11.4 gives its own.
static yoke_status read_uuid(yoke_error *error, int ordinal, CUuuid *uuid) {
  void *get_device = NULL, *get_uuid = NULL;
  YOKE_TRY(yoke_cuda_check(
      error,
      cudaGetDriverEntryPointByVersion("cuDeviceGet", &get_device, 12000, cudaEnableDefault, NULL),
      "reach the CUDA driver"));
  YOKE_TRY(yoke_cuda_check(error,
                           cudaGetDriverEntryPointByVersion("cuDeviceGetUuid", &get_uuid, 12000,
                                                            cudaEnableDefault, NULL),
                           "reach the CUDA driver"));
  CUdevice device;
  if (get_device && get_uuid &&
      ((PFN_cuDeviceGet_v2000)get_device)(&device, ordinal) == CUDA_SUCCESS &&
      ((PFN_cuDeviceGetUuid_v11040)get_uuid)(uuid, device) == CUDA_SUCCESS)
    return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, "the CUDA driver gives no UUID for card %d", ordinal);
}

// As nvidia-smi prints it.
static void format_uuid(const CUuuid *uuid, bool is_slice, yoke_card *card) {
  char *end = card->uuid + snprintf(card->uuid, sizeof card->uuid, "%s", is_slice ? "MIG" : "GPU");
  for (int i = 0; i < YOKE_COUNT(uuid->bytes); i++) {
    const bool starts_group = i == 0 || i == 4 || i == 6 || i == 8 || i == 10;
    end += snprintf(end, sizeof "-00", "%s%02x", starts_group ? "-" : "",
                    (unsigned char)uuid->bytes[i]);
  }
}

static yoke_compute_mode translate_mode(int mode) {
  if (mode == cudaComputeModeDefault) return YOKE_MODE_SHARED;
  return mode == cudaComputeModeProhibited ? YOKE_MODE_PROHIBITED : YOKE_MODE_EXCLUSIVE;
}

// None of these calls creates a context.
static yoke_status describe_card(yoke_error *error, int ordinal, yoke_card *card) {
  struct cudaDeviceProp facts;
  int mode;
  CUuuid uuid;
  YOKE_TRY(yoke_cuda_check(error, cudaGetDeviceProperties(&facts, ordinal), "describe a card"));
  YOKE_TRY(yoke_cuda_check(error, cudaDeviceGetAttribute(&mode, cudaDevAttrComputeMode, ordinal),
                           "read a card's compute mode"));
  YOKE_TRY(read_uuid(error, ordinal, &uuid));
  *card = (yoke_card){.ordinal = ordinal,
                      .major = facts.major,
                      .minor = facts.minor,
                      .multiprocessors = facts.multiProcessorCount,
                      .memory_bytes = facts.totalGlobalMem,
                      .mode = translate_mode(mode)};
  snprintf(card->name, sizeof card->name, "%s", facts.name);
  snprintf(card->pci, sizeof card->pci, "%04x:%02x:%02x.0", facts.pciDomainID, facts.pciBusID,
           facts.pciDeviceID);
  format_uuid(&uuid, strstr(facts.name, " MIG ") != NULL, card);
  return YOKE_OK;
}

static yoke_status fail_to_count(yoke_error *error, cudaError_t result) {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  yoke_cuda_report(error, result, "count the CUDA cards");
  if (driver == 0) return yoke_fail(error, YOKE_FAILED, "no NVIDIA driver is installed");
  if (result != cudaErrorInsufficientDriver) return YOKE_FAILED;
  return yoke_fail(error, YOKE_FAILED,
                   "the NVIDIA driver supports CUDA %d.%d, but yoke was built with %d.%d: update "
                   "the driver, or build with an older toolkit",
                   driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000,
                   CUDART_VERSION % 1000 / 10);
}

yoke_status yoke_cuda_survey(yoke_error *error, yoke_card cards[YOKE_MAX_CARDS], int *count) {
  int visible = 0;
  *count = 0;
  const cudaError_t result = cudaGetDeviceCount(&visible);
  if (result == cudaErrorNoDevice) return YOKE_OK;
  if (result != cudaSuccess) return fail_to_count(error, result);
  if (visible > YOKE_MAX_CARDS) visible = YOKE_MAX_CARDS;
  for (int ordinal = 0; ordinal < visible; ordinal++)
    YOKE_TRY(describe_card(error, ordinal, &cards[ordinal]));
  *count = visible;
  return YOKE_OK;
}

yoke_status yoke_cuda_open(yoke_error *error, const yoke_card *card, int threads,
                           yoke_device **device) {
  (void)threads;
  int max_shared_bytes = 0;
  cudaError_t result = cudaSetDevice(card->ordinal); // creates the context
  if (result == cudaSuccess)
    result = cudaDeviceGetAttribute(&max_shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                                    card->ordinal);
  if (result != cudaSuccess) {
    cudaGetLastError();
    return yoke_fail(error, YOKE_FAILED, "%s", cudaGetErrorString(result));
  }
  *device = yoke_allocate(error, 1, sizeof **device);
  if (!*device) return YOKE_FAILED;
  **device = (yoke_device){.error = error, .card = *card, .max_shared_bytes = max_shared_bytes};
  yoke_cuda_choose_target(card, (*device)->target);
  return YOKE_OK;
}

// The context stays, since plugins' own CUDA code and MPI may still hold objects in it.
void yoke_cuda_close(yoke_device *device) {
  yoke_cuda_close_blas(device);
  free(device);
}

static yoke_status fail_to_allocate(yoke_device *device, yoke_memory_kind kind, size_t bytes) {
  size_t available = 0, total = 0;
  cudaGetLastError();
  if (kind != YOKE_MEMORY_DEVICE)
    return yoke_fail(device->error, YOKE_FAILED, "out of pinned host memory for %zu bytes", bytes);
  cudaMemGetInfo(&available, &total);
  return yoke_fail(device->error, YOKE_FAILED,
                   "out of memory on %s for %zu bytes: %zu of %zu MiB are free", device->card.name,
                   bytes, available >> 20, total >> 20);
}

yoke_status yoke_cuda_allocate(yoke_device *device, yoke_memory_kind kind, size_t bytes,
                               void **memory) {
  static const unsigned host_flags[YOKE_MEMORY_KINDS] = {
      [YOKE_MEMORY_PINNED] = cudaHostAllocDefault,
      [YOKE_MEMORY_WRITE_COMBINED] = cudaHostAllocWriteCombined,
      [YOKE_MEMORY_MAPPED] = cudaHostAllocMapped};
  const cudaError_t result = kind == YOKE_MEMORY_DEVICE
                                 ? cudaMalloc(memory, bytes)
                                 : cudaHostAlloc(memory, bytes, host_flags[kind]);
  if (result == cudaErrorMemoryAllocation) return fail_to_allocate(device, kind, bytes);
  return yoke_cuda_check(device->error, result, "allocate memory");
}

void yoke_cuda_release(yoke_device *device, yoke_memory_kind kind, void *memory) {
  (void)device;
  if (kind == YOKE_MEMORY_DEVICE)
    cudaFree(memory);
  else
    cudaFreeHost(memory);
}
