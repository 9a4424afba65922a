#include "counting.h"

#include "jit/cache.h"
#include "jit/jit.h"
#include "memory/memory.h"

#include <ftw.h>
#include <glob.h>
#include <string.h>

// A back end's `compile` has no context to count in.
static struct {
  const yoke_backend *real;
  yoke_backend wrapped;
  int compilations;
  char folder[PATH_MAX];
} counting;

static yoke_status compile(yoke_error *error, const char *target, const yoke_source *sources,
                           yoke_binary *binary) {
  counting.compilations++;
  return counting.real->compile(error, target, sources, binary);
}

int counting_take(void) {
  const int count = counting.compilations;
  counting.compilations = 0;
  return count;
}

const char *counting_path(const char *name, char path[PATH_MAX]) {
  snprintf(path, PATH_MAX, "%s/%s", counting.folder, name);
  return path;
}

yoke_status counting_restart(yoke_stage *stage, const yoke_backend *compiler, const char *target) {
  yoke_memory_release_stage(stage);
  yoke_jit_destroy(stage->session->jit);
  stage->session->jit = NULL;
  return yoke_jit_create(stage->session, compiler, target);
}

int counting_start(void **state) {
  if (fixture_start_test(state)) return -1;
  yoke_stage *stage = *state;
  char path[PATH_MAX];
  snprintf(counting.folder, sizeof counting.folder, P_tmpdir "/yoke-test-XXXXXX");
  if (!mkdtemp(counting.folder)) return -1;
  setenv("YOKE_CACHE", counting_path("cache", path), true);
  unsetenv("YOKE_CACHE_MB");
  counting.real = stage->session->backend;
  counting.wrapped = *counting.real;
  counting.wrapped.compile = compile;
  counting.compilations = 0;
  stage->session->backend = &counting.wrapped;
  return counting_restart(stage, NULL, NULL);
}

static int remove_file(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
  return (void)facts, (void)kind, (void)walk, remove(path);
}

int counting_end(void **state) {
  yoke_stage *stage = *state;
  stage->session->backend = counting.real;
  return nftw(counting.folder, remove_file, 8, FTW_DEPTH | FTW_PHYS) | fixture_end_test(state);
}

const yoke_backend *counting_load(const char *name) {
  char folder[PATH_MAX];
  yoke_error error;
  const yoke_backend *backend = NULL;
  snprintf(folder, sizeof folder, "%s/lib/yoke/backends", getenv("YOKE_BUILD"));
  if (yoke_backend_load(&error, folder, name, &backend) != YOKE_OK)
    printf("skipped: %s\n", error.message);
  return backend;
}

yoke_binary counting_take_entry(yoke_stage *stage) {
  char path[PATH_MAX];
  glob_t found;
  assert_int_equal(glob(counting_path("cache/*", path), 0, NULL, &found), 0);
  assert_int_equal(found.gl_pathc, 1);
  char *digits = strrchr(found.gl_pathv[0], '/') + 1, high[17];
  snprintf(high, sizeof high, "%s", digits);
  const yoke_key key = {strtoull(high, NULL, 16), strtoull(digits + 16, NULL, 16)};
  yoke_cache cache;
  yoke_binary binary = {0};
  ASSERT_OK(stage, yoke_cache_configure(&stage->session->error, &cache));
  assert_true(yoke_cache_read(&cache, key, &binary));
  remove(found.gl_pathv[0]);
  globfree(&found);
  return binary;
}

bool binary_contains(yoke_binary binary, const char *text) {
  return memmem(binary.bytes, binary.size, text, strlen(text));
}

yoke_status build_texts(yoke_stage *stage, const char *main, const char *inner,
                        yoke_program **program) {
  const yoke_source sources[] = {{"main.c", main}, {"part/inner.h", inner}, {NULL, NULL}};
  return yoke_program_build(
      stage, YOKE_SPEC(yoke_program_spec, .file = "main.c", .sources = sources), program);
}

yoke_program *build_file(yoke_stage *stage, const char *file) {
  yoke_program *program;
  ASSERT_OK(stage,
            yoke_program_build(
                stage, YOKE_SPEC(yoke_program_spec, .file = file, .sources = jit_test_kernels),
                &program));
  return program;
}

yoke_buffer *make_buffer(yoke_stage *stage, yoke_type type, int64_t rows, const void *values) {
  yoke_buffer *buffer;
  ASSERT_OK(
      stage,
      yoke_buffer_create(
          stage, YOKE_SPEC(yoke_buffer_spec, .name = "data", .type = type, .rows = rows), &buffer));
  if (values)
    memcpy(yoke_buffer_host(buffer, YOKE_WRITE), values, rows * yoke_type_size(type));
  else
    ASSERT_OK(stage, yoke_buffer_zero(buffer));
  return buffer;
}

const void *read_buffer(yoke_buffer *buffer) {
  const void *rows = yoke_buffer_host(buffer, YOKE_READ);
  ASSERT_OK(yoke_memory_stage_of(buffer), rows ? YOKE_OK : YOKE_FAILED);
  return rows;
}

int32_t ask(yoke_stage *stage, yoke_program *program) {
  yoke_buffer *out = make_buffer(stage, YOKE_INT32, 1, NULL);
  ASSERT_OK(stage, YOKE_LAUNCH(program, "answer", YOKE_GRID(1), YOKE_OUT(out)));
  return *(const int32_t *)read_buffer(out);
}
