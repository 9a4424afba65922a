// The journal is a dataset of bytes with checksums: the token, and then a record for each item,
// each followed by the item's path, name and values.
#include "store/journal.h"

#include <errno.h>

typedef struct record {
  int64_t kind, type, count;
  int64_t path_bytes, name_bytes, value_bytes;
  int64_t rows; // of a series, in this segment
} record;

// No stage has a dot in its name.
static yoke_series journal_series(void) {
  return (yoke_series){.shape = {.type = YOKE_BYTE,
                                 .row_bytes = 1,
                                 .block_rows = 4096,
                                 .flags = YOKE_SERIES_CHECKED},
                       .path = "/.journal"};
}

static void put(yoke_archive *segment, yoke_series *journal, const void *data, int64_t bytes) {
  if (bytes) yoke_series_append(segment, journal, data, bytes);
}

void yoke_journal_write(yoke_archive *segment, const yoke_outline *outline, uint64_t token) {
  yoke_series journal = journal_series();
  put(segment, &journal, &token, sizeof token);
  for (const yoke_item *item = outline->first; item; item = item->next) {
    if (item->is_sealed && !item->series.rows) continue;
    const yoke_task *task = item->task;
    const record head = {task->kind,
                         task->values.type,
                         task->values.count,
                         (int64_t)strlen(task->path) + 1,
                         task->name ? (int64_t)strlen(task->name) + 1 : 0,
                         (int64_t)task->values.bytes,
                         item->series.rows};
    put(segment, &journal, &head, sizeof head);
    put(segment, &journal, task->path, head.path_bytes);
    put(segment, &journal, task->name, head.name_bytes);
    put(segment, &journal, task->values.data, head.value_bytes);
  }
  yoke_series_drain(segment, &journal);
  yoke_series_close(&journal);
}

typedef struct cursor {
  yoke_archive *segment;
  const char *next;
  int64_t left;
} cursor;

static const char *take(cursor *from, int64_t bytes) {
  if (bytes < 0 || bytes > from->left) yoke_archive_refuse(from->segment, "it is damaged");
  if (from->segment->failed || !bytes) return NULL;
  from->left -= bytes;
  from->next += bytes;
  return from->next - bytes;
}

static void take_into(cursor *from, void *to, int64_t bytes) {
  const char *data = take(from, bytes);
  if (data) memcpy(to, data, bytes);
}

static void read_item(cursor *from, int64_t number, yoke_outline *outline) {
  record head = {0};
  take_into(from, &head, sizeof head);
  yoke_task task = {.kind = (yoke_task_kind)head.kind,
                    .values = {(yoke_type)head.type, head.count, .bytes = head.value_bytes}};
  task.path = take(from, head.path_bytes);
  task.name = take(from, head.name_bytes);
  task.values.data = take(from, head.value_bytes);
  yoke_item *item = from->segment->failed ? NULL : yoke_outline_add(from->segment, outline, &task);
  if (!item) return;
  item->is_sealed = item->is_inherited = true;
  yoke_item_add_piece(from->segment, item, (yoke_piece){number, head.rows});
}

uint64_t yoke_journal_read(yoke_archive *segment, int64_t number, yoke_outline *outline) {
  yoke_series journal = journal_series();
  yoke_series_find(segment, &journal);
  char *bytes = segment->failed ? NULL : malloc(journal.extent + 1);
  if (bytes)
    yoke_series_read(&journal, 0, journal.extent, bytes);
  else
    yoke_archive_fail(segment, ENOMEM);
  cursor from = {segment, bytes, journal.extent};
  uint64_t token = 0;
  take_into(&from, &token, sizeof token);
  while (from.left > 0 && !segment->failed) read_item(&from, number, outline);
  free(bytes);
  yoke_series_close(&journal);
  return token;
}
