// From sources to a binary, with the vendor's run-time compiler.
#include "backend/gpu/gpu.h"

#include <dlfcn.h>
#include <string.h>

const char *yoke_gpu_compiler_file(char name[NAME_MAX]) {
  Dl_info place;
  char path[PATH_MAX];
  if (!dladdr(RTC_SYMBOL, &place) || !realpath(place.dli_fname, path)) path[0] = '\0';
  snprintf(name, NAME_MAX, "%s", basename(path));
  return name;
}

void yoke_gpu_write_identity(const char *target, const char *const *options, int option_count,
                             char identity[YOKE_TARGET_BYTES]) {
  int major = 0, minor = 0;
  char library[NAME_MAX];
  RTC(Version)(&major, &minor);
  size_t length = snprintf(identity, YOKE_TARGET_BYTES, "%s, " RTC_NAME " %d.%d in %.64s,", target,
                           major, minor, yoke_gpu_compiler_file(library));
  for (int i = 0; i < option_count; i++)
    length += snprintf(identity + length, YOKE_TARGET_BYTES - length, " %s", options[i]);
}

static yoke_status create_program(yoke_error *error, const yoke_source *sources,
                                  RTC(Program) * program) {
  const yoke_source *headers = sources + 1;
  int count = 0;
  while (headers[count].name) count++;
  const char **names = yoke_allocate(error, 2 * (size_t)count, sizeof *names);
  if (!names) return YOKE_FAILED;
  const char **texts = names + count;
  for (int i = 0; i < count; i++) {
    names[i] = headers[i].name;
    texts[i] = *headers[i].text ? headers[i].text : "\n"; // hipRTC refuses an empty file
  }
  const RTC(Result) result =
      RTC(CreateProgram)(program, sources->text, sources->name, count, texts, names);
  free(names);
  if (result == RTC_SUCCESS) return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, RTC_NAME " refuses the sources: %s",
                   RTC(GetErrorString)(result));
}

static yoke_status fail_with_log(yoke_error *error, const char *target, RTC(Program) program,
                                 RTC(Result) result) {
  size_t size = 0;
  RTC(GetProgramLogSize)(program, &size);
  char *log = yoke_allocate(error, size + 1, 1), versions[YOKE_GPU_VERSIONS_BYTES];
  if (!log) return YOKE_FAILED;
  RTC(GetProgramLog)(program, log);
  yoke_error_set(error, "%s for %s (%s):\n%s", RTC(GetErrorString)(result), target,
                 yoke_vendor_versions(versions), log);
  free(log);
  return YOKE_FAILED;
}

static yoke_status compile_program(yoke_error *error, const yoke_gpu_compilation *how,
                                   RTC(Program) program, yoke_binary *binary) {
  size_t size = 0;
  RTC(Result) result = RTC(CompileProgram)(program, how->option_count, how->options);
  if (result == RTC_SUCCESS) result = how->code_size(program, &size);
  if (result != RTC_SUCCESS) return fail_with_log(error, how->target, program, result);
  char *bytes = yoke_allocate(error, size, 1);
  if (!bytes) return YOKE_FAILED;
  result = how->code(program, bytes);
  if (result != RTC_SUCCESS) {
    free(bytes);
    return fail_with_log(error, how->target, program, result);
  }
  *binary = (yoke_binary){bytes, size};
  return YOKE_OK;
}

yoke_status yoke_gpu_compile(yoke_error *error, const yoke_gpu_compilation *how,
                             const yoke_source *sources, yoke_binary *binary) {
  RTC(Program) program;
  YOKE_TRY(create_program(error, sources, &program));
  const yoke_status status = compile_program(error, how, program, binary);
  RTC(DestroyProgram)(&program);
  return status;
}
