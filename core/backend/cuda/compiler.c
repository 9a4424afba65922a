// NVRTC. It makes a cubin for the real architecture, since a driver refuses PTX that is newer than
// itself. Only a card that NVRTC does not know gets PTX, as the target compute_XY.
#include "backend/gpu/gpu.h"

#include <string.h>

enum { MAX_ARCHITECTURES = 64 };

#define CUBIN_PREFIX "sm_"
#define PTX_PREFIX "compute_"

// Division and square roots are exact by default; kernels ask for fast ones by name. Without the
// last option, NVRTC also reads headers from the working folder, which no key covers.
static const char *const options[] = {"--std=c++17", "--generate-line-info",
                                      "--define-macro=YOKE_BACKEND_CUDA", "--disable-warnings",
                                      "--no-source-include"};

// In ascending order, as 10 * major + minor.
static int list_architectures(int architectures[MAX_ARCHITECTURES]) {
  int count = 0;
  if (nvrtcGetNumSupportedArchs(&count) != NVRTC_SUCCESS || count > MAX_ARCHITECTURES ||
      nvrtcGetSupportedArchs(architectures) != NVRTC_SUCCESS)
    return 0;
  return count;
}

void yoke_cuda_choose_target(const yoke_card *card, char *target) {
  int architectures[MAX_ARCHITECTURES];
  const int count = list_architectures(architectures), own = 10 * card->major + card->minor;
  int nearest = own; // a card older than all of them is refused by its own name
  for (int i = 0; i < count && architectures[i] <= own; i++) nearest = architectures[i];
  snprintf(target, YOKE_GPU_TARGET_BYTES, "%s%d", nearest == own ? CUBIN_PREFIX : PTX_PREFIX,
           nearest);
}

const char *yoke_vendor_versions(char text[YOKE_GPU_VERSIONS_BYTES]) {
  int major = 0, minor = 0, driver = 0;
  nvrtcVersion(&major, &minor);
  cudaDriverGetVersion(&driver);
  if (driver)
    snprintf(text, YOKE_GPU_VERSIONS_BYTES, "NVRTC %d.%d, driver for CUDA %d.%d", major, minor,
             driver / 1000, driver % 1000 / 10);
  else
    snprintf(text, YOKE_GPU_VERSIONS_BYTES, "NVRTC %d.%d, no driver", major, minor);
  return text;
}

static bool is_named(const char *target, const char *prefix, int architecture) {
  char name[YOKE_GPU_TARGET_BYTES];
  snprintf(name, sizeof name, "%s%d", prefix, architecture);
  return strcmp(target, name) == 0;
}

static yoke_status check_target(yoke_error *error, const char *target) {
  int architectures[MAX_ARCHITECTURES];
  const int count = list_architectures(architectures);
  for (int i = 0; i < count; i++)
    if (is_named(target, CUBIN_PREFIX, architectures[i]) ||
        is_named(target, PTX_PREFIX, architectures[i]))
      return YOKE_OK;
  char versions[YOKE_GPU_VERSIONS_BYTES];
  yoke_error_set(error, "unknown target '%s' (%s); NVRTC compiles for", target,
                 yoke_vendor_versions(versions));
  for (int i = 0; i < count; i++)
    yoke_error_set(error, "%s " CUBIN_PREFIX "%d", error->message, architectures[i]);
  return YOKE_BAD_INPUT;
}

yoke_status yoke_vendor_identify(yoke_error *error, const char *target,
                                 char identity[YOKE_TARGET_BYTES]) {
  YOKE_TRY(check_target(error, target));
  yoke_gpu_write_identity(target, options, YOKE_COUNT(options), identity);
  return YOKE_OK;
}

static yoke_status compile(yoke_error *error, const char *target, const yoke_source *sources,
                           bool is_relocatable, yoke_binary *binary) {
  char architecture[64];
  snprintf(architecture, sizeof architecture, "--gpu-architecture=%s", target);
  const char *words[YOKE_COUNT(options) + 2] = {architecture,
                                                is_relocatable ? "--relocatable-device-code=true"
                                                               : "--relocatable-device-code=false"};
  memcpy(words + 2, options, sizeof options);
  const bool is_ptx = strncmp(target, PTX_PREFIX, strlen(PTX_PREFIX)) == 0;
  const yoke_gpu_compilation how = {.target = target,
                                    .options = words,
                                    .option_count = YOKE_COUNT(words),
                                    .code_size = is_ptx ? nvrtcGetPTXSize : nvrtcGetCUBINSize,
                                    .code = is_ptx ? nvrtcGetPTX : nvrtcGetCUBIN};
  return yoke_gpu_compile(error, &how, sources, binary);
}

yoke_status yoke_vendor_compile(yoke_error *error, const char *target, const yoke_source *sources,
                                yoke_binary *binary) {
  return compile(error, target, sources, false, binary);
}

yoke_status yoke_cuda_compile_launching(yoke_error *error, const char *target,
                                        const yoke_source *sources, yoke_binary *binary) {
  yoke_binary object;
  YOKE_TRY(compile(error, target, sources, true, &object));
  const yoke_status status = yoke_cuda_link(error, target, &object, binary);
  free(object.bytes);
  return status;
}
