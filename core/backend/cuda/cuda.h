// The CUDA back end. Its queues, events and graphs are CUDA's own handles.
#ifndef YOKE_BACKEND_CUDA_CUDA_H
#define YOKE_BACKEND_CUDA_CUDA_H

#include "backend/signature.h"

#include <cuda_runtime_api.h>

enum { YOKE_CUDA_TARGET_BYTES = 32, YOKE_CUDA_VERSIONS_BYTES = 96 };

struct yoke_device {
  yoke_error *error;
  yoke_card card;
  char target[YOKE_CUDA_TARGET_BYTES];
  size_t max_shared_bytes; // of a team, static and dynamic together
  struct yoke_cuda_blas *blas;
};

// Records "cannot `action`" with CUDA's reason, and clears the runtime's last error.
void yoke_cuda_report(yoke_error *error, cudaError_t result, const char *action);

static inline yoke_status yoke_cuda_check(yoke_error *error, cudaError_t result,
                                          const char *action) {
  if (result == cudaSuccess) return YOKE_OK;
  yoke_cuda_report(error, result, action);
  return YOKE_FAILED;
}

// device.c
yoke_status yoke_cuda_survey(yoke_error *error, yoke_card cards[YOKE_MAX_CARDS], int *count);
yoke_status yoke_cuda_open(yoke_error *error, const yoke_card *card, int threads,
                           yoke_device **device);
void yoke_cuda_close(yoke_device *device);
yoke_status yoke_cuda_allocate(yoke_device *device, yoke_memory_kind kind, size_t bytes,
                               void **memory);
void yoke_cuda_release(yoke_device *device, yoke_memory_kind kind, void *memory);

// compile.c
void yoke_cuda_choose_target(const yoke_card *card, char target[YOKE_CUDA_TARGET_BYTES]);
// Of NVRTC and the driver, for messages. Returns `text`.
const char *yoke_cuda_versions(char text[YOKE_CUDA_VERSIONS_BYTES]);
yoke_status yoke_cuda_identify(yoke_error *error, const char *target,
                               char identity[YOKE_TARGET_BYTES]);
yoke_status yoke_cuda_compile(yoke_error *error, const char *target, const yoke_source *sources,
                              yoke_binary *binary);
yoke_status yoke_cuda_compile_launching(yoke_error *error, const char *target,
                                        const yoke_source *sources, yoke_binary *binary);

// link.c
yoke_status yoke_cuda_link(yoke_error *error, const char *target, const yoke_binary *object,
                           yoke_binary *binary);

// program.c
yoke_status yoke_cuda_module_load(yoke_device *device, const yoke_binary *binary,
                                  yoke_module **module);
void yoke_cuda_module_unload(yoke_device *device, yoke_module *module);
yoke_status yoke_cuda_module_kernel(yoke_device *device, yoke_module *module, const char *name,
                                    yoke_kernel **kernel);
yoke_status yoke_cuda_module_table(yoke_device *device, yoke_queue *queue, yoke_module *module,
                                   const char *name, const void *values, size_t bytes);
yoke_status yoke_cuda_launch(yoke_device *device, yoke_queue *queue, const yoke_launch *launch);
yoke_status yoke_cuda_launch_beside(const yoke_device *device, yoke_error *error, yoke_queue *queue,
                                    const yoke_launch *launch);

// blas.c
yoke_status yoke_cuda_gemm(yoke_device *device, yoke_queue *queue, const yoke_gemm *gemm);
void yoke_cuda_close_blas(yoke_device *device);

// fft.c
yoke_status yoke_cuda_plan_create(yoke_device *device, const yoke_transform *transform,
                                  yoke_plan **plan, size_t *workspace_bytes);
void yoke_cuda_plan_destroy(yoke_device *device, yoke_plan *plan);
yoke_status yoke_cuda_transform(yoke_device *device, yoke_queue *queue,
                                const yoke_transform_call *call);

#endif
