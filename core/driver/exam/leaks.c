// Runs the job under LeakSanitizer, and picks out of its report what the plugin has allocated.
#include "driver/exam/exam.h"

#include <gnu/libc-version.h>
#include <limits.h>

// Those that are to blame: the allocator, its caller, and the caller of one such as strdup.
enum { GUILTY_FRAMES = 3 };

// Frames are printed as "at FILE+OFFSET". Only the line about each thread proves that the search
// has taken place.
static const char options[] = "exitcode=0:log_threads=1:symbolize=0:malloc_context_size=8:"
                              "fast_unwind_on_malloc=0:intercept_tls_get_addr=0:"
                              "stack_trace_format='at %m+%o'";
// Leave AddressSanitizer only its search for leaks.
static const char address_options[] = "poison_heap=0:quarantine_size_mb=0:replace_str=0:"
                                      "replace_intrin=0:alloc_dealloc_mismatch=0";

// After a dlopen, liblsan's `free` and the loader of glibc 2.39 call each other without end.
// libasan has the same search, and needs the C++ library from the start if a plugin is to throw.
static const char *sanitizer(void) {
#ifdef __SANITIZE_ADDRESS__
  return "";
#else
  return strcmp(gnu_get_libc_version(), "2.39") ? "liblsan.so.0" : "libasan.so.8 libstdc++.so.6";
#endif
}

void yoke_exam_spare_compiler(void) {
  const char *given = getenv("LSAN_OPTIONS");
  if (given && strcmp(given, options) == 0) unsetenv("LD_PRELOAD");
}

typedef struct losses {
  bool looked;
  unsigned long long bytes, first_offset;
} losses;

// Whether the line is a frame in `file`, and if so where.
static bool is_frame_in(char *line, const char *file, unsigned long long *offset) {
  char *plus = strrchr(line, '+'), resolved[PATH_MAX];
  if (strncmp(line, "at ", 3) != 0 || !plus) return false;
  *plus = '\0';
  *offset = strtoull(plus + 1, NULL, 16);
  return realpath(line + 3, resolved) && strcmp(resolved, file) == 0;
}

static losses read_report(FILE *log, const char *file) {
  static const char heading[] = "irect leak of ";
  losses found = {0};
  unsigned long long bytes = 0, offset;
  int frames = 0;
  for (char line[PATH_MAX + 64]; fgets(line, sizeof line, log);) {
    const char *size = strstr(line, heading);
    found.looked |= strstr(line, "Processing thread") != NULL;
    if (size) bytes = strtoull(size + strlen(heading), NULL, 10);
    frames = size ? 0 : frames + 1;
    if (frames > GUILTY_FRAMES || !is_frame_in(line, file, &offset)) continue;
    if (!found.bytes) found.first_offset = offset;
    found.bytes += bytes;
    bytes = 0;
  }
  return found;
}

yoke_status yoke_exam_leaks(const yoke_exam *exam, double patience, bool *looked) {
  const char *const environment[] = {
      "LD_PRELOAD", sanitizer(), "LSAN_OPTIONS", options, "ASAN_OPTIONS", address_options, NULL};
  const yoke_trial trial = {.name = "leaks",
                            .device = "cpu",
                            .environment = environment,
                            .is_new_program = true,
                            .patience = patience};
  YOKE_TRY(yoke_exam_run(exam, &trial));
  const char *path = yoke_exam_file(exam, trial.name, ".log");
  FILE *log = path ? fopen(path, "r") : NULL;
  if (!log) return yoke_fail(exam->error, YOKE_FAILED, "cannot read the log of the job");
  const losses found = read_report(log, exam->file);
  fclose(log);
  *looked = found.looked;
  if (!found.bytes) return YOKE_OK;
  return yoke_fail(exam->error, YOKE_FAILED,
                   "%llu bytes of host memory are never freed; to see where the most come from:\n"
                   "addr2line -f -i -e %s %#llx",
                   found.bytes, exam->library->path, found.first_offset);
}
