// The heat equation dT/dt = laplacian(T) in a unit cube with cold walls, by explicit steps.
// Each rank holds a slab of whole planes. docs/tutorial.md goes through this file.
#include <math.h>
#include <yoke/yoke.h>

extern const yoke_source heat_kernels[];

enum { ROWS = 2, PLANES = 16 };   // the cells that one item of `diffuse` takes, along y and z
static const double rate = 0.125; // timestep / spacing^2; steps are stable up to 1/6

typedef struct heat {
  int64_t size, step;
  yoke_buffer *field, *next; // a row is a plane
  yoke_buffer *edges, *halo; // the planes that go to the neighbours, and those that come
  yoke_buffer *axis, *peak;
  int64_t *planes_for; // each rank: 1 for a neighbour, else 0
  int has_below, has_above;
  yoke_program *program;
  yoke_dataset *times, *peaks;
} heat;

// Rows of `side` by `side` temperatures, or of one where `side` is 0.
static yoke_status make(yoke_stage *stage, const char *name, int64_t rows, int64_t side,
                        yoke_buffer **buffer) {
  return yoke_buffer_create(stage,
                            YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_DOUBLE,
                                      .row_shape = {side, side}, .unit = "K", .rows = rows),
                            buffer);
}

static yoke_status find_neighbours(yoke_stage *stage, heat *self) {
  const yoke_comm *comm = yoke_stage_comm(stage);
  const int rank = yoke_comm_rank(comm), ranks = yoke_comm_size(comm);
  if (ranks > self->size)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s: each of %d ranks needs a plane; raise size",
                           yoke_value_origin(yoke_stage_option(stage, "size")), ranks);
  self->planes_for = yoke_stage_reserve(stage, ranks, sizeof *self->planes_for);
  if (!self->planes_for) return YOKE_FAILED;
  self->has_below = rank > 0;
  self->has_above = rank < ranks - 1;
  if (self->has_below) self->planes_for[rank - 1] = 1;
  if (self->has_above) self->planes_for[rank + 1] = 1;
  return YOKE_OK;
}

static yoke_status create(yoke_stage *stage, void **state) {
  heat *self = *state = yoke_stage_reserve(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  const int64_t n = self->size = yoke_option_integer(stage, "size");
  YOKE_TRY(find_neighbours(stage, self));

  int64_t first, planes;
  yoke_comm_share(yoke_stage_comm(stage), n, &first, &planes);
  YOKE_TRY(make(stage, "temperature", planes, n, &self->field));
  YOKE_TRY(make(stage, "next", planes, n, &self->next));
  YOKE_TRY(make(stage, "edges", 2, n, &self->edges));
  YOKE_TRY(make(stage, "halo", 2, n, &self->halo));
  YOKE_TRY(make(stage, "axis", planes, 0, &self->axis));
  YOKE_TRY(make(stage, "peak", 1, 0, &self->peak));

  const yoke_constant constants[] = {YOKE_INT_CONSTANT("N", n), YOKE_INT_CONSTANT("ROWS", ROWS),
                                     YOKE_INT_CONSTANT("PLANES", PLANES),
                                     YOKE_DOUBLE_CONSTANT("RATE", rate),
                                     YOKE_DOUBLE_CONSTANT("PI", acos(-1))};
  return yoke_program_build(
      stage,
      YOKE_SPEC(yoke_program_spec, .file = "kernels.h", .sources = heat_kernels, .collective = true,
                .constant_count = YOKE_COUNT(constants), .constants = constants),
      &self->program);
}

static yoke_status warm(yoke_stage *stage, heat *self) {
  int64_t first, planes;
  yoke_comm_share(yoke_stage_comm(stage), self->size, &first, &planes);
  const yoke_grid *grid =
      YOKE_SPEC(yoke_grid, .dimensions = 3, .size = {self->size, self->size, planes});
  return YOKE_LAUNCH(self->program, "warm", grid, YOKE_VALUE(int64_t, first),
                     YOKE_OUT(self->field));
}

static yoke_status exchange_halo(yoke_stage *stage, heat *self) {
  const int64_t last = yoke_buffer_rows(self->field) - 1;
  YOKE_TRY(yoke_buffer_copy(self->edges, 0, self->field, 0, self->has_below));
  YOKE_TRY(yoke_buffer_copy(self->edges, self->has_below, self->field, last, self->has_above));
  return yoke_comm_exchange(yoke_stage_comm(stage), self->edges, self->planes_for, self->halo,
                            self->has_below ? 0 : 1, self->planes_for);
}

static yoke_status diffuse(heat *self) {
  const int64_t n = self->size, planes = yoke_buffer_rows(self->field);
  const yoke_grid *grid = YOKE_SPEC(yoke_grid, .dimensions = 3,
                                    .size = {n, (n - 1) / ROWS + 1, (planes - 1) / PLANES + 1});
  YOKE_TRY(YOKE_LAUNCH(self->program, "diffuse", grid, YOKE_VALUE(int32_t, (int32_t)planes),
                       YOKE_IN(self->halo), YOKE_IN(self->field), YOKE_OUT(self->next)));
  return yoke_buffer_swap(self->field, self->next);
}

static yoke_status open_series(yoke_stage *stage, const char *path, const char *unit,
                               yoke_dataset **dataset) {
  return yoke_dataset_create(stage,
                             YOKE_SPEC(yoke_dataset_spec, .path = path, .type = YOKE_DOUBLE,
                                       .unit = unit, .replicated = true),
                             dataset);
}

static yoke_status record(yoke_stage *stage, heat *self) {
  YOKE_TRY(YOKE_LAUNCH(self->program, "sample_axis", YOKE_GRID(yoke_buffer_rows(self->axis)),
                       YOKE_IN(self->field), YOKE_OUT(self->axis)));
  YOKE_TRY(yoke_buffer_reduce(self->axis, YOKE_MAXIMUM, self->peak));
  double *peak = yoke_buffer_host(self->peak, YOKE_READ_WRITE);
  if (!peak) return YOKE_FAILED;
  YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(stage), YOKE_MAXIMUM, YOKE_DOUBLE, peak, 1));

  const double time = (double)self->step * rate / pow((double)self->size + 1, 2);
  YOKE_TRY(yoke_dataset_append(self->times, &time, 1));
  YOKE_TRY(yoke_dataset_append(self->peaks, peak, 1));
  return yoke_store_commit(stage);
}

static yoke_status run(yoke_stage *stage, void *state) {
  heat *self = state;
  const int64_t steps = yoke_option_integer(stage, "steps");
  const int64_t interval = yoke_option_integer(stage, "interval");
  YOKE_TRY(open_series(stage, "decay/time", "s", &self->times));
  YOKE_TRY(open_series(stage, "decay/peak", "K", &self->peaks));
  YOKE_TRY(yoke_store_plot(stage, "decay", "peak", "time"));
  YOKE_TRY(yoke_buffer_zero(self->halo)); // where no neighbour fills it, it is the cold wall
  if (self->step == 0) YOKE_TRY(warm(stage, self));

  while (self->step < steps) {
    YOKE_TIMED(stage, "halo", exchange_halo(stage, self));
    YOKE_TIMED(stage, "diffuse", diffuse(self));
    if (++self->step % interval == 0) YOKE_TIMED(stage, "record", record(stage, self));
    YOKE_TRY(yoke_stage_run_children(stage, self->step));
    yoke_stage_progress(stage, self->step, steps, "steps");
    YOKE_TRY(yoke_checkpoint_point(stage));
  }
  if (!yoke_option_flag(stage, "store_field")) return YOKE_OK;
  return yoke_store_buffer(stage, "temperature", self->field);
}

static yoke_status keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  (void)stage;
  heat *self = state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "step", YOKE_INT64, self->step));
  return yoke_checkpoint_buffer(checkpoint, "temperature", self->field);
}

// clang-format off
static const yoke_option options[] = {
    {.name = "size", .type = YOKE_OPTION_INTEGER, .fallback = "15", .minimum = 1, .maximum = 32768,
     .help = "The cells along each edge."},
    {.name = "steps", .type = YOKE_OPTION_INTEGER, .fallback = "40", .minimum = 1, .maximum = 1e15,
     .help = "How many to take."},
    {.name = "interval", .type = YOKE_OPTION_INTEGER, .fallback = "10", .minimum = 1,
     .maximum = 1e15, .help = "The steps between two records of the peak temperature."},
    {.name = "store_field", .type = YOKE_OPTION_FLAG, .fallback = "true",
     .help = "Whether to store all temperatures at the end."},
    {0}};

static const yoke_port writes[] = {{"temperature", "Of each cell; a row is a plane."}, {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,
               .name = "heat", .version = "1.0", .summary = "A cube that cools",
               .options = options, .writes = writes,
               .create = create, .run = run, .save = keep, .restore = keep};
// clang-format on
