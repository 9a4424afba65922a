// Counts the numbers of another stage's buffer into bins, on the device.
// Each rank keeps tallies of its own, which are added up once, at the end.
#include "axis.h"
#include "source.h"

#include <inttypes.h>

extern const yoke_source histogram_kernels[];

_Static_assert(HISTOGRAM_BYTE == YOKE_BYTE && HISTOGRAM_INT32 == YOKE_INT32 &&
                   HISTOGRAM_UINT32 == YOKE_UINT32 && HISTOGRAM_INT64 == YOKE_INT64 &&
                   HISTOGRAM_UINT64 == YOKE_UINT64 && HISTOGRAM_FLOAT == YOKE_FLOAT &&
                   HISTOGRAM_DOUBLE == YOKE_DOUBLE,
               "the kernels' element types are those of yoke_type");

// The tallies take 48 kB of shared memory at most, which every GPU grants a team.
enum { MOST_PRIVATE_TALLIES = 12288, TEAM_SIZE = 256, MOST_BINS = 1 << 24 };

typedef struct histogram {
  histogram_source source;
  histogram_axis axis;
  yoke_program *program;
  yoke_buffer *edges, *tallies, *team_bounds, *bounds;
  yoke_buffer *centre, *count, *width;
} histogram;

static yoke_status create_series(yoke_stage *stage, const char *name, const char *unit,
                                 yoke_buffer **buffer) {
  return yoke_buffer_create(stage,
                            YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_DOUBLE,
                                      .unit = unit, .replicated = true),
                            buffer);
}

static yoke_status create_scratch(yoke_stage *stage, const char *name, yoke_type type, int width,
                                  int64_t rows, yoke_buffer **buffer) {
  return yoke_buffer_create(
      stage,
      YOKE_SPEC(yoke_buffer_spec, .name = name, .type = type, .row_shape = {width}, .rows = rows),
      buffer);
}

static yoke_status create(yoke_stage *stage, void **state) {
  histogram *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  YOKE_TRY(histogram_source_find(stage, &self->source));
  YOKE_TRY(histogram_axis_read(stage, &self->axis));
  const yoke_buffer_spec *input = yoke_buffer_describe(self->source.buffer);
  YOKE_TRY(create_series(stage, "centre", input->unit, &self->centre));
  YOKE_TRY(create_series(stage, "width", input->unit, &self->width));
  YOKE_TRY(create_series(stage, "edge", input->unit, &self->edges));
  YOKE_TRY(create_series(stage, "count", "1", &self->count));
  YOKE_TRY(create_scratch(stage, "team bounds", YOKE_DOUBLE, 2, 0, &self->team_bounds));
  YOKE_TRY(create_scratch(stage, "bounds", YOKE_DOUBLE, 2, 1, &self->bounds));
  YOKE_TRY(create_scratch(stage, "tallies", YOKE_INT64, 0, 0, &self->tallies));
  return yoke_program_build(
      stage,
      YOKE_SPEC(yoke_program_spec, .file = "histogram/count.h", .sources = histogram_kernels,
                .collective = true, .constant_count = 1,
                .constants = &YOKE_INT_CONSTANT("HISTOGRAM_ELEMENT", input->type)),
      &self->program);
}

// On the host, with `rows` rows to be written.
static double *rewrite(yoke_buffer *buffer, int64_t rows) {
  return yoke_buffer_reset(buffer, rows) == YOKE_OK ? yoke_buffer_host(buffer, YOKE_WRITE) : NULL;
}

static yoke_status write_edges(histogram *self) {
  double *edges = rewrite(self->edges, self->axis.bins + 1);
  if (!edges) return YOKE_FAILED;
  for (int32_t k = 0; k <= self->axis.bins; k++) edges[k] = histogram_axis_edge(&self->axis, k);
  return YOKE_OK;
}

static yoke_status start_once(histogram *self) {
  if (yoke_buffer_rows(self->tallies)) return YOKE_OK;
  YOKE_TRY(yoke_buffer_reset(self->tallies, HISTOGRAM_FIRST_BIN + self->axis.bins));
  YOKE_TRY(yoke_buffer_zero(self->tallies));
  return write_edges(self);
}

// While no rank has a finite sample the bins stay empty, so the range can wait.
static yoke_status find_range(yoke_stage *stage, histogram *self) {
  const histogram_sweep sweep = histogram_source_sweep(&self->source, 0);
  YOKE_TRY(yoke_buffer_reset(self->team_bounds, sweep.teams));
  YOKE_TRY(YOKE_LAUNCH(self->program, "histogram_bound", YOKE_GRID(sweep.teams),
                       YOKE_VALUE(histogram_samples, sweep.samples), sweep.values, sweep.counter,
                       YOKE_OUT(self->team_bounds)));
  YOKE_TRY(yoke_buffer_reduce(self->team_bounds, YOKE_MAXIMUM, self->bounds));
  double *bounds = yoke_buffer_host(self->bounds, YOKE_READ_WRITE);
  if (!bounds) return YOKE_FAILED;
  YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(stage), YOKE_MAXIMUM, YOKE_DOUBLE, bounds, 2));
  const double least = -bounds[0], greatest = bounds[1];
  if (least > greatest) return YOKE_OK;
  YOKE_TRY(histogram_axis_cover(stage, &self->axis, least, greatest, self->source.is_whole));
  YOKE_TRY(yoke_buffer_resize(self->tallies, HISTOGRAM_FIRST_BIN + self->axis.bins));
  return write_edges(self);
}

static yoke_status run(yoke_stage *stage, void *state) {
  histogram *self = state;
  YOKE_TRY(start_once(self));
  if (!self->axis.has_range) YOKE_TRY(find_range(stage, self));
  const int32_t all = HISTOGRAM_FIRST_BIN + self->axis.bins;
  const int32_t private_count = all <= MOST_PRIVATE_TALLIES ? all : HISTOGRAM_FIRST_BIN;
  const histogram_sweep sweep = histogram_source_sweep(&self->source, private_count);
  return YOKE_LAUNCH(self->program, "histogram_count",
                     YOKE_SPEC(yoke_grid, .size = {sweep.teams}, .team_size = TEAM_SIZE,
                               .shared_bytes = private_count * sizeof(int32_t)),
                     YOKE_VALUE(histogram_samples, sweep.samples), sweep.values, sweep.counter,
                     YOKE_VALUE(int32_t, self->axis.bins), YOKE_IN(self->edges),
                     YOKE_VALUE(int32_t, private_count), YOKE_INOUT(self->tallies));
}

static yoke_status publish(histogram *self, const int64_t *counts) {
  const histogram_axis *axis = &self->axis;
  double *centre = rewrite(self->centre, axis->bins), *count = rewrite(self->count, axis->bins);
  double *width = rewrite(self->width, axis->bins);
  if (!centre || !count || !width) return YOKE_FAILED;
  for (int32_t k = 0; k < axis->bins; k++) {
    width[k] = histogram_axis_width(axis);
    centre[k] = histogram_axis_edge(axis, k) + width[k] / 2;
    count[k] = (double)counts[k];
  }
  return YOKE_OK;
}

static yoke_status store(yoke_stage *stage, const histogram *self, const int64_t *tallies) {
  YOKE_TRY(yoke_store_buffer(stage, "centre", self->centre));
  YOKE_TRY(yoke_store_buffer(stage, "count", self->count));
  YOKE_TRY(yoke_store_buffer(stage, "width", self->width));
  YOKE_TRY(yoke_store_buffer(stage, "edge", self->edges));
  static const char *const left_out[] = {
      [HISTOGRAM_BELOW] = "underflow", [HISTOGRAM_ABOVE] = "overflow", [HISTOGRAM_NAN] = "nan"};
  for (int k = 0; k < YOKE_COUNT(left_out); k++)
    YOKE_TRY(yoke_attribute_numbers(stage, "count", left_out[k], YOKE_INT64, &tallies[k],
                                    YOKE_AS_SCALAR));
  YOKE_TRY(yoke_attribute_text(stage, "centre", "long_name", self->source.name));
  YOKE_TRY(yoke_store_plot(stage, ".", "count", "centre"));
  return yoke_store_commit(stage);
}

static void report(yoke_stage *stage, const histogram *self, const int64_t *tallies) {
  int64_t total = 0;
  for (int64_t k = 0; k < yoke_buffer_rows(self->tallies); k++) total += tallies[k];
  const int64_t below = tallies[HISTOGRAM_BELOW], above = tallies[HISTOGRAM_ABOVE];
  if (total == 0) yoke_stage_say(stage, "%s had no samples", self->source.name);
  if (below + above + tallies[HISTOGRAM_NAN] == 0) return;
  yoke_stage_say(stage,
                 "of %" PRId64 " samples of %s, no bin has %" PRId64 " below %g, %" PRId64
                 " above %g and %" PRId64 " NaN%s",
                 total, self->source.name, below, self->axis.low, above, self->axis.high,
                 tallies[HISTOGRAM_NAN], below + above ? "; the option range sets the limits" : "");
}

static yoke_status finish(yoke_stage *stage, void *state) {
  histogram *self = state;
  YOKE_TRY(start_once(self));
  int64_t *tallies = yoke_buffer_host(self->tallies, YOKE_READ_WRITE);
  if (!tallies) return YOKE_FAILED;
  YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(stage), YOKE_SUM, YOKE_INT64, tallies,
                            yoke_buffer_rows(self->tallies)));
  if (tallies[HISTOGRAM_BAD_COUNTERS])
    return yoke_stage_fail(stage, YOKE_FAILED,
                           "%s: %s has overflowed: its counter said more rows than it has",
                           yoke_stage_name(stage), self->source.name);
  report(stage, self, tallies);
  YOKE_TRY(publish(self, tallies + HISTOGRAM_FIRST_BIN));
  return store(stage, self, tallies);
}

static yoke_status keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  (void)stage;
  histogram *self = state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "bins", YOKE_INT32, self->axis.bins));
  YOKE_TRY(YOKE_KEEP(checkpoint, "low", YOKE_DOUBLE, self->axis.low));
  YOKE_TRY(YOKE_KEEP(checkpoint, "high", YOKE_DOUBLE, self->axis.high));
  YOKE_TRY(YOKE_KEEP(checkpoint, "has_range", YOKE_BYTE, self->axis.has_range));
  YOKE_TRY(start_once(self));
  int64_t *tallies = yoke_buffer_host(self->tallies, YOKE_READ_WRITE);
  if (!tallies) return YOKE_FAILED;
  return yoke_checkpoint_sums(checkpoint, "tallies", YOKE_INT64, tallies,
                              yoke_buffer_rows(self->tallies));
}

static const yoke_option options[] = {
    {.name = "buffer",
     .type = YOKE_OPTION_TEXT,
     .required = true,
     .help = "STAGE/NAME of an earlier stage or, under each, of the parent"},
    {.name = "component",
     .type = YOKE_OPTION_TEXT,
     .fallback = "all",
     .help = "of rows with several numbers: all, length, x, y, z or an index from 0"},
    {.name = "bins",
     .type = YOKE_OPTION_INTEGER,
     .fallback = "100",
     .minimum = 1,
     .maximum = MOST_BINS,
     .help = "how many; integers without a range may get fewer"},
    {.name = "range",
     .type = YOKE_OPTION_LIST,
     .help = "[low, high]; by default that of the first samples"},
    {0}};

static const yoke_port writes[] = {{"centre", "of each bin"},
                                   {"count", "the samples in each bin, of all calls and ranks"},
                                   {"width", "of each bin"},
                                   {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,
               .name = "histogram",
               .version = HISTOGRAM_VERSION,
               .summary = "counts the numbers of any buffer into bins, on the device",
               .options = options,
               .writes = writes,
               .create = create,
               .run = run,
               .finish = finish,
               .save = keep,
               .restore = keep,
               .destroy = free};
