// All that `yoke check` reads: job files, scripts, .msr files and whatever they name. An input is a
// bundle of files, as `tail -n +1` prints them, of which the first is checked. No kernel is
// compiled.
#include "fuzz/fuzz.h"
#include "fuzz/scratch.h"

#include "comm/comm.h"
#include "driver/input.h"
#include "jit/jit.h"
#include "job/pipeline.h"
#include "memory/memory.h"
#include "support/fixture.h"
#include "timing/timers.h"

#include <string.h>

enum { MOST_FILES = 16, NAME_BYTES = 64 };

typedef struct bundle {
  char names[MOST_FILES][NAME_BYTES];
  int count;
} bundle;

// libFuzzer gives a target no place for state.
static yoke_session *session;
static yoke_arena lasting;
static yoke_catalog plugins = {.arena = &lasting};

static yoke_status identify(yoke_error *error, const char *target,
                            char identity[YOKE_TARGET_BYTES]) {
  (void)error;
  snprintf(identity, YOKE_TARGET_BYTES, "%s", target);
  return YOKE_OK;
}

static yoke_status compile(yoke_error *error, const char *target, const yoke_source *sources,
                           yoke_binary *binary) {
  (void)error, (void)target, (void)sources;
  *binary = (yoke_binary){0};
  return YOKE_OK;
}

static yoke_status load_plugins(void) {
  static const yoke_backend compiler = {
      .name = "none", .identify = identify, .compile = compile, .compile_launching = compile};
  yoke_jit_destroy(session->jit);
  YOKE_TRY(yoke_jit_create(session, &compiler, "none"));
  YOKE_TRY(yoke_catalog_add(&plugins, BUILD_FOLDER "/lib/yoke/plugins"));
  for (yoke_catalog_entry *entry = plugins.first; entry; entry = entry->next)
    YOKE_TRY(yoke_catalog_load(&plugins, entry));
  return YOKE_OK;
}

static void close_session(void) { fixture_close_session(session, 0); }

static void open_session(void) {
  setenv("YOKE_BUILD", BUILD_FOLDER, 1);
  setenv("YOKE_CACHE_MB", "0", 1);
  session = fixture_open_session();
  lasting.error = &session->error;
  if (load_plugins() == YOKE_OK && atexit(close_session) == 0) return;
  fprintf(stderr, "%s\n", session->error.message);
  abort();
}

// The end of the name if the line at `text` is a heading, or NULL.
static const char *end_of_name(const char *text, const char *end) {
  if (end - text < 4 || memcmp(text, "==> ", 4) != 0) return NULL;
  const char *at = text += 4;
  while (at < end && at - text < NAME_BYTES - 1 && *at > ' ' && *at != '/') at++;
  return at > text && *text != '.' && end - at >= 5 && !memcmp(at, " <==\n", 5) ? at : NULL;
}

static const char *next_heading(const char *text, const char *end) {
  while (text < end && !end_of_name(text, end)) {
    const char *newline = memchr(text, '\n', end - text);
    text = newline ? newline + 1 : end;
  }
  return text;
}

static void unpack(const char *text, const char *end, bundle *files) {
  for (text = next_heading(text, end); text < end && files->count < MOST_FILES;) {
    const char *name_end = end_of_name(text, end), *contents = name_end + strlen(" <==\n");
    char *name = files->names[files->count++];
    snprintf(name, NAME_BYTES, "%.*s", (int)(name_end - text - 4), text + 4);
    text = next_heading(contents, end);
    fuzz_scratch_write(name, contents, text - contents);
  }
}

static yoke_status check(yoke_job *job, const char *path) {
  yoke_input input = {0};
  YOKE_TRY(yoke_input_read(&input, job->catalog->arena, path));
  YOKE_TRY(yoke_is_job_file(path) ? yoke_job_read(job, path, input.text, input.size)
                                  : yoke_job_claim(job, path, input.text, NULL, 0));
  YOKE_TRY(yoke_job_complete(job));
  return yoke_pipeline_create(job, session);
}

// A failure is final for the world, and leaves regions open.
static void renew_session(void) {
  ((yoke_world *)session->world)->failure = YOKE_OK;
  *session->error.message = '\0';
  session->stage_names = NULL;
  yoke_timers_detach(session->timers);
  yoke_timers_destroy(session->timers);
  if (yoke_timers_create(session) != YOKE_OK) abort();
  yoke_timers_attach(session->timers, yoke_memory_queue(session->memory));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  if (!session) open_session();
  bundle files = {0};
  fuzz_scratch_enter();
  unpack((const char *)bytes, (const char *)bytes + size, &files);
  yoke_arena arena = {.error = &session->error};
  yoke_catalog catalog = plugins;
  catalog.arena = &arena;
  yoke_job job = {.catalog = &catalog, .only_checks = true};
  const yoke_status status = files.count ? check(&job, files.names[0]) : YOKE_OK;
  if (status != YOKE_OK && !*session->error.message) abort();
  if (status != YOKE_OK) fprintf(stderr, "%s\n", session->error.message);
  yoke_pipeline_destroy(&job);
  yoke_arena_clear(&arena);
  renew_session();
  for (int k = 0; k < files.count; k++) remove(files.names[k]);
  fuzz_scratch_leave();
  return 0;
}
