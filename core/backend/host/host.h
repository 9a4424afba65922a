// For back ends whose kernels run on the host: the system's C compiler, BLAS and FFTW.
#ifndef YOKE_BACKEND_HOST_HOST_H
#define YOKE_BACKEND_HOST_HOST_H

#include "backend/signature.h"

// The only target: the processor in hand.
#define YOKE_HOST_TARGET "native"

// `options` end with NULL. They choose the dialect's file and the optimisation; those that make a
// shared object are added. The compiler is $YOKE_CC, else cc.
yoke_status yoke_host_identify(yoke_error *error, const char *const *options, const char *target,
                               char identity[YOKE_TARGET_BYTES]);
yoke_status yoke_host_compile(yoke_error *error, const char *const *options,
                              const yoke_source *sources, yoke_binary *binary);

struct yoke_kernel {
  yoke_kernel *next;
  const yoke_entry *entry;
  void *link; // the program's variable through which its dialect and its back end talk
  char name[];
};

// Each module has variables of its own, even where the bytes are the same.
yoke_status yoke_host_load(yoke_error *error, const yoke_binary *binary, yoke_module **module);
void yoke_host_unload(yoke_module *module);
// `link` is the name of that variable.
yoke_status yoke_host_find_kernel(yoke_error *error, yoke_module *module, const char *name,
                                  const char *link, yoke_kernel **kernel);
// Fails unless the table has room for `bytes`.
yoke_status yoke_host_find_table(yoke_error *error, const yoke_module *module, const char *name,
                                 size_t bytes, void **table);

// Multiplies at once. `blas` starts as NULL and keeps OpenBLAS, which loads on first use.
yoke_status yoke_host_gemm(yoke_error *error, void **blas, const yoke_gemm *gemm);

// Loads FFTW on first use. Its plans need no workspace, and `transform` works at once.
yoke_status yoke_host_plan(yoke_error *error, const yoke_transform *transform, yoke_plan **plan);
void yoke_host_plan_destroy(yoke_device *device, yoke_plan *plan);
void yoke_host_transform(const yoke_plan *plan, bool backward, void *from, void *to);

#endif
