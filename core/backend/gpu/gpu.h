// What the cuda and hip back ends share. It is compiled once for each, against that folder's
// vendor.h, where GPU(Malloc) is cudaMalloc or hipMalloc. Queues, events and graphs are the
// runtime's own handles.
#ifndef YOKE_BACKEND_GPU_GPU_H
#define YOKE_BACKEND_GPU_GPU_H

#include "backend/signature.h"

#include <limits.h>

// What a compiled kernel allows.
typedef struct yoke_gpu_limits {
  int team_size;
  size_t static_shared_bytes, dynamic_shared_bytes; // the latter without asking for more
} yoke_gpu_limits;

#include "vendor.h"

// The expanded name as text, for dlsym.
#define GPU_SYMBOL(name) GPU_QUOTE(name)
#define GPU_QUOTE(name) #name

enum { YOKE_GPU_TARGET_BYTES = 32, YOKE_GPU_VERSIONS_BYTES = 96 };

struct yoke_device {
  yoke_error *error;
  yoke_card card;
  char target[YOKE_GPU_TARGET_BYTES];
  int lanes;
  size_t max_shared_bytes; // of a team, static and dynamic together
  struct yoke_gpu_blas *blas;
  int (*push_range)(const char *name), (*pop_range)(void); // NULL without NVTX or ROCTX
};

// Records "cannot `action`" with the runtime's reason, and clears its last error.
void yoke_gpu_report(yoke_error *error, GPU(Error_t) result, const char *action);

static inline yoke_status yoke_gpu_check(yoke_error *error, GPU(Error_t) result,
                                         const char *action) {
  if (result == GPU(Success)) return YOKE_OK;
  yoke_gpu_report(error, result, action);
  return YOKE_FAILED;
}

// device.c
yoke_status yoke_gpu_survey(yoke_error *error, yoke_card cards[YOKE_MAX_CARDS], int *count);
yoke_status yoke_gpu_open(yoke_error *error, const yoke_card *card, int threads,
                          yoke_device **device);
void yoke_gpu_close(yoke_device *device);
yoke_status yoke_gpu_allocate(yoke_device *device, yoke_memory_kind kind, size_t bytes,
                              void **memory);
void yoke_gpu_release(yoke_device *device, yoke_memory_kind kind, void *memory);

// compile.c
typedef struct yoke_gpu_compilation {
  const char *target, **options;
  int option_count;
  RTC(Result) (*code_size)(RTC(Program) program, size_t *bytes);
  RTC(Result) (*code)(RTC(Program) program, char *bytes);
} yoke_gpu_compilation;

// Its name has the full version. Returns `name`.
const char *yoke_gpu_compiler_file(char name[NAME_MAX]);
void yoke_gpu_write_identity(const char *target, const char *const *options, int option_count,
                             char identity[YOKE_TARGET_BYTES]);
yoke_status yoke_gpu_compile(yoke_error *error, const yoke_gpu_compilation *how,
                             const yoke_source *sources, yoke_binary *binary);

// program.c
yoke_status yoke_gpu_module_load(yoke_device *device, const yoke_binary *binary,
                                 yoke_module **module);
void yoke_gpu_module_unload(yoke_device *device, yoke_module *module);
yoke_status yoke_gpu_module_kernel(yoke_device *device, yoke_module *module, const char *name,
                                   yoke_kernel **kernel);
yoke_status yoke_gpu_module_table(yoke_device *device, yoke_queue *queue, yoke_module *module,
                                  const char *name, const void *values, size_t bytes);
yoke_status yoke_gpu_launch(yoke_device *device, yoke_queue *queue, const yoke_launch *launch);
yoke_status yoke_gpu_launch_beside(const yoke_device *device, yoke_error *error, yoke_queue *queue,
                                   const yoke_launch *launch);

// blas.c
yoke_status yoke_gpu_gemm(yoke_device *device, yoke_queue *queue, const yoke_gemm *gemm);
void yoke_gpu_close_blas(yoke_device *device);

// fft.c
yoke_status yoke_gpu_plan_create(yoke_device *device, const yoke_transform *transform,
                                 yoke_plan **plan, size_t *workspace_bytes);
void yoke_gpu_plan_destroy(yoke_device *device, yoke_plan *plan);
yoke_status yoke_gpu_transform(yoke_device *device, yoke_queue *queue,
                               const yoke_transform_call *call);

// share.c
yoke_status yoke_gpu_share_create(yoke_device *device, size_t *bytes, void **memory,
                                  yoke_share *share);
yoke_status yoke_gpu_share_destroy(yoke_device *device, void *memory);
yoke_status yoke_gpu_share_open(yoke_device *device, const yoke_share *share, void **memory);
void yoke_gpu_share_close(yoke_device *device, void *memory);
yoke_status yoke_gpu_queue_create_urgent(yoke_device *device, yoke_queue **queue);

// What each vendor implements, besides the short functions in its vendor.h.

// Gives the card its UUID.
yoke_status yoke_vendor_name_card(yoke_error *error, const yoke_vendor_facts *facts,
                                  yoke_card *card);
yoke_status yoke_vendor_fail_to_count(yoke_error *error, GPU(Error_t) result);
// Sets the target, the lanes and the ranges of a device whose card is the current one.
yoke_status yoke_vendor_open(yoke_device *device);
// Of the compiler and the driver, for messages. Returns `text`.
const char *yoke_vendor_versions(char text[YOKE_GPU_VERSIONS_BYTES]);
yoke_status yoke_vendor_identify(yoke_error *error, const char *target,
                                 char identity[YOKE_TARGET_BYTES]);
yoke_status yoke_vendor_compile(yoke_error *error, const char *target, const yoke_source *sources,
                                yoke_binary *binary);

#endif
