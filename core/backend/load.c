#include "backend/backend.h"

#include <dlfcn.h>
#include <limits.h>
#include <unistd.h>

yoke_status yoke_backend_load(yoke_error *error, const char *directory, const char *name,
                              const yoke_backend **backend) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s.so", directory, name);
  if (access(path, F_OK))
    return yoke_fail(error, YOKE_FAILED,
                     "this yoke was built without the back end '%s': there is no %s", name, path);
  void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (!module)
    return yoke_fail(error, YOKE_FAILED, "cannot load the back end '%s': %s", name, dlerror());
  const yoke_backend *entry = dlsym(module, "yoke_backend_entry");
  if (!entry || entry->abi != YOKE_BACKEND_ABI) {
    dlclose(module);
    return yoke_fail(error, YOKE_FAILED,
                     "%s is no back end of this release of yoke: install yoke again", path);
  }
  *backend = entry;
  return YOKE_OK;
}
