// CUDA's names for what the GPU layer uses.
#ifndef YOKE_BACKEND_CUDA_VENDOR_H
#define YOKE_BACKEND_CUDA_VENDOR_H

#include <cuda_runtime_api.h>
#include <nvrtc.h>

#define GPU_BACKEND "cuda"
#define GPU_NAME "CUDA"
#define GPU(name) cuda##name
#define GPU_COMPUTE_MODE cudaDevAttrComputeMode
#define GPU_MAX_SHARED_BYTES cudaDevAttrMaxSharedMemoryPerBlockOptin
#define GPU_OUT_OF_MEMORY cudaErrorMemoryAllocation
#define GPU_HOST_ALLOCATE cudaHostAlloc
#define GPU_HOST_FREE cudaFreeHost
#define GPU_HOST_PINNED cudaHostAllocDefault
#define GPU_HOST_WRITE_COMBINED cudaHostAllocWriteCombined
#define GPU_HOST_MAPPED cudaHostAllocMapped
#define GPU_MAX_BLOCKS_X(team_size) INT32_MAX
#define GPU_COMPILE_LAUNCHING yoke_cuda_compile_launching

#define RTC_NAME "NVRTC"
#define RTC(name) nvrtc##name
#define RTC_SUCCESS NVRTC_SUCCESS
#define RTC_SYMBOL (void *)nvrtcVersion // any of its library

typedef struct cudaDeviceProp yoke_vendor_facts;
typedef cudaLibrary_t yoke_vendor_library;
typedef cudaKernel_t yoke_vendor_function;

static inline cudaError_t yoke_vendor_load(cudaLibrary_t *library, const yoke_binary *binary) {
  return cudaLibraryLoadData(library, binary->bytes, NULL, NULL, 0, NULL, NULL, 0);
}

#define yoke_vendor_unload cudaLibraryUnload
#define yoke_vendor_find_variable cudaLibraryGetGlobal
#define yoke_vendor_launch cudaLaunchKernel

static inline bool yoke_vendor_is_absent(cudaError_t result) {
  return result == cudaErrorSymbolNotFound || result == cudaErrorInvalidSymbol;
}

static inline cudaError_t yoke_vendor_find_function(cudaKernel_t *function, yoke_gpu_limits *limits,
                                                    cudaLibrary_t library, const char *name) {
  struct cudaFuncAttributes facts = {0};
  cudaError_t result = cudaLibraryGetKernel(function, library, name);
  if (result == cudaSuccess) result = cudaFuncGetAttributes(&facts, *function);
  *limits = (yoke_gpu_limits){facts.maxThreadsPerBlock, facts.sharedSizeBytes,
                              facts.maxDynamicSharedSizeBytes};
  return result;
}

static inline cudaError_t yoke_vendor_grant_shared(cudaKernel_t function, int bytes, int ordinal) {
  return cudaKernelSetAttributeForDevice(function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                         bytes, ordinal);
}

// `target` has room for YOKE_GPU_TARGET_BYTES.
void yoke_cuda_choose_target(const yoke_card *card, char *target);
yoke_status yoke_cuda_compile_launching(yoke_error *error, const char *target,
                                        const yoke_source *sources, yoke_binary *binary);
yoke_status yoke_cuda_link(yoke_error *error, const char *target, const yoke_binary *object,
                           yoke_binary *binary);

#endif
