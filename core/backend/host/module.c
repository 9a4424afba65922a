// Loads a shared object from memory, so that no folder has to allow execution.
#include "backend/host/host.h"

#include "base/write.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct yoke_module {
  void *handle;
  // dlopen returns the library that it already has under a path. So the file stays open while it is
  // loaded, which keeps its number from coming up again.
  int file;
  yoke_kernel *kernels;
};

static yoke_status load_file(yoke_error *error, const yoke_binary *binary, yoke_module *module) {
  module->file = memfd_create("yoke-kernels", MFD_CLOEXEC);
  if (module->file < 0 || !yoke_write_all(module->file, binary->bytes, binary->size))
    return yoke_fail(error, YOKE_FAILED, "cannot make a file in memory for kernels: %s",
                     strerror(errno));
  char path[64];
  snprintf(path, sizeof path, "/proc/self/fd/%d", module->file);
  module->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!module->handle) return yoke_fail(error, YOKE_FAILED, "cannot load kernels: %s", dlerror());
  return YOKE_OK;
}

yoke_status yoke_host_load(yoke_error *error, const yoke_binary *binary, yoke_module **module) {
  yoke_module *made = yoke_allocate(error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  const yoke_status status = load_file(error, binary, made);
  if (status == YOKE_OK)
    *module = made;
  else
    yoke_host_unload(made);
  return status;
}

void yoke_host_unload(yoke_module *module) {
  for (yoke_kernel *kernel = module->kernels, *next; kernel; kernel = next) {
    next = kernel->next;
    free(kernel);
  }
  if (module->handle) dlclose(module->handle);
  if (module->file >= 0) close(module->file);
  free(module);
}

yoke_status yoke_host_find_kernel(yoke_error *error, yoke_module *module, const char *name,
                                  const char *link, yoke_kernel **kernel) {
  char symbol[YOKE_SYMBOL_BYTES];
  snprintf(symbol, sizeof symbol, "yoke_entry_%s", name);
  const yoke_entry *entry = dlsym(module->handle, symbol);
  if (!entry) return yoke_fail(error, YOKE_FAILED, "there is no kernel '%s'", name);
  const size_t name_bytes = strlen(name) + 1;
  yoke_kernel *made = yoke_allocate(error, 1, sizeof *made + name_bytes);
  if (!made) return YOKE_FAILED;
  *made = (yoke_kernel){module->kernels, entry, dlsym(module->handle, link)};
  memcpy(made->name, name, name_bytes);
  *kernel = module->kernels = made;
  return YOKE_OK;
}

// dlsym also searches the libraries that this one needs.
static const ElfW(Sym) * own_symbol(const yoke_module *module, const void *address) {
  Dl_info place;
  void *own = NULL, *owner = NULL, *symbol = NULL;
  if (dlinfo(module->handle, RTLD_DI_LINKMAP, &own) ||
      !dladdr1(address, &place, &owner, RTLD_DL_LINKMAP) || owner != own)
    return NULL;
  return dladdr1(address, &place, &symbol, RTLD_DL_SYMENT) ? symbol : NULL;
}

yoke_status yoke_host_find_table(yoke_error *error, const yoke_module *module, const char *name,
                                 size_t bytes, void **table) {
  *table = dlsym(module->handle, name);
  const ElfW(Sym) *symbol = *table ? own_symbol(module, *table) : NULL;
  return yoke_table_check(error, name, symbol ? symbol->st_size : 0, bytes);
}
