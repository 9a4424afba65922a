// A plugin that reads tables. For each file it prints a line of JSON: the columns, or the error.
#include <inttypes.h>
#include <stdio.h>
#include <yoke/yoke.h>

static void print_text(const char *text) {
  putchar('"');
  for (const unsigned char *at = (const unsigned char *)text; at && *at; at++)
    printf(*at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c", *at);
  putchar('"');
}

// In two parts, as ranks and batches do.
static yoke_status read_all(yoke_table *table, const yoke_column *column, yoke_type type,
                            int64_t width, char *values) {
  const int64_t part = column->rows / 3;
  YOKE_TRY(yoke_table_read(table, column, 0, part, type, values));
  return yoke_table_read(table, column, part, column->rows - part, type,
                         values + part * width * yoke_type_size(type));
}

static yoke_status print_column(yoke_stage *stage, yoke_table *table, const char *name) {
  const yoke_column *column = NULL;
  YOKE_TRY(yoke_table_find(table, name, &column));
  const bool is_single = yoke_stage_precision(stage) == YOKE_PRECISION_MIXED;
  const int64_t *shape = column->row_shape;
  const int64_t width = (shape[0] ? shape[0] : 1) * (shape[1] ? shape[1] : 1);
  void *values = yoke_stage_allocate(stage, column->rows * width, sizeof(double));
  if (!values) return YOKE_FAILED;
  const yoke_status status =
      read_all(table, column, is_single ? YOKE_FLOAT : YOKE_DOUBLE, width, values);
  if (status == YOKE_OK) {
    print_text(name);
    printf(": {\"shape\": [%" PRId64 ", %" PRId64 ", %" PRId64 "], \"unit\": ", column->rows,
           shape[0], shape[1]);
    print_text(column->unit);
    printf(", \"last\": ");
    print_text(column->rows ? yoke_table_place(table, column, column->rows - 1) : "");
    printf(", \"values\": \"");
    for (int64_t k = 0; k < column->rows * width; k++)
      printf(" %.17g", is_single ? ((float *)values)[k] : ((double *)values)[k]);
    printf("\"}, ");
  }
  free(values);
  return status;
}

// `columns` lists the names to read; without any, all are read.
static yoke_status print_table(yoke_stage *stage, const char *path, const yoke_value *columns) {
  yoke_table *table = NULL;
  YOKE_TRY(yoke_table_open(stage, path, &table));
  const int count = yoke_value_count(columns);
  for (int k = 0; k < count; k++)
    YOKE_TRY(print_column(stage, table, yoke_value_text(yoke_value_item(columns, k))));
  for (int k = 0; !count && yoke_table_name(table, k); k++)
    YOKE_TRY(print_column(stage, table, yoke_table_name(table, k)));
  yoke_table_close(table); // after a failure, the stage does that
  return YOKE_OK;
}

// Stores `ballast` rows before each file, so that the writer's thread is at work meanwhile.
static yoke_status read_files(yoke_stage *stage, const double *ballast, int64_t rows) {
  const yoke_value *files = yoke_stage_option(stage, "files");
  yoke_dataset *dataset = NULL;
  YOKE_TRY(yoke_dataset_create(
      stage, YOKE_SPEC(yoke_dataset_spec, .path = "ballast", .type = YOKE_DOUBLE), &dataset));
  for (int k = 0; k < yoke_value_count(files); k++) {
    YOKE_TRY(yoke_dataset_append(dataset, ballast, rows));
    YOKE_TRY(yoke_store_commit(stage));
    putchar('{');
    const yoke_status status =
        print_table(stage, yoke_value_key(files, k), yoke_value_item(files, k));
    printf("\"status\": %d, \"error\": ", status);
    print_text(status == YOKE_OK ? "" : yoke_stage_error(stage));
    printf("}\n");
  }
  return YOKE_OK;
}

static yoke_status run(yoke_stage *stage, void *state) {
  (void)state;
  const int64_t rows = yoke_option_integer(stage, "ballast");
  double *ballast = yoke_stage_allocate(stage, rows, sizeof *ballast);
  const yoke_status status = ballast ? read_files(stage, ballast, rows) : YOKE_FAILED;
  free(ballast);
  return status;
}

static const yoke_option options[] = {
    {.name = "files", .type = YOKE_OPTION_MAP, .required = true},
    {.name = "ballast", .type = YOKE_OPTION_INTEGER, .fallback = "0"},
    {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "reader", .options = options, .run = run};
