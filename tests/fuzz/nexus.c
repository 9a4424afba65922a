// The NeXus reader, over a mock of <yoke/table.h> whose answers are the input's bytes. That reaches
// any shape and metadata at once, where damaged HDF5 files would mostly exercise that library.
#include "fuzz/reader.h"

#include <stdio.h>

enum { MAX_COLUMNS = 4 };

typedef struct mock {
  fuzz_stage stage; // first, so that it is the handle of both the stage and the table
  musr_cursor answers;
  yoke_column columns[MAX_COLUMNS];
  int column_count;
} mock;

static yoke_status open_table(yoke_stage *stage, const char *path, yoke_table **table) {
  (void)path;
  *table = (yoke_table *)stage;
  return YOKE_OK;
}

static void close_table(yoke_table *table) { (void)table; }

static void peek(yoke_table *table, const char *path, const char *attribute, char *text,
                 size_t size) {
  (void)path, (void)attribute;
  musr_cursor *answers = &((mock *)table)->answers;
  snprintf(text, size, "%s", musr_cursor_string(answers, musr_cursor_u8(answers)).text);
}

// Mostly small, but up to the 2^56 elements that the core lets through.
static int64_t next_extent(musr_cursor *answers) {
  const int code = musr_cursor_u8(answers);
  return code < 237 ? code % 16 : INT64_C(1) << (code - 237);
}

static yoke_status find(yoke_table *table, const char *name, const yoke_column **column) {
  mock *file = (mock *)table;
  if (file->column_count == MAX_COLUMNS || musr_cursor_u8(&file->answers) == 0)
    return yoke_stage_fail((yoke_stage *)table, YOKE_BAD_INPUT, "no dataset %s", name);
  yoke_column *made = &file->columns[file->column_count++];
  made->rows = next_extent(&file->answers);
  made->row_shape[0] = next_extent(&file->answers);
  made->row_shape[1] = made->row_shape[0] ? next_extent(&file->answers) : 0;
  *column = made;
  return YOKE_OK;
}

static yoke_status read_rows(yoke_table *table, const yoke_column *column, int64_t first,
                             int64_t rows, yoke_type type, void *values) {
  if (type != YOKE_DOUBLE || first + rows > column->rows) abort();
  for (int axis = 0; axis < 2 && column->row_shape[axis]; axis++) rows *= column->row_shape[axis];
  for (int64_t k = 0; k < rows; k++)
    ((double *)values)[k] = k < 4 ? musr_cursor_f32(&((mock *)table)->answers) : 1;
  return YOKE_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  mock file = {.answers = {.bytes = bytes, .size = (int64_t)size}};
  fuzz_stage_open(&file.stage);
  yoke_services *services = &file.stage.table;
  services->table_open = open_table;
  services->table_close = close_table;
  services->table_peek = peek;
  services->table_find = find;
  services->table_read = read_rows;
  fuzz_read(&file.stage, musr_read_nexus, "\x89HDF", 4);
  return 0;
}
