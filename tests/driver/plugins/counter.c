// A parent: jumps from one due step to the next, with the step's square in a buffer.
#include "trace.h"

typedef struct counter {
  yoke_stage *stage;
  yoke_buffer *square;
  counter_interface interface;
} counter;

static yoke_status make_buffer(yoke_stage *stage, const char *name, yoke_buffer **buffer) {
  return yoke_buffer_create(
      stage,
      YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_INT64, .replicated = true, .rows = 1),
      buffer);
}

static yoke_status create(yoke_stage *stage, void **state) {
  counter *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  *self = (counter){.stage = stage, .interface.owner = yoke_stage_name(stage)};
  trace(stage, "create");
  yoke_buffer *secret;
  YOKE_TRY(make_buffer(stage, "secret", &secret));
  YOKE_TRY(make_buffer(stage, "square", &self->square));
  return yoke_stage_offer(stage, "counter", 2, &self->interface);
}

static yoke_status visit(counter *self, int64_t step) {
  int64_t *square = yoke_buffer_host(self->square, YOKE_WRITE);
  if (!square) return YOKE_FAILED;
  *square = step * step;
  return yoke_stage_run_children(self->stage, step);
}

static yoke_status run(yoke_stage *stage, void *state) {
  const int64_t steps = yoke_option_integer(stage, "steps");
  trace(stage, "run");
  for (int64_t step = 0; step <= steps; step = yoke_stage_next_due(stage, step))
    YOKE_TRY(visit(state, step));
  return visit(state, steps); // may repeat a step, as a second run of a script does
}

static void destroy(void *state) {
  counter *self = state;
  trace(self->stage, "destroy");
  free(self);
}

YOKE_PLUGIN = {
    YOKE_PLUGIN_HEAD,
    .name = "counter",
    .options =
        (const yoke_option[]){{.name = "steps", .type = YOKE_OPTION_INTEGER, .required = true},
                              {0}},
    .writes = (const yoke_port[]){{"square", "The step, squared."}, {"promised", NULL}, {0}},
    .create = create,
    .run = run,
    .finish = trace_finish,
    .destroy = destroy};
