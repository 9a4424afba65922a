#include "output/text_file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <zlib.h>

struct md_text_file {
  yoke_stage *stage;
  yoke_comm *comm;
  char path[PATH_MAX];
  gzFile stream; // on the first rank; it writes plain files too
  char *pending;
  size_t length, capacity;
  bool out_of_memory;
};

static yoke_status fail_to_write(const md_text_file *file) {
  return yoke_stage_fail(file->stage, YOKE_FAILED, "cannot write %s: %s", file->path,
                         strerror(errno));
}

static yoke_status open_stream(md_text_file *file, const char *path, bool append) {
  const char *suffix = strrchr(path, '.');
  const bool compressed = suffix && !strcmp(suffix, ".gz");
  const char mode[] = {append ? 'a' : 'w', 'e', compressed ? '6' : 'T', 0};
  file->stream = gzopen(path, mode);
  if (file->stream) return YOKE_OK;
  return yoke_stage_fail(file->stage, YOKE_BAD_INPUT, "cannot write %s: %s", path, strerror(errno));
}

yoke_status md_text_file_open(yoke_stage *stage, const char *path, bool append,
                              md_text_file **file) {
  yoke_comm *comm = yoke_stage_comm(stage);
  md_text_file *made = yoke_stage_allocate(stage, 1, sizeof *made);
  yoke_status status = made ? YOKE_OK : YOKE_FAILED;
  if (made) {
    *made = (md_text_file){.stage = stage, .comm = comm};
    snprintf(made->path, sizeof made->path, "%s", path);
    if (yoke_comm_rank(comm) == 0) status = open_stream(made, path, append);
  }
  status = yoke_comm_agree(comm, status);
  if (status != YOKE_OK) md_text_file_abandon(made);
  *file = status == YOKE_OK ? made : NULL;
  return status;
}

static bool make_room(md_text_file *file, size_t bytes) {
  if (file->length + bytes < file->capacity) return true;
  const size_t capacity = file->capacity + file->capacity / 2 + bytes + 4096;
  char *larger = file->out_of_memory ? NULL : realloc(file->pending, capacity);
  file->out_of_memory = !larger;
  if (!larger) return false;
  file->pending = larger;
  file->capacity = capacity;
  return true;
}

void md_text_file_put(md_text_file *file, const char *text, size_t bytes) {
  if (!make_room(file, bytes)) return;
  memcpy(file->pending + file->length, text, bytes);
  file->length += bytes;
}

static void vprint(md_text_file *file, const char *format, va_list values) {
  for (size_t needed = 0; make_room(file, needed);) {
    va_list copy;
    va_copy(copy, values);
    const size_t room = file->capacity - file->length;
    needed = (size_t)vsnprintf(file->pending + file->length, room, format, copy);
    va_end(copy);
    if (needed >= room) continue;
    file->length += needed;
    return;
  }
}

void md_text_file_print(md_text_file *file, const char *format, ...) {
  va_list values;
  va_start(values, format);
  vprint(file, format, values);
  va_end(values);
}

void md_text_file_print_once(md_text_file *file, const char *format, ...) {
  va_list values;
  va_start(values, format);
  if (file->stream) vprint(file, format, values);
  va_end(values);
}

static yoke_status write_bytes(void *context, const void *bytes, int64_t count) {
  const md_text_file *file = context;
  const size_t written = gzfwrite(bytes, 1, (size_t)count, file->stream);
  return written == (size_t)count ? YOKE_OK : fail_to_write(file);
}

yoke_status md_text_file_send(md_text_file *file) {
  yoke_status status = YOKE_OK;
  if (file->out_of_memory)
    status = yoke_stage_fail(file->stage, YOKE_FAILED, "out of host memory for the text of %s",
                             file->path);
  YOKE_TRY(yoke_comm_agree(file->comm, status));
  const int64_t length = (int64_t)file->length;
  file->length = 0;
  return yoke_comm_funnel(file->comm, 1, file->pending, length, write_bytes, file);
}

static yoke_status flush(md_text_file *file, int how) {
  const bool failed = file->stream && gzflush(file->stream, how) != Z_OK;
  return yoke_comm_agree(file->comm, failed ? fail_to_write(file) : YOKE_OK);
}

yoke_status md_text_file_flush(md_text_file *file) { return flush(file, Z_SYNC_FLUSH); }

yoke_status md_text_file_seal(md_text_file *file) { return flush(file, Z_FINISH); }

yoke_status md_text_file_close(md_text_file *file) {
  yoke_status status = md_text_file_send(file);
  if (status == YOKE_OK) {
    const bool failed = file->stream && gzclose(file->stream) != Z_OK;
    file->stream = NULL;
    status = yoke_comm_agree(file->comm, failed ? fail_to_write(file) : YOKE_OK);
  }
  md_text_file_abandon(file);
  return status;
}

void md_text_file_abandon(md_text_file *file) {
  if (!file) return;
  if (file->stream) gzclose(file->stream);
  free(file->pending);
  free(file);
}
