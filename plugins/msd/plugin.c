// The mean squared displacement of md's atoms, summed on the device whenever md calls.
#include <stdio.h>
#include <yoke/md.h>
#include <yoke/yoke.h>

extern const yoke_source msd_kernels[];

// A number for each sample: a buffer for later stages, and a dataset in the output.
typedef struct series {
  yoke_buffer *buffer;
  yoke_dataset *dataset;
} series;

typedef struct msd {
  yoke_buffer *position, *image, *box, *clock; // md's
  yoke_buffer *origins, *squares, *sum;
  yoke_program *program;
  series time, value;
  double start, latest; // on md's clock
} msd;

static yoke_status create_series(yoke_stage *stage, const char *name, const char *unit,
                                 series *made) {
  return yoke_buffer_create(stage,
                            YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_DOUBLE,
                                      .unit = unit, .replicated = true),
                            &made->buffer);
}

static yoke_status create_scratch(yoke_stage *stage, const char *name, int width, int64_t rows,
                                  yoke_buffer **buffer) {
  return yoke_buffer_create(stage,
                            YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_DOUBLE,
                                      .row_shape = {width}, .rows = rows),
                            buffer);
}

static yoke_status create(yoke_stage *stage, void **state) {
  msd *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  const yoke_md *md = yoke_stage_interface(stage, YOKE_MD_INTERFACE, YOKE_MD_VERSION);
  if (!md) return YOKE_BAD_INPUT;
  YOKE_TRY(yoke_buffer_find(stage, "position", &self->position));
  YOKE_TRY(yoke_buffer_find(stage, "image", &self->image));
  YOKE_TRY(yoke_buffer_find(stage, "box", &self->box));
  YOKE_TRY(yoke_buffer_find(stage, "time", &self->clock));

  YOKE_TRY(create_scratch(stage, "origins", 4, 0, &self->origins));
  YOKE_TRY(create_scratch(stage, "squares", 0, 0, &self->squares));
  YOKE_TRY(create_scratch(stage, "sum", 0, 1, &self->sum));
  YOKE_TRY(md->add_array(md, self->origins));

  char area[32];
  snprintf(area, sizeof area, "%s2", yoke_buffer_describe(self->position)->unit);
  YOKE_TRY(create_series(stage, "time", yoke_buffer_describe(self->clock)->unit, &self->time));
  YOKE_TRY(create_series(stage, "value", area, &self->value));
  return yoke_program_build(stage,
                            YOKE_SPEC(yoke_program_spec, .file = "msd/displacement.h",
                                      .sources = msd_kernels, .collective = true),
                            &self->program);
}

static yoke_status measure(yoke_stage *stage, msd *self, double *mean) {
  const int64_t atoms = yoke_buffer_rows(self->origins);
  YOKE_TRY(yoke_buffer_reset(self->squares, atoms));
  YOKE_TRY(YOKE_LAUNCH(self->program, "msd_square_displacements", YOKE_GRID(atoms),
                       YOKE_ROWS(self->position, YOKE_READ, 0, atoms),
                       YOKE_ROWS(self->image, YOKE_READ, 0, atoms), YOKE_IN(self->box),
                       YOKE_INOUT(self->origins), YOKE_OUT(self->squares)));
  YOKE_TRY(yoke_buffer_reduce(self->squares, YOKE_SUM, self->sum));
  const double *sum = yoke_buffer_host(self->sum, YOKE_READ);
  if (!sum) return YOKE_FAILED;
  double totals[] = {*sum, (double)atoms};
  YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(stage), YOKE_SUM, YOKE_DOUBLE, totals, 2));
  *mean = totals[1] > 0 ? totals[0] / totals[1] : 0;
  return YOKE_OK;
}

// Since the first sample. It goes on where a script sets md's clock back.
static yoke_status find_elapsed_time(msd *self, double *elapsed) {
  const double *now = yoke_buffer_host(self->clock, YOKE_READ);
  if (!now) return YOKE_FAILED;
  if (yoke_buffer_rows(self->time.buffer) == 0 || *now < self->latest)
    self->start += *now - self->latest;
  self->latest = *now;
  *elapsed = *now - self->start;
  return YOKE_OK;
}

static yoke_status append(yoke_stage *stage, series *to, double value) {
  const yoke_buffer_spec *spec = yoke_buffer_describe(to->buffer);
  if (!to->dataset)
    YOKE_TRY(
        yoke_dataset_create(stage,
                            YOKE_SPEC(yoke_dataset_spec, .path = spec->name, .type = YOKE_DOUBLE,
                                      .unit = spec->unit, .replicated = true),
                            &to->dataset));
  const int64_t rows = yoke_buffer_rows(to->buffer);
  YOKE_TRY(yoke_buffer_resize(to->buffer, rows + 1));
  double *row = yoke_buffer_host_rows(to->buffer, YOKE_WRITE, rows, 1);
  if (!row) return YOKE_FAILED;
  *row = value;
  return yoke_dataset_append(to->dataset, &value, 1);
}

static yoke_status run(yoke_stage *stage, void *state) {
  msd *self = state;
  double elapsed = 0, mean = 0;
  YOKE_TRY(measure(stage, self, &mean));
  YOKE_TRY(find_elapsed_time(self, &elapsed));
  const bool is_first = !self->time.dataset;
  YOKE_TRY(append(stage, &self->time, elapsed));
  YOKE_TRY(append(stage, &self->value, mean));
  if (is_first) {
    YOKE_TRY(yoke_attribute_text(stage, "value", "long_name", "mean squared displacement"));
    YOKE_TRY(yoke_store_plot(stage, ".", "value", "time"));
  }
  return yoke_store_commit(stage);
}

// md keeps the origins.
static yoke_status keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  (void)stage;
  msd *self = state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "start", YOKE_DOUBLE, self->start));
  YOKE_TRY(YOKE_KEEP(checkpoint, "latest", YOKE_DOUBLE, self->latest));
  YOKE_TRY(yoke_checkpoint_buffer(checkpoint, "time", self->time.buffer));
  return yoke_checkpoint_buffer(checkpoint, "value", self->value.buffer);
}

static const yoke_port reads[] = {{"position", "of each atom"},
                                  {"image", "how often each atom has crossed the box"},
                                  {"box", "the low corner and the three edges"},
                                  {"time", "the simulated time"},
                                  {0}};
static const yoke_port writes[] = {{"time", "of each sample, since the first"},
                                   {"value", "the mean squared displacement at each sample"},
                                   {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,       .name = "msd",
               .version = MSD_VERSION, .summary = "mean squared displacement of md's atoms",
               .reads = reads,         .writes = writes,
               .create = create,       .run = run,
               .save = keep,           .restore = keep,
               .destroy = free};
