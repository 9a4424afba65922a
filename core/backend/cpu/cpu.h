// The CPU back end. Work is done when it is queued, so queues and events hold next to nothing.
#ifndef YOKE_BACKEND_CPU_CPU_H
#define YOKE_BACKEND_CPU_CPU_H

#include "backend/host/host.h"

enum { YOKE_CPU_ALIGNMENT = 256 };

struct yoke_device {
  yoke_error *error;
  int threads;
  char *shared; // a team's shared memory for each thread
  size_t shared_stride;
  void *blas;
};

yoke_status yoke_cpu_allocate(yoke_device *device, yoke_memory_kind kind, size_t bytes,
                              void **memory);

yoke_status yoke_cpu_identify(yoke_error *error, const char *target,
                              char identity[YOKE_TARGET_BYTES]);
yoke_status yoke_cpu_compile(yoke_error *error, const char *target, const yoke_source *sources,
                             yoke_binary *binary);
yoke_status yoke_cpu_module_load(yoke_device *device, const yoke_binary *binary,
                                 yoke_module **module);
void yoke_cpu_module_unload(yoke_device *device, yoke_module *module);
yoke_status yoke_cpu_module_kernel(yoke_device *device, yoke_module *module, const char *name,
                                   yoke_kernel **kernel);
yoke_status yoke_cpu_module_table(yoke_device *device, yoke_queue *queue, yoke_module *module,
                                  const char *name, const void *values, size_t bytes);
yoke_status yoke_cpu_launch(yoke_device *device, yoke_queue *queue, const yoke_launch *launch);

#endif
