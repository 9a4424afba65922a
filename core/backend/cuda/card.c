// What NVIDIA's cards have of their own.
#include "backend/gpu/gpu.h"

#include <cudaTypedefs.h>
#include <string.h>

// NVTX is only headers, which a toolkit installed in parts may lack.
#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#else
#define nvtxRangePushA NULL
#define nvtxRangePop NULL
#endif

// The runtime gives a MIG slice the UUID of its card; the driver's function of 11.4 gives its own.
static yoke_status read_uuid(yoke_error *error, int ordinal, CUuuid *uuid) {
  void *get_device = NULL, *get_uuid = NULL;
  YOKE_TRY(yoke_gpu_check(
      error,
      cudaGetDriverEntryPointByVersion("cuDeviceGet", &get_device, 12000, cudaEnableDefault, NULL),
      "reach the CUDA driver"));
  YOKE_TRY(yoke_gpu_check(error,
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

yoke_status yoke_vendor_name_card(yoke_error *error, const yoke_vendor_facts *facts,
                                  yoke_card *card) {
  CUuuid uuid;
  YOKE_TRY(read_uuid(error, card->ordinal, &uuid));
  format_uuid(&uuid, strstr(facts->name, " MIG ") != NULL, card);
  return YOKE_OK;
}

yoke_status yoke_vendor_fail_to_count(yoke_error *error, cudaError_t result) {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  yoke_gpu_report(error, result, "count the CUDA cards");
  if (driver == 0) return yoke_fail(error, YOKE_FAILED, "no NVIDIA driver is installed");
  if (result != cudaErrorInsufficientDriver) return YOKE_FAILED;
  return yoke_fail(error, YOKE_FAILED,
                   "the NVIDIA driver supports CUDA %d.%d, but yoke was built with %d.%d: update "
                   "the driver, or build with an older toolkit",
                   driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000,
                   CUDART_VERSION % 1000 / 10);
}

yoke_status yoke_vendor_open(yoke_device *device) {
  device->lanes = 32;
  device->push_range = nvtxRangePushA;
  device->pop_range = nvtxRangePop;
  yoke_cuda_choose_target(&device->card, device->target);
  return YOKE_OK;
}
