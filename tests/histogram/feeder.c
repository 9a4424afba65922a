// A plugin that publishes the rows of a raw file, frame by frame, in each way that a buffer can
// hold rows that must not be counted.
#include <stdio.h>
#include <yoke/yoke.h>

enum { DECOYS = 5 };

typedef struct feeder {
  yoke_buffer *values, *counter;
} feeder;

static int64_t integer(yoke_stage *stage, const char *name) {
  return yoke_option_integer(stage, name);
}

static bool has_layout(yoke_stage *stage, const char *layout) {
  return strcmp(yoke_option_text(stage, "layout"), layout) == 0;
}

static yoke_status create(yoke_stage *stage, void **state) {
  feeder *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  YOKE_TRY(yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = "counter", .type = YOKE_INT64, .rows = 1),
      &self->counter));
  return yoke_buffer_create(stage,
                            YOKE_SPEC(yoke_buffer_spec, .name = "value", .unit = "m",
                                      .type = (yoke_type)integer(stage, "type"),
                                      .row_shape = {integer(stage, "width")},
                                      .replicated = has_layout(stage, "replicated")),
                            &self->values);
}

static yoke_status set_counter(feeder *self, int64_t rows) {
  int64_t *counter = yoke_buffer_host(self->counter, YOKE_WRITE);
  if (!counter) return YOKE_FAILED;
  *counter = rows;
  return yoke_buffer_set_counter(self->values, self->counter);
}

// Of several ranks, the first gets no rows.
static yoke_status load(yoke_stage *stage, feeder *self, FILE *file, int64_t frame) {
  const int rank = yoke_comm_rank(yoke_stage_comm(stage));
  const int holders = yoke_comm_size(yoke_stage_comm(stage)) - 1;
  const int64_t all = integer(stage, "rows");
  const bool is_split = holders && !has_layout(stage, "replicated");
  const int64_t first = is_split && rank ? all * (rank - 1) / holders : 0;
  const int64_t rows = (is_split ? all * rank / holders : all) - first;

  const bool is_counted = has_layout(stage, "counted");
  YOKE_TRY(yoke_buffer_reset(self->values, rows + (is_counted ? DECOYS : 0)));
  YOKE_TRY(yoke_buffer_resize_halo(self->values, DECOYS));
  YOKE_TRY(yoke_buffer_zero(self->values));
  if (is_counted) YOKE_TRY(set_counter(self, rows));
  if (has_layout(stage, "overflowed")) YOKE_TRY(set_counter(self, rows + 1));

  const size_t row_bytes = yoke_buffer_row_bytes(self->values);
  void *values = yoke_buffer_host_rows(self->values, YOKE_WRITE, 0, rows);
  if (!values) return YOKE_FAILED;
  if (fseek(file, (long)((frame * all + first) * row_bytes), SEEK_SET) ||
      fread(values, row_bytes, rows, file) != (size_t)rows)
    return yoke_stage_fail(stage, YOKE_FAILED, "the file is too short");
  return yoke_stage_run_children(stage, frame);
}

static yoke_status run(yoke_stage *stage, void *state) {
  FILE *file = fopen(yoke_option_text(stage, "file"), "rb");
  if (!file) return yoke_stage_fail(stage, YOKE_FAILED, "there is no such file");
  yoke_status status = YOKE_OK;
  for (int64_t frame = 0; frame < integer(stage, "frames") && status == YOKE_OK; frame++)
    status = load(stage, state, file, frame);
  fclose(file);
  return status;
}

static const yoke_option options[] = {{.name = "file", .type = YOKE_OPTION_PATH},
                                      {.name = "type", .type = YOKE_OPTION_INTEGER},
                                      {.name = "frames", .type = YOKE_OPTION_INTEGER},
                                      {.name = "rows", .type = YOKE_OPTION_INTEGER},
                                      {.name = "width", .type = YOKE_OPTION_INTEGER},
                                      {.name = "layout", .type = YOKE_OPTION_TEXT},
                                      {0}};
static const yoke_port writes[] = {{"value", "the frame's rows"}, {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "feeder", .options = options, .writes = writes,
               .create = create, .run = run,       .destroy = free};
