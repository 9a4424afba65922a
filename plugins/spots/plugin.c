// Simulated images of spots, on which to try and to time batches of fits.
#include <string.h>
#include <yoke/yoke.h>

extern const yoke_source spots_kernels[];

// In the order of the kernel's parameters.
enum { IMAGE, X, Y, HEIGHT_GUESS, WIDTH_GUESS, OFFSET_GUESS, BUFFERS };

static const yoke_port writes[] = {
    {"image", "counts: a Gaussian of height 500 on an offset of 10, with Poisson noise"},
    {"x", "the true centre along the last axis, within half a pixel of the middle"},
    {"y", "the same along the other axis"},
    {"height_guess", "a start value, up to 20% off"},
    {"width_guess", "likewise"},
    {"offset_guess", "likewise"},
    {0}};

typedef struct spots {
  yoke_program *program;
  yoke_buffer *buffers[BUFFERS];
  int64_t first, count; // of this rank
  int side;
  int32_t batch; // the next
} spots;

static bool says(const yoke_value *value, const char *word) {
  return yoke_value_text(value) && strcmp(yoke_value_text(value), word) == 0;
}

static yoke_status check_batches(yoke_stage *stage) {
  const yoke_value *batches = yoke_stage_option(stage, "batches");
  for (int k = 0; batches && k < yoke_value_count(batches); k++) {
    const yoke_value *place = yoke_value_item(batches, k);
    if (!says(place, "host") && !says(place, "device"))
      return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s: a batch is left on 'host' or on 'device'",
                             yoke_value_origin(place));
  }
  return YOKE_OK;
}

static yoke_status create(yoke_stage *stage, void **state) {
  spots *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  YOKE_TRY(check_batches(stage));
  const yoke_comm *comm = yoke_stage_comm(stage);
  const int64_t total = yoke_option_integer(stage, "count");
  self->first = total * yoke_comm_rank(comm) / yoke_comm_size(comm);
  self->count = total * (yoke_comm_rank(comm) + 1) / yoke_comm_size(comm) - self->first;
  self->side = (int)yoke_option_integer(stage, "side");
  for (int k = 0; k < BUFFERS; k++) {
    const int side = k == IMAGE ? self->side : 0;
    YOKE_TRY(yoke_buffer_create(stage,
                                YOKE_SPEC(yoke_buffer_spec, .name = writes[k].name,
                                          .type = YOKE_FLOAT, .row_shape = {side, side}),
                                &self->buffers[k]));
  }
  return yoke_program_build(stage,
                            YOKE_SPEC(yoke_program_spec, .file = "spots/draw.c",
                                      .sources = spots_kernels, .collective = true),
                            &self->program);
}

static yoke_status draw(yoke_stage *stage, const spots *self, bool for_host) {
  yoke_buffer *const *buffers = self->buffers;
  for (int k = 0; k < BUFFERS; k++) YOKE_TRY(yoke_buffer_reset(buffers[k], self->count));
  const double width = yoke_option_real(stage, "width");
  YOKE_TRY(YOKE_LAUNCH(self->program, "spots_draw", YOKE_GRID(self->count),
                       YOKE_VALUE(int64_t, self->first), YOKE_VALUE(int32_t, self->side),
                       YOKE_VALUE(double, width), YOKE_OUT(buffers[IMAGE]), YOKE_OUT(buffers[X]),
                       YOKE_OUT(buffers[Y]), YOKE_OUT(buffers[HEIGHT_GUESS]),
                       YOKE_OUT(buffers[WIDTH_GUESS]), YOKE_OUT(buffers[OFFSET_GUESS])));
  // Access for writing leaves the rows valid on the host alone.
  for (int k = 0; for_host && k < BUFFERS; k++)
    if (!yoke_buffer_host(buffers[k], YOKE_READ_WRITE)) return YOKE_FAILED;
  return yoke_stream_wait(stage, NULL); // so that none of this counts as a child's time
}

static yoke_status run(yoke_stage *stage, void *state) {
  spots *self = state;
  const yoke_value *batches = yoke_stage_option(stage, "batches");
  const int count = batches ? yoke_value_count(batches) : 1;
  for (int k = self->batch; k < count; k++) {
    YOKE_TIMED(stage, "draw",
               draw(stage, self, batches && says(yoke_value_item(batches, k), "host")));
    YOKE_TRY(yoke_stage_run_children(stage, k));
    self->batch = (k + 1) % count;
    if (self->batch) YOKE_TRY(yoke_checkpoint_point(stage));
  }
  YOKE_TRY(yoke_store_buffer(stage, "x", self->buffers[X]));
  return yoke_store_buffer(stage, "y", self->buffers[Y]);
}

static yoke_status keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  (void)stage;
  return YOKE_KEEP(checkpoint, "batch", YOKE_INT32, ((spots *)state)->batch);
}

static const yoke_option options[] = {
    {.name = "count",
     .type = YOKE_OPTION_INTEGER,
     .fallback = "10000",
     .maximum = 1e10,
     .help = "the number of images"},
    {.name = "side",
     .type = YOKE_OPTION_INTEGER,
     .fallback = "7",
     .unit = "pixel",
     .minimum = 1,
     .maximum = 1024,
     .help = "of an image"},
    {.name = "width",
     .type = YOKE_OPTION_REAL,
     .fallback = "1",
     .unit = "pixel",
     .minimum = 0.01,
     .maximum = 1024,
     .help = "a spot's standard deviation"},
    {.name = "batches",
     .type = YOKE_OPTION_LIST,
     .help = "where the images are left, host or device, for each time that the children get them; "
             "by default once, on the device"},
    {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,
               .name = "spots",
               .version = SPOTS_VERSION,
               .summary = "simulated images of Gaussian spots, for batches of fits",
               .options = options,
               .writes = writes,
               .create = create,
               .run = run,
               .save = keep,
               .restore = keep,
               .destroy = free};
