// Loads a shared object from memory, so that no folder has to allow execution.
#include "backend/host/host.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static yoke_status load_file(yoke_error *error, const yoke_binary *binary,
                             yoke_host_library *library) {
  if (library->file < 0 ||
      write(library->file, binary->bytes, binary->size) != (ssize_t)binary->size)
    return yoke_fail(error, YOKE_FAILED, "cannot make a file in memory for kernels: %s",
                     strerror(errno));
  char path[64];
  snprintf(path, sizeof path, "/proc/self/fd/%d", library->file);
  library->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!library->handle) return yoke_fail(error, YOKE_FAILED, "cannot load kernels: %s", dlerror());
  return YOKE_OK;
}

// dlopen returns the library that it already has under a path. So the file stays open while it is
// loaded, which keeps its number from coming up again.
yoke_status yoke_host_load(yoke_error *error, const yoke_binary *binary,
                           yoke_host_library *library) {
  *library = (yoke_host_library){.file = memfd_create("yoke-kernels", MFD_CLOEXEC)};
  const yoke_status status = load_file(error, binary, library);
  if (status != YOKE_OK && library->file >= 0) close(library->file);
  return status;
}

void yoke_host_unload(yoke_host_library *library) {
  if (!library->handle) return;
  dlclose(library->handle);
  close(library->file);
  library->handle = NULL;
}

yoke_status yoke_host_find_entry(yoke_error *error, const yoke_host_library *library,
                                 const char *kernel, const yoke_entry **entry) {
  char symbol[YOKE_SYMBOL_BYTES];
  snprintf(symbol, sizeof symbol, "yoke_entry_%s", kernel);
  *entry = dlsym(library->handle, symbol);
  return *entry ? YOKE_OK : yoke_fail(error, YOKE_FAILED, "there is no kernel '%s'", kernel);
}

// dlsym also searches the libraries that this one needs.
static const ElfW(Sym) * own_symbol(const yoke_host_library *library, const void *address) {
  Dl_info place;
  void *own = NULL, *owner = NULL, *symbol = NULL;
  if (dlinfo(library->handle, RTLD_DI_LINKMAP, &own) ||
      !dladdr1(address, &place, &owner, RTLD_DL_LINKMAP) || owner != own)
    return NULL;
  return dladdr1(address, &place, &symbol, RTLD_DL_SYMENT) ? symbol : NULL;
}

yoke_status yoke_host_find_table(yoke_error *error, const yoke_host_library *library,
                                 const char *name, size_t bytes, void **table) {
  *table = dlsym(library->handle, name);
  const ElfW(Sym) *symbol = *table ? own_symbol(library, *table) : NULL;
  return yoke_table_check(error, name, symbol ? symbol->st_size : 0, bytes);
}
