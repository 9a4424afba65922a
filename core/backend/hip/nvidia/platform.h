// HIP on NVIDIA's cards, where its headers pass each call on to CUDA. This build is for trying the
// back end without an AMD card.
#ifndef YOKE_BACKEND_HIP_NVIDIA_PLATFORM_H
#define YOKE_BACKEND_HIP_NVIDIA_PLATFORM_H

#include <cuda.h>
#include <cuda_runtime_api.h>

// The headers of HIP 5 name things that CUDA 13 has dropped. yoke uses none of them, so fields get
// any stand-in and calls fail.
#if CUDART_VERSION >= 13000
#define clockRate maxTexture1DMipmap
#define memoryClockRate maxSurface1D
#define computeMode maxSurfaceCubemap
#define cooperativeMultiDeviceLaunch maxTextureCubemap
#define kernelExecTimeoutEnabled clusterLaunch
#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrCooperativeLaunch
#define cudaMemAdvise(...) cudaErrorNotSupported
#define cudaMemPrefetchAsync(...) cudaErrorNotSupported
#undef cuCtxCreate
#define cuCtxCreate(...) CUDA_ERROR_NOT_SUPPORTED
#endif

#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

#define RTC_SYMBOL (void *)nvrtcVersion

// HIP 5 declares these for nvcc alone.
#define hipStreamBeginCapture(...) hipCUDAErrorTohipError(cudaStreamBeginCapture(__VA_ARGS__))
#define hipStreamEndCapture(...) hipCUDAErrorTohipError(cudaStreamEndCapture(__VA_ARGS__))
#define hipGraphInstantiateWithFlags(...)                                                          \
  hipCUDAErrorTohipError(cudaGraphInstantiateWithFlags(__VA_ARGS__))
#define hipGraphLaunch(...) hipCUDAErrorTohipError(cudaGraphLaunch(__VA_ARGS__))
#define hipGraphDestroy(...) hipCUDAErrorTohipError(cudaGraphDestroy(__VA_ARGS__))
#define hipGraphExecDestroy(...) hipCUDAErrorTohipError(cudaGraphExecDestroy(__VA_ARGS__))

// HIP has no call for this, as AMD's cards need none.
static inline hipError_t yoke_vendor_grant_shared(hipFunction_t function, int bytes, int ordinal) {
  (void)ordinal;
  return hipCUResultTohipError(
      cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, bytes));
}

#endif
