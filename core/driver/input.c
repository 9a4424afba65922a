#include "driver/input.h"

#include "job/document.h"

#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

static yoke_status refuse(yoke_arena *arena, const char *path, const char *cause) {
  return yoke_fail(arena->error, YOKE_BAD_INPUT, "cannot read %s: %s", path, cause);
}

yoke_status yoke_input_read(yoke_input *input, yoke_arena *arena, const char *path) {
  struct stat facts;
  if (stat(path, &facts) != 0) return refuse(arena, path, strerror(errno));
  // What we took from a pipe would be lost to the plugin.
  if (!S_ISREG(facts.st_mode)) return refuse(arena, path, "it is not a regular file");

  const size_t wanted =
      facts.st_size > YOKE_DOCUMENT_BYTES ? YOKE_DOCUMENT_BYTES + 1 : facts.st_size;
  input->text = yoke_arena_allocate(arena, wanted + 1, 1);
  if (!input->text) return YOKE_FAILED;
  FILE *file = fopen(path, "rb");
  if (!file) return refuse(arena, path, strerror(errno));
  input->size = fread(input->text, 1, wanted, file);
  const yoke_status status = ferror(file) ? refuse(arena, path, strerror(errno)) : YOKE_OK;
  fclose(file);
  return status;
}

yoke_status yoke_input_share(yoke_input *input, yoke_arena *arena, yoke_comm *comm,
                             const char *path) {
  const bool reads = yoke_comm_rank(comm) == 0;
  YOKE_TRY(yoke_comm_agree(comm, reads ? yoke_input_read(input, arena, path) : YOKE_OK));
  YOKE_TRY(yoke_comm_broadcast(comm, 0, &input->size, sizeof input->size));
  if (!reads) input->text = yoke_arena_allocate(arena, input->size + 1, 1);
  YOKE_TRY(yoke_comm_agree(comm, input->text ? YOKE_OK : YOKE_FAILED));
  return yoke_comm_broadcast(comm, 0, input->text, input->size);
}

bool yoke_input_is_whole_text(const yoke_input *input) {
  return input->size <= YOKE_DOCUMENT_BYTES && strlen(input->text) == input->size;
}

bool yoke_is_job_file(const char *path) {
  const char *extension = strrchr(path, '.');
  return extension && (strcasecmp(extension, ".yaml") == 0 || strcasecmp(extension, ".yml") == 0);
}
