#include "backend/host/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_WORDS = 64, SHELL_WORDS = 4 };
enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127 }; // exit statuses of the shell

// A relative path is resolved, since the compiler runs in another folder.
static const char *find_compiler(char resolved[PATH_MAX]) {
  const char *name = getenv("YOKE_CC");
  if (!name || !*name) return "cc";
  if (name[0] == '/' || !strchr(name, '/') || !getcwd(resolved, PATH_MAX)) return name;
  const size_t length = strlen(resolved);
  snprintf(resolved + length, PATH_MAX - length, "/%s", name);
  return resolved;
}

// Returns an errno value.
static int spawn(const char *const *words, int log, pid_t *child) {
  posix_spawn_file_actions_t actions;
  int failure = posix_spawn_file_actions_init(&actions);
  if (failure) return failure;
  failure = posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
  if (!failure) failure = posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
  if (!failure)
    failure = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (!failure)
    failure = posix_spawn(child, words[0], &actions, NULL, (char *const *)words, environ);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

static yoke_status fail_to_start(yoke_error *error, const char *compiler, int failure) {
  char host[HOST_NAME_MAX + 1] = "";
  gethostname(host, sizeof host);
  return yoke_fail(
      error, YOKE_FAILED,
      "no C compiler on %s: cannot run '%s' (%s). Kernels for the CPU are compiled on "
      "the node that runs them: install gcc there, or set YOKE_CC to a compiler's path",
      host, compiler, strerror(failure));
}

// Through a pipe, since a limit on the size of files would cut a log short. Returns an errno value.
static int run(const char *const *words, yoke_binary *output, int *ending) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC)) return errno;
  pid_t child;
  int failure = spawn(words, ends[1], &child);
  close(ends[1]);
  char *text = NULL, piece[4096];
  FILE *log = open_memstream(&text, &output->size);
  for (ssize_t bytes; log && (bytes = TEMP_FAILURE_RETRY(read(ends[0], piece, sizeof piece))) > 0;)
    fwrite(piece, 1, bytes, log);
  close(ends[0]);
  if (!failure && TEMP_FAILURE_RETRY(waitpid(child, ending, 0)) < 0) failure = errno;
  if (!log || fclose(log)) failure = ENOMEM;
  output->bytes = text;
  return failure;
}

static yoke_status judge(yoke_error *error, const char *compiler, int ending, const char *log) {
  if (WIFSIGNALED(ending))
    return yoke_fail(error, YOKE_FAILED, "the C compiler '%s' was stopped: %s", compiler,
                     strsignal(WTERMSIG(ending)));
  if (WEXITSTATUS(ending) == NOT_FOUND) return fail_to_start(error, compiler, ENOENT);
  if (WEXITSTATUS(ending) == NOT_EXECUTABLE) return fail_to_start(error, compiler, EACCES);
  if (WEXITSTATUS(ending) == 0) return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, "the C compiler '%s' failed with status %d:\n%s", compiler,
                   WEXITSTATUS(ending), log);
}

yoke_status yoke_host_run_compiler(yoke_error *error, const char *folder,
                                   const char *const *const *lists, yoke_binary *output) {
  char resolved[PATH_MAX];
  // posix_spawn cannot change the folder in glibc 2.28, which many clusters have.
  const char *words[MAX_WORDS + 1] = {"/bin/sh", "-c", "cd -- \"$0\" && exec \"$@\"", folder,
                                      find_compiler(resolved)};
  int count = SHELL_WORDS + 1;
  *output = (yoke_binary){0};
  for (; *lists; lists++)
    for (const char *const *word = *lists; *word; word++) {
      if (count == MAX_WORDS) return yoke_fail(error, YOKE_FAILED, "too many compiler options");
      words[count++] = *word;
    }
  int ending = 0;
  const int failure = run(words, output, &ending);
  if (failure)
    return yoke_fail(error, YOKE_FAILED, "cannot run the C compiler: %s", strerror(failure));
  return judge(error, words[SHELL_WORDS], ending, output->bytes);
}
