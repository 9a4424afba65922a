// HDF5 files as tables: each dataset is a column, and is read only when asked for.
#include "store/import.h"
#include "table/format.h"
#include "table/names.h"

#include <inttypes.h>

static yoke_status open_datasets(yoke_table *table) {
  yoke_import *import = NULL;
  YOKE_TRY(yoke_import_open(table->stage->session, table->path, &import));
  table->contents = import;
  return yoke_import_list(import, false, &table->names, &table->name_count);
}

static void close_datasets(yoke_table *table) { yoke_import_close(table->contents); }

static yoke_status find_dataset(yoke_table *table, const char *name, const yoke_column **column) {
  yoke_import *import = table->contents;
  if (yoke_import_has(import, name)) return yoke_import_find(import, name, column);
  const char **paths = NULL, *relative = name + (*name == '/');
  int count = 0, found[2];
  YOKE_TRY(yoke_import_list(import, true, &paths, &count));
  const int matches = yoke_names_match(paths, count, relative, true, found);
  if (matches == 1) return yoke_import_find(import, paths[found[0]], column);
  if (matches > 1)
    return yoke_fail(table->error, YOKE_BAD_INPUT, "%s: '%s' could be the dataset '%s' or '%s'",
                     table->path, name, paths[found[0]], paths[found[1]]);
  if (count == 0)
    return yoke_fail(table->error, YOKE_BAD_INPUT, "%s has no dataset '%s', nor any of numbers",
                     table->path, name);
  const char *nearest = yoke_names_nearest(paths, count, relative);
  for (int k = count - 1; k >= 0; k--) {
    const char *slash = strrchr(paths[k], '/');
    if (slash && strcasecmp(slash + 1, relative) == 0) nearest = paths[k];
  }
  return yoke_fail(table->error, YOKE_BAD_INPUT, "%s has no dataset '%s'; did you mean '%s'?",
                   table->path, name, nearest);
}

static yoke_status read_dataset(yoke_table *table, const yoke_column *column, int64_t first,
                                int64_t rows, yoke_type type, void *values) {
  return yoke_import_read(table->contents, column, first, rows, type, values);
}

static void locate_row(yoke_table *table, const yoke_column *column, int64_t row) {
  snprintf(table->place, sizeof table->place, "%s: %s[%" PRId64 "]", table->path, column->name,
           row);
}

const yoke_table_format yoke_datasets_format = {open_datasets, close_datasets, find_dataset,
                                                read_dataset, locate_row};
