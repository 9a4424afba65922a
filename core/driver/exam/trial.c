#include "driver/exam/exam.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OWN_WORDS = 20, LOG_END_BYTES = 2000 };

const char *yoke_exam_file(const yoke_exam *exam, const char *name, const char *ending) {
  return yoke_arena_print(&exam->driver->arena, "%s/%s%s", exam->folder, name, ending);
}

static void push(yoke_words *words, const char *option, const char *value) {
  if (!value) return;
  if (option) words->items[words->count++] = option;
  words->items[words->count++] = value;
}

// The plugin's own folder comes first on the path, so that a job's `use: NAME` means this file.
static yoke_status write_command(const yoke_exam *exam, const yoke_trial *trial,
                                 yoke_words *words) {
  static const char *const precisions[] = {NULL, "mixed", "double"};
  yoke_arena *arena = &exam->driver->arena;
  const yoke_arguments *given = &exam->driver->arguments;
  const char *output = yoke_exam_file(exam, trial->name, ".h5");
  char *file = yoke_arena_print(arena, "%s", exam->library->path);
  words->items = yoke_arena_allocate(arena, OWN_WORDS + 2 * given->typed.count, sizeof(char *));
  if (!output || !file || !words->items) return YOKE_FAILED;

  push(words, given->typed.items[0], "run");
  push(words, NULL, exam->input);
  push(words, "-o", output);
  push(words, "--device", trial->device);
  push(words, "--gpus", trial->device == given->device ? given->gpus : NULL);
  push(words, "--precision", precisions[given->precision]);
  push(words, NULL, given->reproducible ? "--reproducible" : NULL);
  push(words, trial->option, trial->value);
  push(words, "--plugin-path", dirname(file));
  for (int i = 0; i < given->plugin_path.count; i++)
    push(words, "--plugin-path", given->plugin_path.items[i]);
  for (int i = 0; i < given->assignments.count; i++)
    push(words, "--set", given->assignments.items[i]);
  for (int i = 0; i < given->foreign.count; i++) push(words, NULL, given->foreign.items[i]);
  return YOKE_OK;
}

static _Noreturn void become_run(const yoke_exam *exam, const yoke_trial *trial, yoke_words words,
                                 int log) {
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  for (const char *const *pair = trial->environment; pair && *pair; pair += 2)
    setenv(pair[0], pair[1], 1);
  if (!trial->is_new_program) _exit(yoke_driver_main(words, exam->audit));
  execv("/proc/self/exe", (char *const *)words.items);
  perror("cannot start yoke");
  _exit(YOKE_FAILED);
}

static yoke_status report_end(const yoke_exam *exam, int end, int log) {
  char text[LOG_END_BYTES + 1] = "";
  const off_t size = lseek(log, 0, SEEK_END);
  const off_t start = size > LOG_END_BYTES ? size - LOG_END_BYTES : 0;
  ssize_t length = pread(log, text, LOG_END_BYTES, start);
  while (length > 0 && text[length - 1] == '\n') text[--length] = '\0';
  if (WIFSIGNALED(end))
    return yoke_fail(exam->error, YOKE_FAILED, "the job crashed (%s)\n%s", strsignal(WTERMSIG(end)),
                     text);
  return yoke_fail(exam->error, WEXITSTATUS(end) == YOKE_BAD_INPUT ? YOKE_BAD_INPUT : YOKE_FAILED,
                   "the job ended with status %d\n%s", WEXITSTATUS(end), text);
}

// Leaves the child to be waited for.
static bool ends_within(pid_t child, double seconds) {
  const struct timespec tick = {.tv_nsec = 20000000};
  for (const double end = yoke_clock_seconds() + seconds; yoke_clock_seconds() < end;) {
    siginfo_t ended = {0};
    if (waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT) || ended.si_pid) return true;
    nanosleep(&tick, NULL);
  }
  return false;
}

static yoke_status run_logged(const yoke_exam *exam, const yoke_trial *trial, yoke_words words,
                              int log) {
  fflush(stdout);
  const pid_t child = fork();
  if (child == 0) become_run(exam, trial, words, log);
  const bool is_late = child > 0 && trial->patience > 0 && !ends_within(child, trial->patience);
  if (is_late) kill(child, SIGKILL);
  int end = 0;
  if (child < 0 || waitpid(child, &end, 0) < 0)
    return yoke_fail(exam->error, YOKE_FAILED, "cannot run the job: %s", strerror(errno));
  if (is_late) return YOKE_STOPPED;
  if (WIFEXITED(end) && WEXITSTATUS(end) == (int)trial->expected) return YOKE_OK;
  return report_end(exam, end, log);
}

yoke_status yoke_exam_run(const yoke_exam *exam, const yoke_trial *trial) {
  yoke_words words = {0};
  YOKE_TRY(write_command(exam, trial, &words));
  const char *path = yoke_exam_file(exam, trial->name, ".log");
  if (!path) return YOKE_FAILED;
  const int log = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (log < 0)
    return yoke_fail(exam->error, YOKE_FAILED, "cannot write %s: %s", path, strerror(errno));
  *exam->audit = (yoke_audit){.digest = exam->library->digest};
  const yoke_status status = run_logged(exam, trial, words, log);
  close(log);
  return status;
}
