// Prints another stage's buffer. It is built with and without a port that reads of a parent.
#include "trace.h"

#include <inttypes.h>

static const yoke_option options[] = {
    {.name = "buffer", .type = YOKE_OPTION_TEXT, .fallback = "square"},
    {.name = "version", .type = YOKE_OPTION_INTEGER, .fallback = "1"},
    {0}};

static yoke_status create(yoke_stage *stage, void **state) {
  const int version = (int)yoke_option_integer(stage, "version");
  const counter_interface *counter = yoke_stage_interface(stage, "counter", version);
  if (!counter) return YOKE_BAD_INPUT;
  trace(stage, "create on %s", counter->owner);
  yoke_buffer *buffer;
  YOKE_TRY(yoke_buffer_find(stage, yoke_option_text(stage, "buffer"), &buffer));
  *state = buffer;
  return YOKE_OK;
}

static yoke_status run(yoke_stage *stage, void *state) {
  const int64_t *value = yoke_buffer_host(state, YOKE_READ);
  if (!value) return YOKE_FAILED;
  trace(stage, "%" PRId64 " %" PRId64, yoke_stage_step(stage), *value);
  return YOKE_OK;
}

static const yoke_port reads[] = {{.name = PORT}, {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "watcher", .options = options,    .reads = reads,
               .create = create, .run = run,        .finish = trace_finish};
