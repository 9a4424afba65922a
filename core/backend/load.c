#include "backend/backend.h"

#include <dlfcn.h>
#include <limits.h>
#include <string.h>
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

yoke_status yoke_backend_load_compiler(yoke_error *error, const char *directory, const char *target,
                                       const yoke_backend **backend) {
  static const struct {
    const char *prefix, *name;
  } compilers[] = {{"sm_", "cuda"}, {"compute_", "cuda"}, {"gfx", "hip"}};
  for (int i = 0; i < YOKE_COUNT(compilers); i++)
    if (strncmp(target, compilers[i].prefix, strlen(compilers[i].prefix)) == 0)
      return yoke_backend_load(error, directory, compilers[i].name, backend);
  return yoke_fail(error, YOKE_BAD_INPUT,
                   "unknown target '%s'; NVIDIA's are like sm_90, and AMD's like gfx90a", target);
}
