#include "driver/exam/exam.h"

#include "base/clock.h"
#include "base/folders.h"
#include "store/compare.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <sys/mman.h>

static const double default_tolerance = 1e-4; // leaves room for single precision
// Two roundings give differences of about one size, but only about.
static const double rounding_margin = 30;
// A run under LeakSanitizer gets this long, and so many times as long as the first run took.
static const double leak_seconds = 60, leak_slowdown = 10;

// What the tests hand on to later ones.
typedef struct record {
  yoke_exam exam;
  yoke_audit first, on_device; // each has a `device` once that run has succeeded
  double first_seconds;
  bool is_skipped; // the test in hand
} record;

// Leaves a message whatever the outcome: what has been shown, or why not.
typedef yoke_status test(record *r);

#define PASS(r, ...) yoke_fail((r)->exam.error, YOKE_OK, __VA_ARGS__)
#define SKIP(r, ...) ((r)->is_skipped = true, PASS(r, __VA_ARGS__))
#define FAULT(r, ...) yoke_fail((r)->exam.error, YOKE_FAILED, __VA_ARGS__)

static yoke_status compare_stage(const record *r, int stage, const char *first, const char *second,
                                 double tolerance, yoke_agreement *agreement) {
  const yoke_exam *exam = &r->exam;
  const char *a = yoke_exam_file(exam, first, ".h5"), *b = yoke_exam_file(exam, second, ".h5");
  if (!a || !b) return YOKE_FAILED;
  return yoke_outputs_compare(exam->error, a, b, r->first.stages[stage].name, tolerance, agreement);
}

static yoke_status report_agreement(record *r, int count, double tolerance,
                                    const char *circumstance) {
  if (!count) return SKIP(r, "the job stores no numbers to compare");
  const char *subject = count == 1 ? "dataset is" : "datasets are";
  if (tolerance == 0) return PASS(r, "%d %s the same %s", count, subject, circumstance);
  return PASS(r, "%d %s within %g %s", count, subject, tolerance, circumstance);
}

static yoke_status report_difference(record *r, const char *first, const yoke_agreement *agreement,
                                     const char *circumstance) {
  const bool may_be_poison = agreement->first_has_nan && strcmp(first, "check") == 0;
  return FAULT(
      r, "%s, %s%s", circumstance, r->exam.error->message,
      may_be_poison
          ? "\nOn check, what nobody wrote is NaN. Does a kernel read or skip rows of a YOKE_OUT?"
          : "");
}

static yoke_status compare(record *r, const char *first, const char *second, double tolerance,
                           const char *circumstance) {
  yoke_agreement all = {0};
  for (int i = 0; i < r->first.stage_count; i++)
    if (compare_stage(r, i, first, second, tolerance, &all) != YOKE_OK)
      return report_difference(r, first, &all, circumstance);
  return report_agreement(r, all.count, tolerance, circumstance);
}

static yoke_status test_descriptor(record *r) {
  YOKE_TRY(yoke_exam_descriptor(&r->exam));
  const yoke_plugin *plugin = &r->exam.library->plugin;
  return PASS(r, "%s%s%s", plugin->name, *plugin->version ? " " : "", plugin->version);
}

static yoke_status run_on_check(const record *r, const char *name, const char *seed,
                                const char *fuse) {
  const char *const environment[] = {"YOKE_CHECK_SEED", seed, "YOKE_CHECK_FUSE", fuse, NULL};
  return yoke_exam_run(&r->exam,
                       &(yoke_trial){.name = name, .device = "check", .environment = environment});
}

static bool runs_on_check(const record *r) { return strcmp(r->first.device, "check") == 0; }

static yoke_status test_buffers(record *r) {
  const yoke_exam *exam = &r->exam;
  const yoke_plugin *plugin = &exam->library->plugin;
  const char *device = exam->driver->arguments.device;
  const double start = yoke_clock_seconds();
  yoke_status status = run_on_check(r, "check", "1", "0");
  r->first_seconds = yoke_clock_seconds() - start;
  if (status == YOKE_BAD_INPUT) // as that of a plugin with CUDA code of its own
    status = yoke_exam_run(exam, &(yoke_trial){.name = "first", .device = device});
  if (status == YOKE_BAD_INPUT && exam->driver->arguments.more_inputs.count == 0)
    return FAULT(r, "%s\nIf the plugin needs options or a parent, add --set or a job file.",
                 exam->error->message);
  YOKE_TRY(status);
  if (!exam->audit->is_used && !plugin->offers->name)
    return FAULT(r, "no stage of %s uses %s", exam->input, exam->library->path);
  r->first = *exam->audit;
  if (*r->first.undeclared.message) return FAULT(r, "%s", r->first.undeclared.message);
  if (*r->first.unmade.message) return FAULT(r, "%s", r->first.unmade.message);
  return PASS(r, runs_on_check(r) ? "made and used as declared" : "made as declared");
}

static yoke_status test_leaks(record *r) {
  if (*r->first.hoarded.message) return FAULT(r, "%s", r->first.hoarded.message);
  if (!runs_on_check(r)) return SKIP(r, "the job refuses check");
  bool looked = false;
  const double patience = leak_seconds + leak_slowdown * r->first_seconds;
  const yoke_status status = yoke_exam_leaks(&r->exam, patience, &looked);
  if (status == YOKE_STOPPED)
    return SKIP(r, "under LeakSanitizer, the job had not ended after %.0f s", patience);
  YOKE_TRY(status);
  if (looked) return PASS(r, "no host memory is lost, and no buffers pile up");
  return SKIP(r, "GCC's LeakSanitizer is not installed, or may not trace the job");
}

static yoke_status test_order(record *r) {
  if (!runs_on_check(r)) return SKIP(r, "the job refuses check");
  YOKE_TRY(run_on_check(r, "shuffled", "2", "0"));
  return compare(r, "check", "shuffled", 0, "with items and teams in another order");
}

// Chaos, cuts and fits amplify rounding. A run on `check` that differs in nothing else shows how
// far: without bound, where it changes a count.
static bool is_within_rounding(const record *r, int stage) {
  yoke_agreement rounding = {0};
  if (compare_stage(r, stage, "check", "fused", 1, &rounding) != YOKE_OK) return true;
  const double tolerance = fmax(default_tolerance, rounding_margin * rounding.widest);
  return compare_stage(r, stage, "check", "device", tolerance, &rounding) == YOKE_OK;
}

static yoke_status compare_beyond_rounding(record *r, const char *circumstance) {
  yoke_error left_out = {0};
  bool lacks_own = false;
  int count = 0;
  for (int i = 0; i < r->first.stage_count; i++) {
    yoke_agreement one = {0};
    if (compare_stage(r, i, "check", "device", default_tolerance, &one) == YOKE_OK) {
      count += one.count;
      continue;
    }
    if (!is_within_rounding(r, i)) return report_difference(r, "check", &one, circumstance);
    yoke_error_set(&left_out, "%s /%s", left_out.message, r->first.stages[i].name);
    lacks_own |= r->first.stages[i].is_own;
  }
  if (lacks_own || !count)
    return SKIP(r, "rounding alone changes%s too much; a shorter job may do", left_out.message);
  YOKE_TRY(report_agreement(r, count, default_tolerance, circumstance));
  return PASS(r, "%s; rounding alone changes%s by more", r->exam.error->message, left_out.message);
}

static yoke_status test_device(record *r) {
  const yoke_arguments *given = &r->exam.driver->arguments;
  YOKE_TRY(yoke_exam_run(&r->exam, &(yoke_trial){.name = "device", .device = given->device}));
  r->on_device = *r->exam.audit;
  if (!runs_on_check(r)) return SKIP(r, "the job refuses check");
  if (strcmp(r->on_device.device, "check") == 0) return SKIP(r, "it needs a device besides check");
  char circumstance[64];
  snprintf(circumstance, sizeof circumstance, "on check and %s", r->on_device.device);
  if (given->has_tolerance) return compare(r, "check", "device", given->tolerance, circumstance);
  if (compare(r, "check", "device", default_tolerance, circumstance) == YOKE_OK) return YOKE_OK;
  YOKE_TRY(run_on_check(r, "fused", "1", "1"));
  return compare_beyond_rounding(r, circumstance);
}

static yoke_status test_restart(record *r) {
  const yoke_exam *exam = &r->exam;
  const yoke_plugin *plugin = &exam->library->plugin;
  const int64_t points = r->on_device.points, stop = (points + 1) / 2;
  if (!*r->on_device.device) return SKIP(r, "it needs a job that runs on the device");
  if (r->on_device.is_used && !plugin->save) return SKIP(r, "the plugin has no `save`");
  if (!points) return SKIP(r, "the job never calls yoke_checkpoint_point");

  char number[32], circumstance[96];
  snprintf(number, sizeof number, "%" PRId64, stop);
  snprintf(circumstance, sizeof circumstance, "after a restart at point %s of %" PRId64, number,
           points);
  const char *device = exam->driver->arguments.device;
  const char *output = yoke_exam_file(exam, "restarted", ".h5");
  if (!output) return YOKE_FAILED;
  YOKE_TRY(yoke_exam_run(
      exam, &(yoke_trial){"restarted", device, "--stop-after", number, .expected = YOKE_STOPPED}));
  YOKE_TRY(yoke_exam_run(
      exam, &(yoke_trial){"restarted", device, "--restart", output, .expected = YOKE_OK}));
  if (stop > 1 && exam->audit->points >= points)
    return FAULT(r, "%s, the job starts all over; `save` must keep how far it has come",
                 circumstance);
  return compare(r, "device", "restarted", 0, circumstance);
}

static bool take(record *r, const char *name, test *work) {
  r->is_skipped = false;
  const bool passed = work(r) == YOKE_OK;
  printf("%-11s %-8s", name, !passed ? "FAILED" : r->is_skipped ? "skipped" : "ok");
  for (const char *letter = r->exam.error->message; *letter; letter++)
    *letter == '\n' ? printf("\n%20s", "") : putchar(*letter);
  putchar('\n');
  fflush(stdout);
  return passed;
}

// Without an input, the job is the plugin alone with its defaults.
static yoke_status find_input(yoke_exam *exam) {
  const yoke_words *inputs = &exam->driver->arguments.more_inputs;
  exam->input = inputs->count ? inputs->items[0] : yoke_exam_file(exam, "job", ".yaml");
  if (!exam->input) return YOKE_FAILED;
  if (inputs->count)
    return yoke_input_read(&exam->driver->input, &exam->driver->arena, exam->input);
  FILE *job = fopen(exam->input, "w");
  if (job) {
    fputs("stages:\n  - use: '", job);
    for (const char *letter = exam->file; *letter; letter++)
      *letter == '\'' ? fputs("''", job) : fputc(*letter, job);
    fputs("'\n", job);
    if (fclose(job) == 0) return YOKE_OK;
  }
  return yoke_fail(exam->error, YOKE_FAILED, "cannot write %s: %s", exam->input, strerror(errno));
}

static yoke_status take_all(record *r) {
  YOKE_TRY(find_input(&r->exam));
  bool passed = take(r, "descriptor", test_descriptor) && take(r, "buffers", test_buffers);
  if (*r->first.device) { // the others need a job that runs
    passed &= take(r, "leaks", test_leaks);
    passed &= take(r, "order", test_order);
    passed &= take(r, "device", test_device);
    passed &= take(r, "restart", test_restart);
  }
  return passed ? YOKE_OK : FAULT(r, "%s has failed its test", r->exam.library->path);
}

static yoke_status take_in_folder(record *r) {
  yoke_exam *exam = &r->exam;
  char *folder = yoke_arena_print(&exam->driver->arena, "%s/yoke-XXXXXX", yoke_temporary_folder());
  if (!folder) return YOKE_FAILED;
  exam->folder = mkdtemp(folder);
  if (!exam->folder)
    return FAULT(r, "cannot make a folder in %s: %s. Set TMPDIR to a writable folder",
                 yoke_temporary_folder(), strerror(errno));
  const yoke_status status = take_all(r);
  yoke_remove_folder(folder);
  return status;
}

yoke_status yoke_driver_test_plugin(yoke_driver *driver) {
  char file[PATH_MAX];
  record r = {.exam = {.driver = driver, .error = &driver->session.error, .file = file}};
  // A launcher's rank can start MPI only once.
  if (getenv("PMIX_RANK") || getenv("PMI_RANK"))
    return yoke_fail(r.exam.error, YOKE_BAD_INPUT,
                     "--test starts its own runs; use it without mpirun, or with srun --mpi=none");
  YOKE_TRY(yoke_catalog_find(&driver->catalog, driver->arguments.operand, "", &r.exam.library));
  if (!realpath(r.exam.library->path, file))
    return FAULT(&r, "%s: %s", r.exam.library->path, strerror(errno));
  r.exam.audit =
      mmap(NULL, sizeof(yoke_audit), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (r.exam.audit == MAP_FAILED) return FAULT(&r, "out of host memory");
  const yoke_status status = take_in_folder(&r);
  munmap(r.exam.audit, sizeof(yoke_audit));
  return status;
}
