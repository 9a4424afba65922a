// Reads each file once, however many RUN lines name it and however they spell its path.
#include "readers/search.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const int64_t MAX_FILE_BYTES = INT64_C(1) << 30;

typedef struct musr_file {
  struct musr_file *next;
  musr_location location;
  musr_reader *reader;
  musr_reading reading;
} musr_file;

// Not mapped, because a run that is still being taken may shrink its file under us.
static yoke_status load(yoke_stage *stage, const char *path, uint8_t *bytes, int64_t *size) {
  FILE *stream = fopen(path, "rbe");
  if (stream) *size = (int64_t)fread(bytes, 1, *size, stream);
  const int failure = !stream || ferror(stream) ? errno : 0;
  if (stream) fclose(stream);
  if (!failure) return YOKE_OK;
  return yoke_stage_fail(stage, YOKE_BAD_INPUT, "cannot read %s: %s", path, strerror(failure));
}

static yoke_status read_file(yoke_stage *stage, musr_file *file) {
  const char *path = file->location.path;
  int64_t size = file->location.file.st_size;
  if (size > MAX_FILE_BYTES)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s is larger than the limit of 1 GiB; name a file of histograms", path);
  uint8_t *bytes = yoke_stage_allocate(stage, size, 1);
  if (!bytes) return YOKE_FAILED;
  yoke_status status = load(stage, path, bytes, &size);
  if (status == YOKE_OK)
    status = musr_read(&file->reading, stage, file->reader, path,
                       (musr_cursor){.bytes = bytes, .size = size});
  free(bytes);
  return status;
}

static void destroy(musr_file *file) {
  musr_reading_free(&file->reading);
  free(file);
}

static const musr_file *recall(const musr_files *files, const struct stat *wanted,
                               musr_reader *reader) {
  const musr_file *file = files->first;
  while (file && (file->location.file.st_dev != wanted->st_dev ||
                  file->location.file.st_ino != wanted->st_ino || file->reader != reader))
    file = file->next;
  return file;
}

yoke_status musr_files_read(yoke_stage *stage, musr_files *files, const musr_source *source,
                            const musr_data **data) {
  const musr_format *format;
  musr_location location;
  YOKE_TRY(musr_format_find(stage, source, &format));
  YOKE_TRY(musr_search(stage, source, format, &location));
  const musr_file *known = recall(files, &location.file, format->read);
  if (known) {
    *data = &known->reading.data;
    return YOKE_OK;
  }
  musr_file *file = yoke_stage_allocate(stage, 1, sizeof *file);
  if (!file) return YOKE_FAILED;
  *file = (musr_file){.next = files->first, .location = location, .reader = format->read};
  const yoke_status status = read_file(stage, file);
  if (status != YOKE_OK) {
    destroy(file);
    return yoke_stage_fail(stage, status, "%s:%d: %s", source->input, source->line,
                           yoke_stage_error(stage));
  }
  files->first = file;
  *data = &file->reading.data;
  return YOKE_OK;
}

void musr_files_close(musr_files *files) {
  while (files->first) {
    musr_file *file = files->first;
    files->first = file->next;
    destroy(file);
  }
}
