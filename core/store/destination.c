#include "store/destination.h"

#include "store/assemble.h"
#include "store/peek.h"
#include "store/segments.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static yoke_status refuse(yoke_error *error, const char *path) {
  return yoke_fail(error, YOKE_BAD_INPUT, "cannot create %s: %s; choose another file with -o", path,
                   strerror(errno));
}

static bool is_locked(const char *path) {
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool locked = flock(descriptor, LOCK_SH | LOCK_NB) && errno == EWOULDBLOCK;
  close(descriptor);
  return locked;
}

// HDF5 locks the files that it writes, and a run the folder of its segments.
static bool is_being_written(const char *path) {
  return is_locked(path) || is_locked(yoke_segments_folder(path).text);
}

static bool is_same_file(const char *a, const char *b) {
  struct stat first, second;
  return !stat(a, &first) && !stat(b, &second) && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

static bool has_segments(const char *path) {
  return access(yoke_segments_folder(path).text, F_OK) == 0;
}

yoke_output_state yoke_output_examine(const char *path) {
  yoke_archive file = {0};
  yoke_archive_open(&file, path, YOKE_ARCHIVE_READ);
  const bool is_view = H5Aexists(file.file, YOKE_VIEW_ATTRIBUTE) > 0;
  char status[16] = "";
  yoke_peek(H5Dopen2(file.file, "/run/status", H5P_DEFAULT), NULL, status, sizeof status);
  yoke_archive_close(&file);
  if (is_view) return YOKE_OUTPUT_VIEW;
  return strcmp(status, "complete") ? YOKE_OUTPUT_OTHER : YOKE_OUTPUT_COMPLETE;
}

static yoke_status check_folder(yoke_error *error, const char *path) {
  const char *slash = strrchr(path, '/');
  char folder[PATH_MAX];
  snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
  return access(folder, W_OK) ? refuse(error, path) : YOKE_OK;
}

// The view is written anew, so it may be missing; but no other file is replaced.
static const char *objection_to_continuing(const char *path, bool exists) {
  const yoke_output_state state = exists ? yoke_output_examine(path) : YOKE_OUTPUT_VIEW;
  if (state == YOKE_OUTPUT_COMPLETE) return "is complete, and cannot be continued";
  if (state != YOKE_OUTPUT_VIEW)
    return "is not the output that the checkpoint belongs to; move it away";
  if (!has_segments(path))
    return "cannot be continued without the folder of its name and the ending .segments";
  return NULL;
}

static const char *objection(const yoke_destination *destination, const struct stat *output) {
  const char *path = destination->output;
  const bool continues = destination->seal.segments > 0;
  if (output && !S_ISREG(output->st_mode))
    return "is not a regular file; choose another name with -o";
  if (is_same_file(path, destination->input)) return "is the input; choose another name with -o";
  if (!continues && !destination->force && output)
    return "exists; add --force to replace it, or choose another name";
  if (!continues && !destination->force && has_segments(path))
    return "has segments of an unfinished run; add --force to replace them, or choose another name";
  if (is_being_written(path))
    return "is being written by another program; wait for it, or choose another name";
  return continues ? objection_to_continuing(path, output) : NULL;
}

static yoke_path with_ending(const char *name, const char *ending) {
  yoke_path path;
  snprintf(path.text, sizeof path.text, "%s%s", name, ending);
  return path;
}

// LAMMPS scripts carry their kind in front: in.melt has the stem "melt", as melt.in has.
static void name_after(const char *input, int number, char path[PATH_MAX]) {
  const char *slash = strrchr(input, '/'), *stem = slash ? slash + 1 : input;
  const bool prefixed = !strncmp(stem, "in.", 3) && stem[3];
  if (prefixed) stem += 3;
  const char *dot = prefixed ? NULL : strrchr(stem, '.');
  const int length = dot && dot > stem ? (int)(dot - stem) : (int)strlen(stem);
  if (number)
    snprintf(path, PATH_MAX, "%.*s.%d.h5", length, stem, number);
  else
    snprintf(path, PATH_MAX, "%.*s.h5", length, stem);
}

// A new run would take another name for its output, but write over the stopped one's other files.
static yoke_status spare_stopped_runs(yoke_error *error, const char *input) {
  char path[PATH_MAX];
  for (int number = 0;; number++) {
    name_after(input, number, path);
    const bool has_checkpoint = access(with_ending(path, YOKE_CHECKPOINT_ENDING).text, F_OK) == 0;
    if (has_checkpoint && has_segments(path) && !is_being_written(path))
      return yoke_fail(error, YOKE_BAD_INPUT,
                       "%s is unfinished; continue it with --restart %s, or add --force to start "
                       "another run",
                       path, path);
    if (access(path, F_OK) != 0) return YOKE_OK;
  }
}

yoke_status yoke_destination_check(yoke_error *error, const yoke_destination *destination) {
  const char *path = destination->output;
  if (!path && !destination->force) YOKE_TRY(spare_stopped_runs(error, destination->input));
  if (!path) return check_folder(error, "the output file");
  struct stat output;
  const bool exists = stat(path, &output) == 0;
  if (!exists && errno != ENOENT) return refuse(error, path);
  const char *problem = objection(destination, exists ? &output : NULL);
  if (problem) return yoke_fail(error, YOKE_BAD_INPUT, "%s %s", path, problem);
  return check_folder(error, path);
}

static int create_exclusively(const char *path) {
  return open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

void yoke_destination_foresee(const yoke_destination *destination, char path[PATH_MAX]) {
  if (destination->output) {
    snprintf(path, PATH_MAX, "%s", destination->output);
    return;
  }
  struct stat taken;
  int number = 0;
  do name_after(destination->input, number++, path);
  while (lstat(path, &taken) == 0 || has_segments(path));
}

// Another run may take a free name first.
static int take_free_name(const yoke_destination *destination, char path[PATH_MAX]) {
  for (;;) {
    yoke_destination_foresee(destination, path);
    const int descriptor = create_exclusively(path);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
  }
}

// Also for files that do not exist yet.
static bool is_same_place(yoke_path a, yoke_path b) {
  return is_same_file(a.text, b.text) || (!strcmp(basename(a.text), basename(b.text)) &&
                                          is_same_file(dirname(a.text), dirname(b.text)));
}

bool yoke_store_reserves(const yoke_stage *stage, const char *path) {
  const char *output = stage->session->output;
  if (!*output) return false;
  const yoke_path file = with_ending(path, ""), segments = yoke_segments_folder(output);
  yoke_path copy = file;
  return is_same_place(file, with_ending(output, "")) ||
         is_same_place(file, with_ending(output, YOKE_CHECKPOINT_ENDING)) ||
         is_same_place(file, segments) ||
         is_same_place(with_ending(dirname(copy.text), ""), segments);
}

static bool displace(yoke_output *output) {
  snprintf(output->displaced, PATH_MAX, "%s.replaced-%ld", output->path, (long)getpid());
  if (rename(output->path, output->displaced) == 0) return true;
  output->displaced[0] = 0;
  return errno == ENOENT;
}

yoke_status yoke_output_take(yoke_error *error, const yoke_destination *destination,
                             yoke_output *output, int *descriptor) {
  YOKE_TRY(yoke_destination_check(error, destination));
  if (destination->output) {
    snprintf(output->path, PATH_MAX, "%s", destination->output);
    output->replaces = destination->force;
    if (destination->force && !displace(output)) return refuse(error, output->path);
    *descriptor = create_exclusively(output->path);
  } else {
    *descriptor = take_free_name(destination, output->path);
  }
  if (*descriptor >= 0) return YOKE_OK;
  const yoke_status status = refuse(error, output->path);
  if (output->displaced[0]) rename(output->displaced, output->path);
  return status;
}

void yoke_output_confirm(yoke_output *output) {
  if (output->displaced[0]) unlink(output->displaced);
  if (output->replaces) yoke_segments_remove(output->path, 0);
  output->replaces = false;
  output->displaced[0] = 0;
}

void yoke_output_withdraw(yoke_output *output) {
  unlink(output->path);
  if (output->displaced[0]) rename(output->displaced, output->path);
}
