// Cards, the context and memory.
#include "backend/gpu/gpu.h"

void yoke_gpu_report(yoke_error *error, GPU(Error_t) result, const char *action) {
  GPU(GetLastError)();
  yoke_error_set(error, "cannot %s: %s (%s)", action, GPU(GetErrorString)(result),
                 GPU(GetErrorName)(result));
}

static yoke_compute_mode translate_mode(int mode) {
  if (mode == GPU(ComputeModeDefault)) return YOKE_MODE_SHARED;
  return mode == GPU(ComputeModeProhibited) ? YOKE_MODE_PROHIBITED : YOKE_MODE_EXCLUSIVE;
}

// None of these calls creates a context.
static yoke_status describe_card(yoke_error *error, int ordinal, yoke_card *card) {
  yoke_vendor_facts facts;
  int mode;
  YOKE_TRY(yoke_gpu_check(error, GPU(GetDeviceProperties)(&facts, ordinal), "describe a card"));
  YOKE_TRY(yoke_gpu_check(error, GPU(DeviceGetAttribute)(&mode, GPU_COMPUTE_MODE, ordinal),
                          "read a card's compute mode"));
  *card = (yoke_card){.ordinal = ordinal,
                      .major = facts.major,
                      .minor = facts.minor,
                      .multiprocessors = facts.multiProcessorCount,
                      .memory_bytes = facts.totalGlobalMem,
                      .mode = translate_mode(mode)};
  snprintf(card->name, sizeof card->name, "%s", facts.name);
  snprintf(card->pci, sizeof card->pci, "%04x:%02x:%02x.0", facts.pciDomainID, facts.pciBusID,
           facts.pciDeviceID);
  return yoke_vendor_name_card(error, &facts, card);
}

yoke_status yoke_gpu_survey(yoke_error *error, yoke_card cards[YOKE_MAX_CARDS], int *count) {
  int visible = 0;
  *count = 0;
  const GPU(Error_t) result = GPU(GetDeviceCount)(&visible);
  if (result == GPU(ErrorNoDevice)) return YOKE_OK;
  if (result != GPU(Success)) return yoke_vendor_fail_to_count(error, result);
  if (visible > YOKE_MAX_CARDS) visible = YOKE_MAX_CARDS;
  for (int ordinal = 0; ordinal < visible; ordinal++)
    YOKE_TRY(describe_card(error, ordinal, &cards[ordinal]));
  *count = visible;
  return YOKE_OK;
}

yoke_status yoke_gpu_open(yoke_error *error, const yoke_card *card, int threads,
                          yoke_device **device) {
  (void)threads;
  int max_shared_bytes = 0;
  GPU(Error_t) result = GPU(SetDevice)(card->ordinal); // creates the context
  if (result == GPU(Success))
    result = GPU(DeviceGetAttribute)(&max_shared_bytes, GPU_MAX_SHARED_BYTES, card->ordinal);
  if (result != GPU(Success)) {
    GPU(GetLastError)();
    return yoke_fail(error, YOKE_FAILED, "%s", GPU(GetErrorString)(result));
  }
  *device = yoke_allocate(error, 1, sizeof **device);
  if (!*device) return YOKE_FAILED;
  **device = (yoke_device){.error = error, .card = *card, .max_shared_bytes = max_shared_bytes};
  const yoke_status status = yoke_vendor_open(*device);
  if (status != YOKE_OK) {
    free(*device);
    *device = NULL;
  }
  return status;
}

// The context stays, since plugins' own GPU code and MPI may still hold objects in it.
void yoke_gpu_close(yoke_device *device) {
  yoke_gpu_close_blas(device);
  free(device);
}

static yoke_status fail_to_allocate(yoke_device *device, yoke_memory_kind kind, size_t bytes) {
  size_t available = 0, total = 0;
  GPU(GetLastError)();
  if (kind != YOKE_MEMORY_DEVICE)
    return yoke_fail(device->error, YOKE_FAILED, "out of pinned host memory for %zu bytes", bytes);
  GPU(MemGetInfo)(&available, &total);
  return yoke_fail(device->error, YOKE_FAILED,
                   "out of memory on %s for %zu bytes: %zu of %zu MiB are free", device->card.name,
                   bytes, available >> 20, total >> 20);
}

yoke_status yoke_gpu_allocate(yoke_device *device, yoke_memory_kind kind, size_t bytes,
                              void **memory) {
  static const unsigned host_flags[YOKE_MEMORY_KINDS] = {[YOKE_MEMORY_PINNED] = GPU_HOST_PINNED,
                                                         [YOKE_MEMORY_WRITE_COMBINED] =
                                                             GPU_HOST_WRITE_COMBINED,
                                                         [YOKE_MEMORY_MAPPED] = GPU_HOST_MAPPED};
  const GPU(Error_t) result = kind == YOKE_MEMORY_DEVICE
                                  ? GPU(Malloc)(memory, bytes)
                                  : GPU_HOST_ALLOCATE(memory, bytes, host_flags[kind]);
  if (result == GPU_OUT_OF_MEMORY) return fail_to_allocate(device, kind, bytes);
  return yoke_gpu_check(device->error, result, "allocate memory");
}

void yoke_gpu_release(yoke_device *device, yoke_memory_kind kind, void *memory) {
  (void)device;
  if (kind == YOKE_MEMORY_DEVICE)
    GPU(Free)(memory);
  else
    GPU_HOST_FREE(memory);
}
