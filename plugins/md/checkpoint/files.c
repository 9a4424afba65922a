#include "checkpoint/files.h"

#include "checkpoint/members.h"
#include "script/list.h"
#include "script/state.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

// In place of a length: a pipe or a device.
enum { NO_LENGTH = -1 };
// The digest leaves out a file's start, where DCD counts its frames.
enum { DIGESTED_BYTES = 4096, MUTABLE_BYTES = 32 };

static const md_member END[] = {
    MD_MEMBER(md_file_end, length), MD_MEMBER(md_file_end, digest), {0}};

static bool writes_files(const md_simulation *simulation) {
  return yoke_comm_rank(simulation->comm) == 0;
}

static yoke_status fail_to_write(const md_simulation *simulation, const char *path) {
  return yoke_stage_fail(simulation->stage, YOKE_FAILED, "cannot write %s: %s", path,
                         strerror(errno));
}

// A missing file counts as empty. /dev/stdout may lead to a file, but that is not the script's.
static int64_t length_of(const char *path) {
  struct stat facts;
  if (stat(path, &facts) != 0) return 0;
  const bool is_standard = !strncmp(path, "/dev/std", 8) || !strncmp(path, "/dev/fd/", 8);
  return S_ISREG(facts.st_mode) && !is_standard ? facts.st_size : NO_LENGTH;
}

static uint32_t digest_before(const char *path, int64_t end) {
  if (end <= MUTABLE_BYTES) return 0;
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return 0;
  Bytef bytes[DIGESTED_BYTES];
  const int64_t first = end - DIGESTED_BYTES > MUTABLE_BYTES ? end - DIGESTED_BYTES : MUTABLE_BYTES;
  const ssize_t count = pread(descriptor, bytes, end - first, first);
  close(descriptor);
  return count > 0 ? (uint32_t)crc32_z(0, bytes, count) : 0;
}

static yoke_status secure(const md_simulation *simulation, const char *path, md_file_end *end) {
  end->length = length_of(path);
  end->digest = digest_before(path, end->length);
  if (end->length <= 0) return YOKE_OK;
  const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
  const bool synced = descriptor >= 0 && fsync(descriptor) == 0;
  const yoke_status status = synced ? YOKE_OK : fail_to_write(simulation, path);
  if (descriptor >= 0) close(descriptor);
  return status;
}

static yoke_status cut_back(const md_simulation *simulation, const char *path, md_file_end end) {
  const int64_t now = length_of(path);
  if (end.length == NO_LENGTH || now == NO_LENGTH) return YOKE_OK;
  if (now < end.length)
    yoke_stage_say(simulation->stage,
                   "WARNING: %s had %" PRId64 " bytes at the checkpoint and has %" PRId64
                   "; it goes on from there",
                   path, end.length, now);
  else if (digest_before(path, end.length) != end.digest)
    yoke_stage_say(simulation->stage,
                   "WARNING: %s has been rewritten since the checkpoint, perhaps by another job; "
                   "it is not cut back, and goes on from its end",
                   path);
  else if (now > end.length && truncate(path, end.length) != 0)
    return fail_to_write(simulation, path);
  return YOKE_OK;
}

yoke_status md_keep_file(md_simulation *simulation, yoke_checkpoint *checkpoint, const char *name,
                         const char *path) {
  const bool restores = yoke_checkpoint_restores(checkpoint), acts = writes_files(simulation);
  md_file_end end = {0};
  YOKE_TRY(yoke_comm_agree(simulation->comm,
                           acts && !restores ? secure(simulation, path, &end) : YOKE_OK));
  YOKE_TRY(md_keep_struct(simulation->stage, checkpoint, name, END, &end));
  return yoke_comm_agree(simulation->comm,
                         acts && restores ? cut_back(simulation, path, end) : YOKE_OK);
}

typedef enum stream_mode { CLOSED, APPENDS, SEEKS } stream_mode;

static stream_mode mode_of(FILE *stream) {
  if (!stream) return CLOSED;
  return fcntl(fileno(stream), F_GETFL) & O_APPEND ? APPENDS : SEEKS;
}

static yoke_status reopen(const md_simulation *simulation, const char *path, stream_mode mode,
                          FILE **stream) {
  const int64_t length = length_of(path);
  const char *letters = mode == APPENDS || length == NO_LENGTH ? "ae" : length ? "r+e" : "we";
  *stream = *stream ? freopen(path, letters, *stream) : fopen(path, letters);
  const bool is_ready = *stream && (length <= 0 || fseek(*stream, 0, SEEK_END) == 0);
  return is_ready ? YOKE_OK : fail_to_write(simulation, path);
}

yoke_status md_keep_stream(md_simulation *simulation, yoke_checkpoint *checkpoint, const char *name,
                           const char *path, FILE **stream) {
  const bool restores = yoke_checkpoint_restores(checkpoint);
  const bool failed = !restores && *stream && (fflush(*stream) != 0 || ferror(*stream));
  YOKE_TRY(yoke_comm_agree(simulation->comm, failed ? fail_to_write(simulation, path) : YOKE_OK));
  int32_t mode = mode_of(*stream);
  yoke_checkpoint *group = NULL;
  YOKE_TRY(yoke_comm_broadcast(simulation->comm, 0, &mode, sizeof mode));
  YOKE_TRY(yoke_checkpoint_group(checkpoint, name, &group));
  YOKE_TRY(yoke_checkpoint_values(group, "mode", YOKE_INT32, &mode, 1));
  if (mode == CLOSED) return YOKE_OK;
  YOKE_TRY(md_keep_file(simulation, group, "end", path));
  const bool opens = restores && writes_files(simulation);
  return yoke_comm_agree(simulation->comm,
                         opens ? reopen(simulation, path, mode, stream) : YOKE_OK);
}

yoke_status md_appended_files_note(md_simulation *simulation, const char *path) {
  md_appended_files *files = &simulation->script->job->appended;
  if (md_index_find(&files->index, path) >= 0) return YOKE_OK;
  struct md_appended_file *grown =
      md_list_grow(simulation->stage, files->items, files->count, sizeof *grown);
  if (!grown) return YOKE_FAILED;
  files->items = grown;
  grown[files->count] = (struct md_appended_file){.path = md_text_copy(simulation->stage, path)};
  if (!grown[files->count].path) return YOKE_FAILED;
  return md_index_put(&files->index, simulation->stage, path, files->count++);
}

yoke_status md_appended_files_keep(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  static const md_member MEMBERS[] = {MD_TEXT_MEMBER(struct md_appended_file, path),
                                      MD_INNER_MEMBER(struct md_appended_file, end, END),
                                      {0}};
  md_appended_files *files = &simulation->script->job->appended;
  const bool restores = yoke_checkpoint_restores(checkpoint), acts = writes_files(simulation);
  yoke_status status = YOKE_OK;
  if (restores) md_appended_files_free(files);
  for (int k = 0; acts && k < files->count && status == YOKE_OK; k++)
    status = secure(simulation, files->items[k].path, &files->items[k].end);
  YOKE_TRY(yoke_comm_agree(simulation->comm, status));
  YOKE_TRY(md_keep_list(simulation->stage, checkpoint, "appended files", MEMBERS,
                        (void *)&files->items, sizeof *files->items, &files->count));
  for (int k = 0; restores && k < files->count; k++)
    YOKE_TRY(md_index_put(&files->index, simulation->stage, files->items[k].path, k));
  for (int k = 0; acts && restores && k < files->count && status == YOKE_OK; k++)
    status = cut_back(simulation, files->items[k].path, files->items[k].end);
  return yoke_comm_agree(simulation->comm, status);
}

void md_appended_files_free(md_appended_files *files) {
  for (int k = 0; k < files->count; k++) free(files->items[k].path);
  free(files->items);
  md_index_free(&files->index);
  *files = (md_appended_files){0};
}
