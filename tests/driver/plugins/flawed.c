// A sound plugin, but for the mistakes that its option `flaw` names.
#include <signal.h>
#include <yoke/yoke.h>

extern const yoke_source flawed_kernels[];

enum { ROWS = 8, STEPS = 40 };

typedef struct flawed {
  const char *flaw;
  int64_t step;
  double factor;
  char *note;
  yoke_buffer *values, *turn;
  yoke_program *program;
} flawed;

static bool has(const flawed *self, const char *flaw) { return strstr(self->flaw, flaw); }

static yoke_status make(yoke_stage *stage, const char *name, yoke_type type, yoke_buffer **buffer) {
  YOKE_TRY(yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = name, .type = type, .rows = ROWS), buffer));
  return yoke_buffer_zero(*buffer);
}

static yoke_status create(yoke_stage *stage, void **state) {
  flawed *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  self->flaw = yoke_option_text(stage, "flaw");
  if (has(self, "picky") && strcmp(yoke_stage_device(stage), "cpu") != 0) return YOKE_BAD_INPUT;
  self->factor = 1 + (has(self, "typo") ? yoke_option_real(stage, "flwa") : 0);
  YOKE_TRY(make(stage, has(self, "name") ? "valeu" : "value", YOKE_DOUBLE, &self->values));
  YOKE_TRY(make(stage, "turn", YOKE_INT32, &self->turn));
  const yoke_constant constants[] = {YOKE_INT_CONSTANT("ORDER", has(self, "order")),
                                     YOKE_INT_CONSTANT("DEVICE", has(self, "device")),
                                     YOKE_INT_CONSTANT("CHAOS", has(self, "chaos"))};
  return yoke_program_build(stage,
                            YOKE_SPEC(yoke_program_spec, .file = "flawed.h",
                                      .sources = flawed_kernels, .constants = constants,
                                      .constant_count = YOKE_COUNT(constants)),
                            &self->program);
}

static yoke_status take_step(yoke_stage *stage, flawed *self) {
  yoke_buffer *scratch;
  YOKE_TRY(make(stage, "scratch", YOKE_DOUBLE, &scratch));
  if (!has(self, "hoard")) yoke_buffer_destroy(scratch);
  if (!has(self, "leak")) free(self->note);
  self->note = strdup("123456789");
  if (has(self, "crash")) raise(SIGKILL);
  if (has(self, "stall") && getenv("LSAN_OPTIONS")) raise(SIGSTOP);

  const yoke_access access = has(self, "access")   ? YOKE_READ
                             : has(self, "poison") ? YOKE_WRITE
                                                   : YOKE_READ_WRITE;
  self->factor *= 0.99;
  self->step++;
  return YOKE_LAUNCH(self->program, "grow", YOKE_GRID(ROWS), YOKE_VALUE(double, self->factor),
                     YOKE_INOUT(self->turn), YOKE_ROWS(self->values, access, 0, ROWS));
}

static yoke_status run(yoke_stage *stage, void *state) {
  flawed *self = state;
  while (self->step < STEPS) {
    YOKE_TRY(take_step(stage, self));
    YOKE_TRY(yoke_checkpoint_point(stage));
  }
  return yoke_store_buffer(stage, "value", self->values);
}

static yoke_status keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  (void)stage;
  flawed *self = state;
  if (has(self, "amnesia")) return YOKE_OK;
  if (!has(self, "forgetful")) YOKE_TRY(YOKE_KEEP(checkpoint, "factor", YOKE_DOUBLE, self->factor));
  YOKE_TRY(YOKE_KEEP(checkpoint, "step", YOKE_INT64, self->step));
  YOKE_TRY(yoke_checkpoint_buffer(checkpoint, "turn", self->turn));
  return yoke_checkpoint_buffer(checkpoint, "value", self->values);
}

static void destroy(void *state) {
  flawed *self = state;
  free(self->note);
  free(self);
}

static const yoke_option options[] = {
    {.name = "flaw", .type = YOKE_OPTION_TEXT, .fallback = "none"}, {0}};
static const yoke_port writes[] = {{.name = "value"}, {.name = "rare?"}, {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "flawed", .options = options,
               .writes = writes, .create = create, .run = run,
               .save = keep,     .restore = keep,  .destroy = destroy};
