// Links kernels that launch others with CUDA's device runtime. Few programs do, so the linker is
// loaded only for them. It needs no driver.
#include "backend/gpu/gpu.h"

#include <dlfcn.h>
#include <string.h>

#include <nvJitLink.h>

typedef struct linker {
  nvJitLinkHandle handle;
  __typeof__(nvJitLinkCreate) *create;
  __typeof__(nvJitLinkDestroy) *destroy;
  __typeof__(nvJitLinkAddData) *add_data;
  __typeof__(nvJitLinkAddFile) *add_file;
  __typeof__(nvJitLinkComplete) *complete;
  __typeof__(nvJitLinkGetLinkedCubinSize) *cubin_size;
  __typeof__(nvJitLinkGetLinkedCubin) *cubin;
  __typeof__(nvJitLinkGetErrorLogSize) *log_size;
  __typeof__(nvJitLinkGetErrorLog) *log;
} linker;

static bool find_functions(void *library, linker *self) {
  return (self->create = dlsym(library, "nvJitLinkCreate")) &&
         (self->destroy = dlsym(library, "nvJitLinkDestroy")) &&
         (self->add_data = dlsym(library, "nvJitLinkAddData")) &&
         (self->add_file = dlsym(library, "nvJitLinkAddFile")) &&
         (self->complete = dlsym(library, "nvJitLinkComplete")) &&
         (self->cubin_size = dlsym(library, "nvJitLinkGetLinkedCubinSize")) &&
         (self->cubin = dlsym(library, "nvJitLinkGetLinkedCubin")) &&
         (self->log_size = dlsym(library, "nvJitLinkGetErrorLogSize")) &&
         (self->log = dlsym(library, "nvJitLinkGetErrorLog"));
}

static yoke_status open_linker(yoke_error *error, const char *target, linker *self) {
  char name[32], architecture[64];
  snprintf(name, sizeof name, "libnvJitLink.so.%d", CUDART_VERSION / 1000);
  void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
  if (!library || !find_functions(library, self))
    return yoke_fail(error, YOKE_FAILED, "launches from the device need nvJitLink; install it: %s",
                     dlerror());
  snprintf(architecture, sizeof architecture, "-arch=%s", target);
  if (self->create(&self->handle, 1, (const char *[]){architecture}) == NVJITLINK_SUCCESS)
    return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, "nvJitLink cannot link for %s; use a newer CUDA toolkit",
                   target);
}

static yoke_status fail_with_log(yoke_error *error, const linker *self) {
  size_t size = 0;
  self->log_size(self->handle, &size);
  char *log = yoke_allocate(error, size + 1, 1);
  if (!log) return YOKE_FAILED;
  self->log(self->handle, log);
  yoke_error_set(error, "cannot link with %s:\n%s", YOKE_CUDA_DEVICE_RUNTIME, log);
  free(log);
  return YOKE_FAILED;
}

static yoke_status link_object(yoke_error *error, const linker *self, const yoke_binary *object,
                               yoke_binary *binary) {
  size_t size = 0;
  if (self->add_data(self->handle, NVJITLINK_INPUT_CUBIN, object->bytes, object->size, "program") ||
      self->add_file(self->handle, NVJITLINK_INPUT_LIBRARY, YOKE_CUDA_DEVICE_RUNTIME) ||
      self->complete(self->handle) || self->cubin_size(self->handle, &size))
    return fail_with_log(error, self);
  void *bytes = yoke_allocate(error, size, 1);
  if (!bytes) return YOKE_FAILED;
  if (self->cubin(self->handle, bytes)) {
    free(bytes);
    return fail_with_log(error, self);
  }
  *binary = (yoke_binary){bytes, size};
  return YOKE_OK;
}

yoke_status yoke_cuda_link(yoke_error *error, const char *target, const yoke_binary *object,
                           yoke_binary *binary) {
  linker self;
  YOKE_TRY(open_linker(error, target, &self));
  const yoke_status status = link_object(error, &self, object, binary);
  self.destroy(&self.handle);
  return status;
}
