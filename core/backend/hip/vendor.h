// HIP's names for what the GPU layer uses. platform.h is that of amd/ or of nvidia/.
#ifndef YOKE_BACKEND_HIP_VENDOR_H
#define YOKE_BACKEND_HIP_VENDOR_H

#include "platform.h"

#define GPU_BACKEND "hip"
#define GPU_NAME "HIP"
#define GPU(name) hip##name
#define GPU_COMPUTE_MODE hipDeviceAttributeComputeMode
#define GPU_MAX_SHARED_BYTES hipDeviceAttributeMaxSharedMemoryPerBlock
#define GPU_OUT_OF_MEMORY hipErrorOutOfMemory
#define GPU_HOST_ALLOCATE hipHostMalloc
#define GPU_HOST_FREE hipHostFree
#define GPU_HOST_PINNED hipHostMallocDefault
#define GPU_HOST_WRITE_COMBINED hipHostMallocWriteCombined
#define GPU_HOST_MAPPED (hipHostMallocMapped | hipHostMallocCoherent)
#define GPU_MAX_BLOCKS_X(team_size) (UINT32_MAX / (team_size)) // AMD counts a grid in threads
#define GPU_COMPILE_LAUNCHING NULL                             // HIP's kernels launch no others

#define RTC_NAME "hipRTC"
#define RTC(name) hiprtc##name
#define RTC_SUCCESS HIPRTC_SUCCESS

typedef hipDeviceProp_t yoke_vendor_facts;
typedef hipFunction_t yoke_vendor_function;

typedef struct yoke_vendor_library {
  hipModule_t module;
  void *image;
} yoke_vendor_library;

// module.c
hipError_t yoke_vendor_load(yoke_vendor_library *library, const yoke_binary *binary);
void yoke_vendor_unload(yoke_vendor_library library);
hipError_t yoke_vendor_find_variable(void **address, size_t *bytes, yoke_vendor_library library,
                                     const char *name);
hipError_t yoke_vendor_find_function(hipFunction_t *function, yoke_gpu_limits *limits,
                                     yoke_vendor_library library, const char *name);

static inline bool yoke_vendor_is_absent(hipError_t result) { return result == hipErrorNotFound; }

static inline hipError_t yoke_vendor_launch(hipFunction_t function, dim3 grid, dim3 team,
                                            void **arguments, size_t shared_bytes,
                                            hipStream_t stream) {
  return hipModuleLaunchKernel(function, grid.x, grid.y, grid.z, team.x, team.y, team.z,
                               shared_bytes, stream, arguments, NULL);
}

#endif
