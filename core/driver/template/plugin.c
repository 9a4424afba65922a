// The host's side: options, buffers, launches and output. Each rank takes a share of the strips.
#include <yoke/yoke.h>

#include <stdio.h>

// The text of kernels.h, which the build embeds.
extern const yoke_source PLUGIN_SYMBOL_kernels[];

typedef struct integral {
  int64_t strips, first; // of all ranks, and this rank's first
  yoke_buffer *areas, *sum;
  yoke_program *program;
} integral;

// The state, the buffers and the program belong to the stage, which frees them.
static yoke_status create(yoke_stage *stage, void **state) {
  integral *self = *state = yoke_stage_reserve(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;

  int64_t rows;
  self->strips = yoke_option_integer(stage, "strips");
  yoke_comm_share(yoke_stage_comm(stage), self->strips, &self->first, &rows);

  YOKE_TRY(yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = "areas", .type = YOKE_DOUBLE, .rows = rows),
      &self->areas));
  YOKE_TRY(yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = "sum", .type = YOKE_DOUBLE, .rows = 1),
      &self->sum));
  return yoke_program_build(
      stage, YOKE_SPEC(yoke_program_spec, .file = "kernels.h", .sources = PLUGIN_SYMBOL_kernels),
      &self->program);
}

// Each use of a buffer says whether it reads or writes. yoke copies and waits where that needs it.
static yoke_status run(yoke_stage *stage, void *state) {
  const integral *self = state;
  YOKE_TRY(YOKE_LAUNCH(self->program, "measure_strips", YOKE_GRID(yoke_buffer_rows(self->areas)),
                       YOKE_VALUE(int64_t, self->first),
                       YOKE_VALUE(double, 1.0 / (double)self->strips), YOKE_OUT(self->areas)));
  YOKE_TRY(yoke_buffer_reduce(self->areas, YOKE_SUM, self->sum));

  const double *sum = yoke_buffer_host(self->sum, YOKE_READ);
  if (!sum) return YOKE_FAILED;
  double area = *sum;
  yoke_comm *comm = yoke_stage_comm(stage);
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_SUM, YOKE_DOUBLE, &area, 1));
  if (yoke_comm_rank(comm) == 0) printf("area = %.9f\n", area);

  YOKE_TRY(yoke_store_buffer(stage, "areas", self->areas));
  YOKE_TRY(yoke_store_plot(stage, ".", "areas", NULL));
  return yoke_store_array(
      stage, YOKE_SPEC(yoke_dataset_spec, .path = "area", .type = YOKE_DOUBLE, .replicated = true),
      &area, 1);
}

static const yoke_option options[] = {{.name = "strips",
                                       .type = YOKE_OPTION_INTEGER,
                                       .fallback = "1000",
                                       .minimum = 1,
                                       .maximum = 1e9,
                                       .help = "How many strips the area is cut into."},
                                      {0}};

// What later stages may read on the device.
static const yoke_port writes[] = {{"areas", "The area of each strip."}, {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,   .name = "PLUGIN_NAME",
               .version = "0.1",   .summary = "Finds pi as the area under a curve",
               .options = options, .writes = writes,
               .create = create,   .run = run};
