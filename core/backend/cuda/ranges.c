// Ranges for Nsight. NVTX is only headers, which a toolkit installed in parts may lack.
#include "backend/gpu/gpu.h"

#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#else
#define nvtxRangePushA(name) (void)(name)
#define nvtxRangePop()
#endif

void yoke_vendor_range_begin(yoke_device *device, const char *name) {
  (void)device;
  nvtxRangePushA(name);
}

void yoke_vendor_range_end(yoke_device *device) {
  (void)device;
  nvtxRangePop();
}
