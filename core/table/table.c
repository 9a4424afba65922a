// Checks the calls of <yoke/table.h> and hands them to the file's format.
#include "table/table.h"

#include "store/import.h"
#include "table/format.h"
#include "timing/timers.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

static yoke_status open_file(yoke_table *table, const char *path) {
  table->path = yoke_arena_print(&table->arena, "%s", path);
  if (!table->path) return YOKE_FAILED;
  struct stat file;
  if (stat(path, &file))
    return yoke_fail(table->error, YOKE_BAD_INPUT, "cannot open %s: %s", path, strerror(errno));
  if (!S_ISREG(file.st_mode))
    return yoke_fail(table->error, YOKE_BAD_INPUT, "%s is a %s; name a file that holds a table",
                     path, S_ISDIR(file.st_mode) ? "folder" : "pipe or device");
  const bool has_datasets = yoke_import_recognises(table->stage->session, path);
  table->format = has_datasets ? &yoke_datasets_format : &yoke_text_format;
  return table->format->open(table);
}

yoke_status yoke_table_open(yoke_stage *stage, const char *path, yoke_table **table) {
  yoke_session *session = stage->session;
  yoke_table *made = yoke_allocate(&session->error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  *made = (yoke_table){.services = stage->services,
                       .stage = stage,
                       .next = stage->tables,
                       .error = &session->error,
                       .arena.error = &session->error};
  stage->tables = made;
  const double start = yoke_timers_now(session->timers);
  const yoke_status status = open_file(made, path);
  yoke_timers_charge(session->timers, YOKE_COST_IO, start, 0);
  if (status != YOKE_OK) yoke_table_close(made);
  *table = status == YOKE_OK ? made : NULL;
  return status;
}

static void destroy(yoke_table *table) {
  if (table->contents) table->format->close(table);
  yoke_arena_clear(&table->arena);
  free(table);
}

void yoke_table_close(yoke_table *table) {
  yoke_table **link = &table->stage->tables;
  while (*link != table) link = &(*link)->next;
  *link = table->next;
  destroy(table);
}

void yoke_table_release_stage(yoke_stage *stage) {
  while (stage->tables) {
    yoke_table *table = stage->tables;
    stage->tables = table->next;
    destroy(table);
  }
}

const char *yoke_table_name(const yoke_table *table, int index) {
  return index >= 0 && index < table->name_count ? table->names[index] : NULL;
}

const char *yoke_table_remark(const yoke_table *table) { return table->remark; }

yoke_status yoke_table_find(yoke_table *table, const char *name, const yoke_column **column) {
  return table->format->find(table, name, column);
}

yoke_status yoke_table_read(yoke_table *table, const yoke_column *column, int64_t first,
                            int64_t rows, yoke_type type, void *values) {
  if (type != YOKE_FLOAT && type != YOKE_DOUBLE)
    return yoke_fail(table->error, YOKE_FAILED, "tables are read as YOKE_FLOAT or YOKE_DOUBLE");
  if (first < 0 || rows < 0 || rows > column->rows - first)
    return yoke_fail(table->error, YOKE_BAD_INPUT,
                     "%s: %s has %" PRId64 " rows, so not %" PRId64 " from row %" PRId64 " on",
                     table->path, column->name, column->rows, rows, first);
  if (rows == 0) return YOKE_OK;
  uint64_t bytes = rows * yoke_type_size(type);
  for (int axis = 0; axis < 2 && column->row_shape[axis]; axis++) bytes *= column->row_shape[axis];
  yoke_timers *timers = table->stage->session->timers;
  const double start = yoke_timers_now(timers);
  const yoke_status status = table->format->read(table, column, first, rows, type, values);
  yoke_timers_charge(timers, YOKE_COST_IO, start, bytes);
  return status;
}

const char *yoke_table_place(yoke_table *table, const yoke_column *column, int64_t row) {
  table->format->locate(table, column, row);
  return table->place;
}

void yoke_table_peek(yoke_table *table, const char *path, const char *attribute, char *text,
                     size_t size) {
  if (size == 0) return;
  *text = '\0';
  if (table->format == &yoke_datasets_format)
    yoke_import_peek(table->contents, path, attribute, text, size);
}
