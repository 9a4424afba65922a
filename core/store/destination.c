#include "store/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static yoke_status refuse(yoke_error *error, const char *path) {
  return yoke_fail(error, YOKE_BAD_INPUT, "cannot create %s: %s; choose another file with -o", path,
                   strerror(errno));
}

// HDF5 locks the files that it writes.
static bool is_being_written(const char *path) {
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool locked = flock(descriptor, LOCK_SH | LOCK_NB) && errno == EWOULDBLOCK;
  close(descriptor);
  return locked;
}

static yoke_status check_folder(yoke_error *error, const char *path) {
  const char *slash = strrchr(path, '/');
  char folder[PATH_MAX];
  snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
  return access(folder, W_OK) ? refuse(error, path) : YOKE_OK;
}

yoke_status yoke_destination_check(yoke_error *error, const yoke_destination *destination) {
  const char *path = destination->output;
  if (!path) return check_folder(error, "the output file");
  struct stat output, input;
  if (stat(path, &output)) return errno == ENOENT ? check_folder(error, path) : refuse(error, path);
  const char *problem = NULL;
  if (!S_ISREG(output.st_mode))
    problem = "is not a regular file; choose another name with -o";
  else if (!stat(destination->input, &input) && input.st_dev == output.st_dev &&
           input.st_ino == output.st_ino)
    problem = "is the input; choose another name with -o";
  else if (!destination->force)
    problem = "exists; add --force to replace it, or choose another name";
  else if (is_being_written(path))
    problem = "is being written by another program; wait for it, or choose another name";
  if (problem) return yoke_fail(error, YOKE_BAD_INPUT, "%s %s", path, problem);
  return check_folder(error, path);
}

static int create_exclusively(const char *path) {
  return open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

// LAMMPS scripts carry their kind in front: in.melt has the stem "melt", as melt.in has.
static int take_free_name(const char *input, char path[PATH_MAX]) {
  const char *slash = strrchr(input, '/'), *stem = slash ? slash + 1 : input;
  const bool prefixed = !strncmp(stem, "in.", 3) && stem[3];
  if (prefixed) stem += 3;
  const char *dot = prefixed ? NULL : strrchr(stem, '.');
  const int length = dot && dot > stem ? (int)(dot - stem) : (int)strlen(stem);
  snprintf(path, PATH_MAX, "%.*s.h5", length, stem);
  for (int number = 1;; number++) {
    const int descriptor = create_exclusively(path);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
    snprintf(path, PATH_MAX, "%.*s.%d.h5", length, stem, number);
  }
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
    if (destination->force && !displace(output)) return refuse(error, output->path);
    *descriptor = create_exclusively(output->path);
  } else {
    *descriptor = take_free_name(destination->input, output->path);
  }
  if (*descriptor >= 0) return YOKE_OK;
  const yoke_status status = refuse(error, output->path);
  if (output->displaced[0]) rename(output->displaced, output->path);
  return status;
}

void yoke_output_confirm(yoke_output *output) {
  if (output->displaced[0]) unlink(output->displaced);
  output->displaced[0] = 0;
}

void yoke_output_withdraw(yoke_output *output) {
  unlink(output->path);
  if (output->displaced[0]) rename(output->displaced, output->path);
}
