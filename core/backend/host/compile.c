// Turns sources into a shared object, in a private temporary folder.
#include "backend/host/host.h"
#include "backend/host/process.h"
#include "base/folders.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define PRODUCT "yoke-program.so"

// What C++ refuses on a GPU is refused here too, as far as a C compiler can.
static const char *const common_options[] = {"-std=gnu17",
                                             "-fPIC",
                                             "-fvisibility=hidden",
                                             "-pipe",
                                             "-Werror=implicit-function-declaration",
                                             "-Werror=incompatible-pointer-types",
                                             "-Werror=int-conversion",
                                             "-Werror=return-type",
                                             NULL};
static const char *const link_options[] = {"-shared", "-Wl,-Bsymbolic", "-lm", NULL};

static uint64_t hash_words(uint64_t hash, const char *const *words) {
  for (; *words; words++) hash = XXH3_64bits_withSeed(*words, strlen(*words), hash);
  return hash;
}

// The predefined macros tell the versions of compiler and C library, and the resolved processor.
yoke_status yoke_host_identify(yoke_error *error, const char *const *options, const char *target,
                               char identity[YOKE_TARGET_BYTES]) {
  if (strcmp(target, YOKE_HOST_TARGET) != 0)
    return yoke_fail(error, YOKE_BAD_INPUT,
                     "unknown target '%s': the only one for the host is '" YOKE_HOST_TARGET "'",
                     target);
  const char *const probe[] = {"-E", "-dM", "-include", "stdint.h", "-x", "c", "/dev/null", NULL};
  const char *const *const lists[] = {common_options, options, probe, NULL};
  yoke_binary macros;
  const yoke_status status = yoke_host_run_compiler(error, "/", lists, &macros);
  if (status == YOKE_OK)
    snprintf(identity, YOKE_TARGET_BYTES, "host, macros %016" PRIx64 ", options %016" PRIx64,
             XXH3_64bits(macros.bytes, macros.size),
             hash_words(hash_words(hash_words(0, common_options), link_options), options));
  free(macros.bytes);
  return status;
}

static yoke_status write_source(yoke_error *error, const char *folder, const yoke_source *source) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", folder, source->name);
  yoke_make_parent_folders(path);
  FILE *file = fopen(path, "we");
  if (file) {
    const bool is_written = fputs(source->text, file) >= 0;
    if (fclose(file) == 0 && is_written) return YOKE_OK;
  }
  return yoke_fail(error, YOKE_FAILED, "cannot write %s: %s. Set TMPDIR to a folder with room",
                   path, strerror(errno));
}

static yoke_status read_whole(yoke_error *error, int file, yoke_binary *contents) {
  struct stat facts;
  if (fstat(file, &facts))
    return yoke_fail(error, YOKE_FAILED, "cannot read the C compiler's output: %s",
                     strerror(errno));
  char *bytes = yoke_allocate(error, facts.st_size + 1, 1);
  if (!bytes) return YOKE_FAILED;
  if (pread(file, bytes, facts.st_size, 0) != facts.st_size) {
    free(bytes);
    return yoke_fail(error, YOKE_FAILED, "cannot read all of the C compiler's output");
  }
  *contents = (yoke_binary){bytes, facts.st_size};
  return YOKE_OK;
}

static yoke_status read_product(yoke_error *error, const char *folder, yoke_binary *binary) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/" PRODUCT, folder);
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return yoke_fail(error, YOKE_FAILED, "the C compiler left no output: is YOKE_CC a compiler?");
  const yoke_status status = read_whole(error, file, binary);
  close(file);
  return status;
}

// The compiler runs inside the folder, so that its messages show the sources' own names.
static yoke_status compile_in(yoke_error *error, const char *folder, const char *const *options,
                              const yoke_source *sources, yoke_binary *binary) {
  for (const yoke_source *source = sources; source->name; source++)
    YOKE_TRY(write_source(error, folder, source));
  const char *const files[] = {"-I.", "-o", PRODUCT, "-x", "c", sources[0].name, NULL};
  const char *const *const lists[] = {common_options, options, files, link_options, NULL};
  yoke_binary log;
  const yoke_status status = yoke_host_run_compiler(error, folder, lists, &log);
  free(log.bytes);
  return status == YOKE_OK ? read_product(error, folder, binary) : status;
}

yoke_status yoke_host_compile(yoke_error *error, const char *const *options,
                              const yoke_source *sources, yoke_binary *binary) {
  const char *parent = yoke_temporary_folder();
  char folder[PATH_MAX];
  snprintf(folder, sizeof folder, "%s/yoke-XXXXXX", parent);
  if (!mkdtemp(folder))
    return yoke_fail(
        error, YOKE_FAILED,
        "cannot make a folder in %s to compile kernels in: %s. Set TMPDIR to a writable folder",
        parent, strerror(errno));
  const yoke_status status = compile_in(error, folder, options, sources, binary);
  yoke_remove_folder(folder);
  return status;
}
