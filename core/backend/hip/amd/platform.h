// HIP on AMD's cards.
#ifndef YOKE_BACKEND_HIP_AMD_PLATFORM_H
#define YOKE_BACKEND_HIP_AMD_PLATFORM_H

#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

#define RTC_SYMBOL (void *)hiprtcVersion

// A kernel gets all of the card's shared memory unasked.
static inline hipError_t yoke_vendor_grant_shared(hipFunction_t function, int bytes, int ordinal) {
  return (void)function, (void)bytes, (void)ordinal, hipSuccess;
}

// Those that kernels for a target such as "gfx90a" are compiled with.
int yoke_amd_lanes(const char *target);

#endif
