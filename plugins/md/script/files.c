// The script's working directory, and the files that a rehearsal knows are still to come.
#include "script/list.h"
#include "script/state.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

// One spelling for a path whose folders need not exist: absolute, and without "." or "..".
static void normalise(const char *path, char plain[2 * PATH_MAX]) {
  size_t length = *path != '/' && getcwd(plain, PATH_MAX) && plain[1] ? strlen(plain) : 0;
  while (*(path += strspn(path, "/"))) {
    const size_t part = strcspn(path, "/");
    if (part == 2 && !strncmp(path, "..", 2)) {
      while (length > 0 && plain[--length] != '/') continue;
    } else if (part != 1 || *path != '.') {
      plain[length++] = '/';
      memcpy(plain + length, path, part);
      length += part;
    }
    path += part;
  }
  plain[length] = '\0';
}

yoke_status md_script_path(const md_simulation *simulation, const md_words *words, const char *name,
                           char path[PATH_MAX]) {
  const char *directory = simulation->script->directory;
  if (!*name) return md_refuse(words, "the file name is empty");
  const bool as_given = *name == '/' || !strcmp(directory, ".");
  const int length = as_given ? snprintf(path, PATH_MAX, "%s", name)
                              : snprintf(path, PATH_MAX, "%s/%s", directory, name);
  if (length >= PATH_MAX)
    return md_refuse(words, "the path of '%.60s' is longer than %d bytes", name, PATH_MAX - 1);
  // A rehearsal makes no folders, so the system cannot follow ".." back out of one.
  if (simulation->rehearsal && strstr(path, "/..") && access(path, F_OK) != 0) {
    char plain[2 * PATH_MAX];
    normalise(path, plain);
    snprintf(path, PATH_MAX, "%s", plain);
  }
  return YOKE_OK;
}

// A * in either stands for a step.
static bool fulfils(const char *promised, const char *wanted) {
  const size_t length = strlen(wanted);
  if (!strncmp(promised, wanted, length) && strchr("/", promised[length])) return true;
  return (strchr(wanted, '*') && !fnmatch(wanted, promised, FNM_PATHNAME)) ||
         (strchr(promised, '*') && !fnmatch(promised, wanted, FNM_PATHNAME));
}

// The latest to make `path`, or something inside it; or NULL.
static const struct md_promise *find_promise(const md_job *job, const char *path) {
  char plain[2 * PATH_MAX];
  normalise(path, plain);
  for (const md_promises *stage = &job->promises; stage; stage = stage->earlier)
    for (int k = stage->count - 1; k >= 0; k--)
      if (fulfils(stage->items[k].path, plain)) return &stage->items[k];
  return NULL;
}

static bool is_promised(const md_job *job, const char *path) { return find_promise(job, path); }

static yoke_status promise(md_simulation *simulation, const char *path) {
  if (!simulation->rehearsal) return YOKE_OK;
  md_promises *promises = &simulation->script->job->promises;
  struct md_promise *grown =
      md_list_grow(simulation->stage, promises->items, promises->count, sizeof *grown);
  if (!grown) return YOKE_FAILED;
  promises->items = grown;
  char plain[2 * PATH_MAX];
  normalise(path, plain);
  grown[promises->count] = (struct md_promise){md_text_copy(simulation->stage, plain), NULL};
  return grown[promises->count++].path ? YOKE_OK : YOKE_FAILED;
}

void md_promises_free(md_promises *promises) {
  for (int k = 0; k < promises->count; k++) {
    free(promises->items[k].path);
    free(promises->items[k].contents);
  }
  free(promises->items);
  *promises = (md_promises){.earlier = promises->earlier};
}

void md_rehearsal_foresee(md_simulation *simulation, void *contents) {
  const md_promises *promises = &simulation->script->job->promises;
  promises->items[promises->count - 1].contents = contents;
}

const void *md_rehearsal_foreseen(const md_simulation *simulation, const char *path) {
  const struct md_promise *latest = find_promise(simulation->script->job, path);
  return latest ? latest->contents : NULL;
}

// Whether an earlier stage may make a missing file without having promised it.
static bool may_appear(const md_simulation *simulation, const char *path) {
  const md_promises *stage = simulation->script->job->promises.earlier;
  while (stage && !stage->incomplete) stage = stage->earlier;
  if (!stage) return false;
  bool missing = access(path, F_OK) != 0;
  return yoke_comm_broadcast(simulation->comm, 0, &missing, sizeof missing) == YOKE_OK && missing;
}

bool md_rehearsal_awaits(md_simulation *simulation, const char *path) {
  const bool awaited = simulation->rehearsal &&
                       (is_promised(simulation->script->job, path) || may_appear(simulation, path));
  simulation->script->used_stand_in |= awaited;
  return awaited;
}

static bool is_folder(const char *path) {
  struct stat facts;
  return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static bool is_same_file(const char *a, const char *b) {
  struct stat first, second;
  return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

// The errno that writing `path` is bound to meet, or 0.
static int foresee_failure(const md_job *job, const char *path) {
  if (is_folder(path)) return EISDIR;
  if (access(path, W_OK) == 0) return 0;
  if (errno != ENOENT) return errno;
  char copy[PATH_MAX];
  snprintf(copy, sizeof copy, "%s", path);
  const char *folder = dirname(copy);
  if (access(folder, W_OK) == 0) return 0;
  const int reason = errno;
  // A * stands for steps that are still to come.
  return reason == ENOENT && (strchr(folder, '*') || is_promised(job, folder)) ? 0 : reason;
}

static yoke_status check_destination(const md_simulation *simulation, const md_words *words,
                                     const char *path) {
  const md_job *job = simulation->script->job;
  if (is_same_file(path, job->source.path))
    return md_refuse(words, "%s is the script itself; write to another file", path);
  if (yoke_store_reserves(simulation->stage, path))
    return md_refuse(
        words,
        "%s belongs to the run's own output; write to another file, or name the output with -o",
        path);
  const int reason = foresee_failure(job, path);
  return reason ? md_refuse(words, "cannot write %s: %s", path, strerror(reason)) : YOKE_OK;
}

yoke_status md_script_check_output(const md_simulation *simulation, const md_words *words,
                                   const char *path) {
  const bool writes = yoke_comm_rank(simulation->comm) == 0;
  return yoke_comm_agree(simulation->comm,
                         writes ? check_destination(simulation, words, path) : YOKE_OK);
}

yoke_status md_script_output_path(md_simulation *simulation, const md_words *words,
                                  const char *name, char path[PATH_MAX]) {
  YOKE_TRY(md_script_path(simulation, words, name, path));
  YOKE_TRY(md_script_check_output(simulation, words, path));
  return promise(simulation, path);
}

yoke_status md_script_numbered_path(md_simulation *simulation, const md_words *words,
                                    const char *name, char path[PATH_MAX]) {
  const char *star = strchr(name, '*');
  if (!star) return md_script_output_path(simulation, words, name, path);
  char numbered[PATH_MAX + 1];
  snprintf(numbered, sizeof numbered, "%.*s%" PRId64 "%s", (int)(star - name), name,
           simulation->model.step, star + 1);
  return md_script_output_path(simulation, words, numbered, path);
}

// With its parents, as LAMMPS does.
static yoke_status make_folder(const md_words *words, char *path) {
  for (char *end = path + 1;; end++) {
    const char following = *end;
    if (following && following != '/') continue;
    *end = '\0';
    const int reason = mkdir(path, 0777) == 0 ? 0 : errno;
    if (reason && !is_folder(path))
      return md_refuse(words, "cannot make the folder %s: %s", path, strerror(reason));
    *end = following;
    if (!following) return YOKE_OK;
  }
}

static yoke_status make_folders(md_simulation *simulation, md_words *words) {
  const bool acts = !simulation->rehearsal && yoke_comm_rank(simulation->comm) == 0;
  do {
    const char *name = NULL;
    char path[PATH_MAX];
    YOKE_TRY(md_words_text(words, "the folder", &name));
    if (!strcmp(name, "-p")) continue;
    YOKE_TRY(md_script_path(simulation, words, name, path));
    YOKE_TRY(promise(simulation, path));
    YOKE_TRY(yoke_comm_agree(simulation->comm, acts ? make_folder(words, path) : YOKE_OK));
  } while (md_words_left(words));
  return YOKE_OK;
}

static yoke_status change_folder(md_simulation *simulation, md_words *words) {
  const char *name = NULL;
  char path[PATH_MAX];
  YOKE_TRY(md_words_text(words, "the folder", &name));
  YOKE_TRY(md_script_path(simulation, words, name, path));
  const bool found = yoke_comm_rank(simulation->comm) != 0 || is_folder(path) ||
                     (simulation->rehearsal && is_promised(simulation->script->job, path));
  YOKE_TRY(yoke_comm_agree(simulation->comm,
                           found ? YOKE_OK : md_refuse(words, "there is no folder %s", path)));
  memcpy(simulation->script->directory, path, sizeof path);
  return YOKE_OK;
}

static yoke_status shell_command(md_simulation *simulation, md_words *words) {
  if (md_words_accept(words, "mkdir")) return make_folders(simulation, words);
  if (md_words_accept(words, "cd")) return change_folder(simulation, words);
  words->unknown_name = true;
  return md_refuse(words, "only mkdir and cd are supported; run other programs outside the script");
}

const md_command md_file_commands[] = {{"shell", shell_command}, {0}};
