// The entries of <yoke/checkpoint.h>. Every rank reads for itself, and then all agree.
#include "checkpoint/entries.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

enum { PATH_BYTES = 512 };

// Values have no width, and are stored in one dimension; rows are stored in two.
typedef struct entry {
  yoke_checkpoint_file *file;
  char path[PATH_BYTES];
  yoke_type type;
  int width;
} entry;

static yoke_status agree(const yoke_checkpoint *checkpoint, yoke_status status) {
  return yoke_comm_agree(checkpoint->file->session->world, status);
}

static yoke_status locate(const yoke_checkpoint *checkpoint, const char *name, entry *located) {
  yoke_checkpoint_file *file = located->file = checkpoint->file;
  if (*name && *name != '/' &&
      snprintf(located->path, PATH_BYTES, "%s%s", checkpoint->prefix, name) < PATH_BYTES)
    return YOKE_OK;
  return yoke_fail(&file->session->error, YOKE_FAILED,
                   "'%s' cannot name an entry of a checkpoint: a name is relative, not empty, and "
                   "with its groups shorter than %d bytes",
                   name, PATH_BYTES);
}

static yoke_status refuse(const entry *wanted, const char *fault) {
  return yoke_fail(&wanted->file->session->error, YOKE_BAD_INPUT,
                   "%s: /%s %s; restart with the input and the plugins that wrote it",
                   wanted->file->path, wanted->path, fault);
}

static yoke_status require(const entry *wanted) {
  return yoke_import_has(wanted->file->reader, wanted->path) ? YOKE_OK
                                                             : refuse(wanted, "is missing");
}

// What this rank gets of an entry.
typedef struct portion {
  const yoke_column *column;
  int64_t first, count;
} portion;

static yoke_status find_portion(const entry *wanted, portion *own) {
  yoke_import *reader = wanted->file->reader;
  const yoke_comm *world = wanted->file->session->world;
  YOKE_TRY(require(wanted));
  YOKE_TRY(yoke_import_find(reader, wanted->path, &own->column));
  *own = (portion){own->column, 0, own->column->rows};
  if (!own->column->row_shape[0]) return YOKE_OK;
  return yoke_import_part(reader, own->column, yoke_comm_rank(world), yoke_comm_size(world),
                          &own->first, &own->count);
}

static yoke_status read_numbers(const entry *wanted, void *numbers, int64_t count) {
  yoke_import *reader = wanted->file->reader;
  portion own;
  YOKE_TRY(find_portion(wanted, &own));
  if (yoke_import_type(reader, own.column) != wanted->type ||
      own.column->row_shape[0] != wanted->width || own.column->row_shape[1])
    return refuse(wanted, "has another type or shape");
  if (own.count == count)
    return count ? yoke_import_read(reader, own.column, own.first, count, wanted->type, numbers)
                 : YOKE_OK;
  char fault[96];
  snprintf(fault, sizeof fault, "has %" PRId64 " %s, not %" PRId64, own.count,
           wanted->width ? "rows for this rank" : "values", count);
  return refuse(wanted, fault);
}

static yoke_status keep_numbers(yoke_checkpoint *checkpoint, const char *name, yoke_type type,
                                int width, void *numbers, int64_t count) {
  entry kept = {.type = type, .width = width};
  YOKE_TRY(locate(checkpoint, name, &kept));
  if (kept.file->reader) return agree(checkpoint, read_numbers(&kept, numbers, count));
  return yoke_export_add(kept.file->writer, &(yoke_file_entry){.path = kept.path,
                                                               .type = type,
                                                               .width = width,
                                                               .rows = numbers,
                                                               .count = count,
                                                               .partitioned = width > 0});
}

bool yoke_checkpoint_restores(const yoke_checkpoint *checkpoint) {
  return checkpoint->file->reader != NULL;
}

int yoke_checkpoint_ranks(const yoke_checkpoint *checkpoint) { return checkpoint->file->ranks; }

yoke_status yoke_checkpoint_group(yoke_checkpoint *checkpoint, const char *name,
                                  yoke_checkpoint **group) {
  entry place;
  YOKE_TRY(locate(checkpoint, name, &place));
  yoke_arena *arena = &place.file->arena;
  const char *prefix = yoke_arena_print(arena, "%s/", place.path);
  *group = prefix ? yoke_arena_allocate(arena, 1, sizeof **group) : NULL;
  if (!*group) return YOKE_FAILED;
  **group = (yoke_checkpoint){checkpoint->services, place.file, prefix};
  return YOKE_OK;
}

yoke_status yoke_checkpoint_values(yoke_checkpoint *checkpoint, const char *name, yoke_type type,
                                   void *values, int64_t count) {
  return keep_numbers(checkpoint, name, type, 0, values, count);
}

yoke_status yoke_checkpoint_rows(yoke_checkpoint *checkpoint, const char *name, yoke_type type,
                                 int width, void *rows, int64_t count) {
  return keep_numbers(checkpoint, name, type, width > 0 ? width : 1, rows, count);
}

yoke_status yoke_checkpoint_sums(yoke_checkpoint *checkpoint, const char *name, yoke_type type,
                                 void *values, int64_t count) {
  yoke_comm *world = checkpoint->file->session->world;
  if (!yoke_checkpoint_restores(checkpoint))
    YOKE_TRY(yoke_comm_reduce(world, YOKE_SUM, type, values, count));
  YOKE_TRY(yoke_checkpoint_values(checkpoint, name, type, values, count));
  if (yoke_comm_rank(world) > 0 && count > 0) memset(values, 0, count * yoke_type_size(type));
  return YOKE_OK;
}

yoke_status yoke_checkpoint_text(yoke_checkpoint *checkpoint, const char *name, const char **text) {
  entry kept;
  YOKE_TRY(locate(checkpoint, name, &kept));
  if (!kept.file->reader)
    return yoke_export_add(kept.file->writer,
                           &(yoke_file_entry){.path = kept.path, .text = *text ? *text : ""});
  yoke_status status = require(&kept);
  if (status == YOKE_OK) status = yoke_import_text(kept.file->reader, kept.path, text);
  return agree(checkpoint, status);
}

static yoke_status count_entry(const entry *wanted, int64_t *count) {
  yoke_import *reader = wanted->file->reader;
  const char *text;
  portion own = {.count = -1};
  if (yoke_import_has(reader, wanted->path) && find_portion(wanted, &own) != YOKE_OK) {
    const yoke_error as_numbers = wanted->file->session->error;
    own.count = 1;
    if (yoke_import_text(reader, wanted->path, &text) != YOKE_OK)
      return yoke_fail(&wanted->file->session->error, YOKE_BAD_INPUT, "%s", as_numbers.message);
  }
  *count = own.count;
  return YOKE_OK;
}

yoke_status yoke_checkpoint_count(yoke_checkpoint *checkpoint, const char *name, int64_t *count) {
  entry wanted;
  YOKE_TRY(locate(checkpoint, name, &wanted));
  return wanted.file->reader ? agree(checkpoint, count_entry(&wanted, count)) : YOKE_OK;
}

// The rows of a buffer with a counter are its capacity, which must not shrink.
static yoke_status make_room(yoke_buffer *buffer, int64_t rows) {
  yoke_buffer *counter = yoke_buffer_counter(buffer);
  if (!counter || rows > yoke_buffer_rows(buffer)) YOKE_TRY(yoke_buffer_reset(buffer, rows));
  if (!counter) return YOKE_OK;
  int64_t *in_use = yoke_buffer_host_rows(counter, YOKE_WRITE, 0, 1);
  if (in_use) *in_use = rows;
  return in_use ? YOKE_OK : YOKE_FAILED;
}

yoke_status yoke_checkpoint_buffer(yoke_checkpoint *checkpoint, const char *name,
                                   yoke_buffer *buffer) {
  const yoke_buffer_spec *spec = yoke_buffer_describe(buffer);
  const int width = (int)(yoke_buffer_row_bytes(buffer) / yoke_type_size(spec->type));
  const bool restores = yoke_checkpoint_restores(checkpoint);
  int64_t rows = 0;
  YOKE_TRY(yoke_checkpoint_count(checkpoint, name, &rows));
  rows = rows < 0 ? 0 : spec->replicated ? rows / width : rows; // reading names what is amiss

  const yoke_status status = restores ? make_room(buffer, rows) : yoke_buffer_settle(buffer, &rows);
  const yoke_access access = restores ? YOKE_WRITE : YOKE_READ;
  void *host = status == YOKE_OK ? yoke_buffer_host_rows(buffer, access, 0, rows) : NULL;
  YOKE_TRY(agree(checkpoint, host ? YOKE_OK : YOKE_FAILED));
  if (spec->replicated) return keep_numbers(checkpoint, name, spec->type, 0, host, rows * width);
  return keep_numbers(checkpoint, name, spec->type, width, host, rows);
}

yoke_status yoke_checkpoint_match(yoke_checkpoint *checkpoint, const char *name, const void *data,
                                  size_t bytes) {
  yoke_session *session = checkpoint->file->session;
  const bool judges = yoke_comm_rank(session->world) == 0;
  uint64_t present = judges ? XXH3_64bits(data, bytes) : 0;
  YOKE_TRY(yoke_comm_broadcast(session->world, 0, &present, sizeof present));
  uint64_t kept = present;
  YOKE_TRY(yoke_checkpoint_values(checkpoint, name, YOKE_UINT64, &kept, 1));
  if (kept == present) return YOKE_OK;
  return yoke_fail(&session->error, YOKE_BAD_INPUT,
                   "%s: '%s' is not as it was at the checkpoint; a restart needs the same input",
                   checkpoint->file->path, name);
}
