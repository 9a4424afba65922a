// Fills and stores a buffer, with an option that breaks its kernel.
#include <yoke/yoke.h>

extern const yoke_source squares_kernels[];

typedef struct squares {
  yoke_program *program;
  yoke_buffer *values;
} squares;

static yoke_status create(yoke_stage *stage, void **state) {
  squares *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  const int64_t count = yoke_option_integer(stage, "count");
  const bool broken = yoke_option_flag(stage, "broken");
  YOKE_TRY(yoke_buffer_create(stage,
                              YOKE_SPEC(yoke_buffer_spec, .name = "value", .type = YOKE_INT64,
                                        .replicated = true, .rows = count),
                              &self->values));
  return yoke_program_build(stage,
                            YOKE_SPEC(yoke_program_spec, .file = "squares.h",
                                      .sources = squares_kernels,
                                      .constants = &YOKE_INT_CONSTANT("BROKEN", broken),
                                      .constant_count = 1, .collective = true),
                            &self->program);
}

static yoke_status run(yoke_stage *stage, void *state) {
  squares *self = state;
  YOKE_TRY(YOKE_LAUNCH(self->program, "square", YOKE_GRID(yoke_buffer_rows(self->values)),
                       YOKE_OUT(self->values)));
  return yoke_store_buffer(stage, "value", self->values);
}

static const yoke_option options[] = {
    {.name = "count", .type = YOKE_OPTION_INTEGER, .fallback = "10", .maximum = 1e9},
    {.name = "broken", .type = YOKE_OPTION_FLAG, .fallback = "false"},
    {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "squares", .options = options,
               .create = create, .run = run,        .destroy = free};
