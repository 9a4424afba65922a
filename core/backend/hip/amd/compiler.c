// hipRTC for AMD's cards. It ends the process on a target that it does not know, so targets are
// first looked up in the list of comgr, the library that it compiles with.
#include "backend/gpu/gpu.h"

#include <amd_comgr.h>
#include <dlfcn.h>
#include <string.h>

#define COMGR_LIBRARY "libamd_comgr.so." GPU_SYMBOL(AMD_COMGR_INTERFACE_VERSION_MAJOR)

// Division and square roots are exact by default; kernels ask for fast ones by name.
static const char *const options[] = {"-std=c++17", "-O3", "-w", "-DYOKE_BACKEND_HIP"};

// A name is "gfx", the generation, and two more characters.
static int generation_of(const char *target) {
  const int digits = (int)strlen(target) - (int)strlen("gfx") - 2;
  int generation = 0;
  for (int i = 0; i < digits; i++) generation = 10 * generation + target[strlen("gfx") + i] - '0';
  return generation;
}

int yoke_amd_lanes(const char *target) { return generation_of(target) < 10 ? 64 : 32; }

const char *yoke_vendor_versions(char text[YOKE_GPU_VERSIONS_BYTES]) {
  char library[NAME_MAX];
  snprintf(text, YOKE_GPU_VERSIONS_BYTES, "hipRTC in %s", yoke_gpu_compiler_file(library));
  return text;
}

// The names of single architectures, each after a space. comgr holds a whole compiler, so it is not
// linked: a run that only looks for cards should not load it.
static yoke_status list_targets(yoke_error *error, char *list, size_t room) {
  void *library = dlopen(COMGR_LIBRARY, RTLD_NOW | RTLD_LOCAL);
  __typeof__(amd_comgr_get_isa_count) *get_count;
  __typeof__(amd_comgr_get_isa_name) *get_name;
  if (!library || !(get_count = dlsym(library, "amd_comgr_get_isa_count")) ||
      !(get_name = dlsym(library, "amd_comgr_get_isa_name")))
    return yoke_fail(error, YOKE_FAILED, "hipRTC needs comgr; install it: %s", dlerror());
  size_t count = 0, length = 0;
  get_count(&count);
  for (size_t i = 0; i < count && length < room; i++) {
    const char *name = "";
    get_name(i, &name); // "amdgcn-amd-amdhsa--gfx90a"
    name = strstr(name, "gfx");
    if (name && !strchr(name, '-') && generation_of(name) >= 9)
      length += snprintf(list + length, room - length, " %s", name);
  }
  return YOKE_OK;
}

static bool is_listed(const char *list, const char *target) {
  for (size_t length; *list++; list += length) {
    length = strcspn(list, " ");
    if (length == strlen(target) && memcmp(list, target, length) == 0) return true;
  }
  return false;
}

yoke_status yoke_vendor_identify(yoke_error *error, const char *target,
                                 char identity[YOKE_TARGET_BYTES]) {
  char list[1024] = "", versions[YOKE_GPU_VERSIONS_BYTES];
  YOKE_TRY(list_targets(error, list, sizeof list));
  if (!is_listed(list, target))
    return yoke_fail(error, YOKE_BAD_INPUT, "unknown target '%s' (%s); hipRTC compiles for%s",
                     target, yoke_vendor_versions(versions), list);
  yoke_gpu_write_identity(target, options, YOKE_COUNT(options), identity);
  return YOKE_OK;
}

yoke_status yoke_vendor_compile(yoke_error *error, const char *target, const yoke_source *sources,
                                yoke_binary *binary) {
  char architecture[64], lanes[32];
  snprintf(architecture, sizeof architecture, "--gpu-architecture=%s", target);
  snprintf(lanes, sizeof lanes, "-DYOKE_LANES=%d", yoke_amd_lanes(target));
  const char *words[YOKE_COUNT(options) + 2] = {architecture, lanes};
  memcpy(words + 2, options, sizeof options);
  const yoke_gpu_compilation how = {target, words, YOKE_COUNT(words), hiprtcGetCodeSize,
                                    hiprtcGetCode};
  return yoke_gpu_compile(error, &how, sources, binary);
}
