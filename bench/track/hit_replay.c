// Plays a table of hits over and over, in batches, and times its children on each.
#include <yoke/yoke.h>

#include <string.h>
#include <sys/resource.h>

typedef struct replay {
  int64_t rows;
  double *times, *ids; // of the table
  yoke_buffer *time, *tube, *host_time, *host_tube;
} replay;

static yoke_status create_pair(yoke_stage *stage, const char *time_name, const char *tube_name,
                               yoke_buffer **time, yoke_buffer **tube) {
  yoke_buffer_spec spec = {.struct_size = sizeof spec,
                           .name = time_name,
                           .type = YOKE_DOUBLE,
                           .replicated = yoke_option_flag(stage, "replicated")};
  YOKE_TRY(yoke_buffer_create(stage, &spec, time));
  spec.name = tube_name;
  spec.type = YOKE_INT32;
  return yoke_buffer_create(stage, &spec, tube);
}

static yoke_status read_column(yoke_stage *stage, yoke_table *table, const char *name,
                               int64_t *rows, double **values) {
  const yoke_column *column = NULL;
  YOKE_TRY(yoke_table_find(table, name, &column));
  if (column->rows == 0 || column->row_shape[0] || (*rows && *rows != column->rows))
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s needs one number for each hit", name);
  *rows = column->rows;
  *values = yoke_stage_allocate(stage, *rows, sizeof **values);
  return *values ? yoke_table_read(table, column, 0, *rows, YOKE_DOUBLE, *values) : YOKE_FAILED;
}

static yoke_status create(yoke_stage *stage, void **state) {
  replay *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  yoke_table *table = NULL;
  YOKE_TRY(yoke_table_open(stage, yoke_option_text(stage, "hits"), &table));
  YOKE_TRY(read_column(stage, table, "time", &self->rows, &self->times));
  YOKE_TRY(read_column(stage, table, "tube_id", &self->rows, &self->ids));
  YOKE_TRY(create_pair(stage, "time", "tube_id", &self->time, &self->tube));
  return create_pair(stage, "host time", "host tube", &self->host_time, &self->host_tube);
}

static yoke_status publish(yoke_stage *stage, yoke_buffer *to, yoke_buffer *filled) {
  if (strcmp(yoke_option_text(stage, "side"), "host") == 0) return yoke_buffer_swap(to, filled);
  YOKE_TRY(yoke_buffer_reset(to, yoke_buffer_rows(filled)));
  return yoke_buffer_transfer(to, YOKE_DEVICE, 0, filled, 0, YOKE_ALL_ROWS, NULL);
}

static yoke_status fill(yoke_stage *stage, replay *self, int64_t first, int64_t count) {
  if (!yoke_buffer_describe(self->time)->replicated) {
    const int rank = yoke_comm_rank(yoke_stage_comm(stage));
    const int ranks = yoke_comm_size(yoke_stage_comm(stage));
    first += count * rank / ranks;
    count = count * (rank + 1) / ranks - count * rank / ranks;
  }
  YOKE_TRY(yoke_buffer_reset(self->host_time, count));
  YOKE_TRY(yoke_buffer_reset(self->host_tube, count));
  double *times = yoke_buffer_host(self->host_time, YOKE_WRITE);
  int32_t *ids = yoke_buffer_host(self->host_tube, YOKE_WRITE);
  if (!times || !ids) return YOKE_FAILED;
  const double period = yoke_option_real(stage, "period");
  int64_t lap = first / self->rows, row = first % self->rows;
  for (int64_t k = 0; k < count; k++) {
    times[k] = self->times[row] + (double)lap * period;
    ids[k] = (int32_t)self->ids[row];
    if (++row == self->rows) row = 0, lap++;
  }
  YOKE_TRY(publish(stage, self->time, self->host_time));
  return publish(stage, self->tube, self->host_tube);
}

static yoke_status run(yoke_stage *stage, void *state) {
  const yoke_value *batches = yoke_stage_option(stage, "batches");
  yoke_dataset *dataset = NULL;
  YOKE_TRY(yoke_dataset_create(stage,
                               YOKE_SPEC(yoke_dataset_spec, .path = "seconds", .type = YOKE_DOUBLE,
                                         .unit = "s", .replicated = true),
                               &dataset));
  int64_t first = 0;
  for (int batch = 0; batch < yoke_value_count(batches); batch++) {
    const int64_t count = yoke_value_integer(yoke_value_item(batches, batch));
    YOKE_TRY(fill(stage, state, first, count));
    first += count;
    YOKE_TRY(yoke_stream_wait(stage, NULL));
    const double start = yoke_stage_seconds(stage);
    YOKE_TRY(yoke_stage_run_children(stage, batch + 1));
    const double seconds = yoke_stage_seconds(stage) - start;
    YOKE_TRY(yoke_dataset_append(dataset, &seconds, 1));
  }
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  const int64_t resident = (int64_t)usage.ru_maxrss * 1024;
  YOKE_TRY(yoke_attribute_numbers(stage, ".", "peak_resident_bytes", YOKE_INT64, &resident,
                                  YOKE_AS_SCALAR));
  return yoke_store_commit(stage);
}

static void destroy(void *state) {
  replay *self = state;
  free(self->times);
  free(self->ids);
  free(self);
}

static const yoke_option options[] = {
    {.name = "hits", .type = YOKE_OPTION_PATH, .required = true, .help = "with tube_id and time"},
    {.name = "period", .type = YOKE_OPTION_REAL, .fallback = "0", .unit = "ns", .help = "of a lap"},
    {.name = "batches", .type = YOKE_OPTION_LIST, .required = true, .help = "the hits of each"},
    {.name = "side",
     .type = YOKE_OPTION_TEXT,
     .fallback = "host",
     .choices = (const char *const[]){"host", "device", NULL},
     .help = "where a batch is left"},
    {.name = "replicated",
     .type = YOKE_OPTION_FLAG,
     .fallback = "false",
     .help = "whether each rank gets all of a batch, or a slice"},
    {0}};

static const yoke_port writes[] = {{"tube_id", "of each hit"}, {"time", "of each hit"}, {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "hit_replay", .options = options, .writes = writes,
               .create = create, .run = run,           .destroy = destroy};
