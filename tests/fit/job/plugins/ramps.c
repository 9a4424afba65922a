// Publishes 20 rows in every way that a buffer can hold them. Row i holds i, or i^2 % 17 in
// `wiggle`. The first of several ranks has no rows, and what no consumer may count holds 99.
#include <yoke/yoke.h>

enum { ROWS = 20, SPARE = 3, JUNK = 99 };

static void put(void *rows, yoke_type type, int row, int value) {
  if (type == YOKE_BYTE) ((uint8_t *)rows)[row] = (uint8_t)value;
  if (type == YOKE_INT32 || type == YOKE_UINT32) ((int32_t *)rows)[row] = value;
  if (type == YOKE_INT64 || type == YOKE_UINT64) ((int64_t *)rows)[row] = value;
  if (type == YOKE_FLOAT) ((float *)rows)[row] = (float)value;
  if (type == YOKE_DOUBLE) ((double *)rows)[row] = value;
}

static yoke_status add_counter(yoke_stage *stage, yoke_buffer *buffer, int64_t rows) {
  yoke_buffer *counter;
  YOKE_TRY(yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = "counter", .type = YOKE_INT64, .rows = 1),
      &counter));
  int64_t *count = yoke_buffer_host(counter, YOKE_WRITE);
  if (!count) return YOKE_FAILED;
  *count = rows;
  return yoke_buffer_set_counter(buffer, counter);
}

static yoke_status publish(yoke_stage *stage, const char *name, yoke_type type, bool replicated) {
  const int rank = yoke_comm_rank(yoke_stage_comm(stage));
  const int holders = yoke_comm_size(yoke_stage_comm(stage)) - 1;
  int first = 0, count = ROWS;
  if (holders && !replicated) {
    first = rank ? ROWS * (rank - 1) / holders : 0;
    count = ROWS * rank / holders - first;
  }
  const bool is_counted = strcmp(name, "counted") == 0, wiggles = strcmp(name, "wiggle") == 0;
  yoke_buffer *buffer;
  YOKE_TRY(yoke_buffer_create(stage,
                              YOKE_SPEC(yoke_buffer_spec, .name = name, .type = type, .unit = "m",
                                        .replicated = replicated,
                                        .rows = is_counted ? count + SPARE : count),
                              &buffer));
  YOKE_TRY(is_counted ? add_counter(stage, buffer, count) : yoke_buffer_resize_halo(buffer, SPARE));
  void *rows = yoke_buffer_host(buffer, YOKE_WRITE);
  if (!rows) return YOKE_FAILED;
  for (int i = 0, row = first; i < count + SPARE; i++, row++)
    put(rows, type, i, i >= count ? JUNK : wiggles ? row * row % 17 : row);
  return YOKE_OK;
}

static yoke_status create(yoke_stage *stage, void **state) {
  (void)state;
  YOKE_TRY(publish(stage, "byte", YOKE_BYTE, false));
  YOKE_TRY(publish(stage, "int32", YOKE_INT32, true));
  YOKE_TRY(publish(stage, "uint32", YOKE_UINT32, false));
  YOKE_TRY(publish(stage, "int64", YOKE_INT64, false));
  YOKE_TRY(publish(stage, "uint64", YOKE_UINT64, true));
  YOKE_TRY(publish(stage, "wiggle", YOKE_FLOAT, true));
  return publish(stage, "counted", YOKE_DOUBLE, false);
}

static yoke_status run(yoke_stage *stage, void *state) {
  (void)stage, (void)state;
  return YOKE_OK;
}

static const yoke_port writes[] = {
    {"byte", NULL},   {"int32", NULL},  {"uint32", NULL},  {"int64", NULL},
    {"uint64", NULL}, {"wiggle", NULL}, {"counted", NULL}, {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "ramps", .writes = writes, .create = create, .run = run};
