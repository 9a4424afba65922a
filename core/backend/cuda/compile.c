// NVRTC. It makes a cubin for the real architecture, since a driver refuses PTX that is newer than
// itself. Only a card that NVRTC does not know gets PTX, as the target compute_XY.
#include "backend/cuda/cuda.h"

#include <dlfcn.h>
#include <limits.h>
#include <nvrtc.h>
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

void yoke_cuda_choose_target(const yoke_card *card, char target[YOKE_CUDA_TARGET_BYTES]) {
  int architectures[MAX_ARCHITECTURES];
  const int count = list_architectures(architectures), own = 10 * card->major + card->minor;
  int nearest = own; // a card older than all of them is refused by its own name
  for (int i = 0; i < count && architectures[i] <= own; i++) nearest = architectures[i];
  snprintf(target, YOKE_CUDA_TARGET_BYTES, "%s%d", nearest == own ? CUBIN_PREFIX : PTX_PREFIX,
           nearest);
}

const char *yoke_cuda_versions(char text[YOKE_CUDA_VERSIONS_BYTES]) {
  int major = 0, minor = 0, driver = 0;
  nvrtcVersion(&major, &minor);
  cudaDriverGetVersion(&driver);
  if (driver)
    snprintf(text, YOKE_CUDA_VERSIONS_BYTES, "NVRTC %d.%d, driver for CUDA %d.%d", major, minor,
             driver / 1000, driver % 1000 / 10);
  else
    snprintf(text, YOKE_CUDA_VERSIONS_BYTES, "NVRTC %d.%d, no driver", major, minor);
  return text;
}

static bool is_named(const char *target, const char *prefix, int architecture) {
  char name[YOKE_CUDA_TARGET_BYTES];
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
  char versions[YOKE_CUDA_VERSIONS_BYTES];
  yoke_error_set(error, "unknown target '%s' (%s); NVRTC compiles for", target,
                 yoke_cuda_versions(versions));
  for (int i = 0; i < count; i++)
    yoke_error_set(error, "%s " CUBIN_PREFIX "%d", error->message, architectures[i]);
  return YOKE_BAD_INPUT;
}

// nvrtcVersion leaves out the patch level, which the name of the library's file has.
static void find_library(char path[PATH_MAX]) {
  Dl_info place;
  if (!dladdr((void *)nvrtcVersion, &place) || !realpath(place.dli_fname, path)) path[0] = '\0';
}

yoke_status yoke_cuda_identify(yoke_error *error, const char *target,
                               char identity[YOKE_TARGET_BYTES]) {
  YOKE_TRY(check_target(error, target));
  int major = 0, minor = 0;
  char library[PATH_MAX];
  nvrtcVersion(&major, &minor);
  find_library(library);
  size_t length = snprintf(identity, YOKE_TARGET_BYTES, "%s, NVRTC %d.%d in %.64s,", target, major,
                           minor, basename(library));
  for (int i = 0; i < YOKE_COUNT(options); i++)
    length += snprintf(identity + length, YOKE_TARGET_BYTES - length, " %s", options[i]);
  return YOKE_OK;
}

static yoke_status create_program(yoke_error *error, const yoke_source *sources,
                                  nvrtcProgram *program) {
  const yoke_source *headers = sources + 1;
  int count = 0;
  while (headers[count].name) count++;
  const char **names = yoke_allocate(error, 2 * (size_t)count, sizeof *names);
  if (!names) return YOKE_FAILED;
  const char **texts = names + count;
  for (int i = 0; i < count; i++) {
    names[i] = headers[i].name;
    texts[i] = headers[i].text;
  }
  const nvrtcResult result =
      nvrtcCreateProgram(program, sources->text, sources->name, count, texts, names);
  free(names);
  if (result == NVRTC_SUCCESS) return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, "NVRTC refuses the sources: %s",
                   nvrtcGetErrorString(result));
}

static yoke_status fail_with_log(yoke_error *error, const char *target, nvrtcProgram program,
                                 nvrtcResult result) {
  size_t size = 0;
  nvrtcGetProgramLogSize(program, &size);
  char *log = yoke_allocate(error, size + 1, 1), versions[YOKE_CUDA_VERSIONS_BYTES];
  if (!log) return YOKE_FAILED;
  nvrtcGetProgramLog(program, log);
  yoke_error_set(error, "%s for %s (%s):\n%s", nvrtcGetErrorString(result), target,
                 yoke_cuda_versions(versions), log);
  free(log);
  return YOKE_FAILED;
}

static yoke_status compile_program(yoke_error *error, const char *target, nvrtcProgram program,
                                   bool is_relocatable, yoke_binary *binary) {
  char architecture[64];
  snprintf(architecture, sizeof architecture, "--gpu-architecture=%s", target);
  const char *words[YOKE_COUNT(options) + 2] = {architecture,
                                                is_relocatable ? "--relocatable-device-code=true"
                                                               : "--relocatable-device-code=false"};
  memcpy(words + 2, options, sizeof options);
  const bool is_ptx = strncmp(target, PTX_PREFIX, strlen(PTX_PREFIX)) == 0;
  size_t size = 0;
  nvrtcResult result = nvrtcCompileProgram(program, YOKE_COUNT(words), words);
  if (result == NVRTC_SUCCESS)
    result = is_ptx ? nvrtcGetPTXSize(program, &size) : nvrtcGetCUBINSize(program, &size);
  if (result != NVRTC_SUCCESS) return fail_with_log(error, target, program, result);
  char *bytes = yoke_allocate(error, size, 1);
  if (!bytes) return YOKE_FAILED;
  result = is_ptx ? nvrtcGetPTX(program, bytes) : nvrtcGetCUBIN(program, bytes);
  if (result != NVRTC_SUCCESS) {
    free(bytes);
    return fail_with_log(error, target, program, result);
  }
  *binary = (yoke_binary){bytes, size};
  return YOKE_OK;
}

static yoke_status compile_sources(yoke_error *error, const char *target,
                                   const yoke_source *sources, bool is_relocatable,
                                   yoke_binary *binary) {
  nvrtcProgram program;
  YOKE_TRY(create_program(error, sources, &program));
  const yoke_status status = compile_program(error, target, program, is_relocatable, binary);
  nvrtcDestroyProgram(&program);
  return status;
}

yoke_status yoke_cuda_compile(yoke_error *error, const char *target, const yoke_source *sources,
                              yoke_binary *binary) {
  return compile_sources(error, target, sources, false, binary);
}

yoke_status yoke_cuda_compile_launching(yoke_error *error, const char *target,
                                        const yoke_source *sources, yoke_binary *binary) {
  yoke_binary object;
  YOKE_TRY(compile_sources(error, target, sources, true, &object));
  const yoke_status status = yoke_cuda_link(error, target, &object, binary);
  free(object.bytes);
  return status;
}
