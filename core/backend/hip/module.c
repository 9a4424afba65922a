// Loaded code objects.
#include "backend/gpu/gpu.h"

#include <string.h>

// HIP does not promise to copy the image, so the library keeps one.
hipError_t yoke_vendor_load(yoke_vendor_library *library, const yoke_binary *binary) {
  library->image = malloc(binary->size);
  if (!library->image) return hipErrorOutOfMemory;
  memcpy(library->image, binary->bytes, binary->size);
  const hipError_t result = hipModuleLoadData(&library->module, library->image);
  if (result != hipSuccess) free(library->image);
  return result;
}

void yoke_vendor_unload(yoke_vendor_library library) {
  hipModuleUnload(library.module);
  free(library.image);
}

hipError_t yoke_vendor_find_variable(void **address, size_t *bytes, yoke_vendor_library library,
                                     const char *name) {
  hipDeviceptr_t found = 0;
  const hipError_t result = hipModuleGetGlobal(&found, bytes, library.module, name);
  *address = (void *)found;
  return result;
}

// With no dynamic shared memory to begin with, each larger wish is checked against the card.
hipError_t yoke_vendor_find_function(hipFunction_t *function, yoke_gpu_limits *limits,
                                     yoke_vendor_library library, const char *name) {
  int team_size = 0, shared_bytes = 0;
  hipError_t result = hipModuleGetFunction(function, library.module, name);
  if (result == hipSuccess)
    result = hipFuncGetAttribute(&team_size, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, *function);
  if (result == hipSuccess)
    result = hipFuncGetAttribute(&shared_bytes, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, *function);
  *limits = (yoke_gpu_limits){.team_size = team_size, .static_shared_bytes = shared_bytes};
  return result;
}
