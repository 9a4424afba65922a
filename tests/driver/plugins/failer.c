// Fails in one phase, on one rank or on all, while the other ranks wait in a collective call.
#include <yoke/yoke.h>

static const yoke_option options[] = {
    {.name = "phase", .type = YOKE_OPTION_TEXT, .required = true},
    {.name = "rank", .type = YOKE_OPTION_INTEGER},
    {.name = "silent", .type = YOKE_OPTION_FLAG, .fallback = "false"},
    {0}};

static yoke_status pass(yoke_stage *stage, const char *phase) {
  yoke_comm *comm = yoke_stage_comm(stage);
  const yoke_value *rank = yoke_stage_option(stage, "rank");
  if (strcmp(phase, yoke_option_text(stage, "phase")) == 0 &&
      (!rank || yoke_value_integer(rank) == yoke_comm_rank(comm))) {
    if (yoke_option_flag(stage, "silent")) return YOKE_FAILED;
    return yoke_stage_fail(stage, YOKE_FAILED, "gave up in %s", phase);
  }
  int64_t ranks = 1;
  return yoke_comm_reduce(comm, YOKE_SUM, YOKE_INT64, &ranks, 1);
}

static yoke_status create(yoke_stage *stage, void **state) {
  (void)state;
  return pass(stage, "create");
}

static yoke_status run(yoke_stage *stage, void *state) {
  (void)state;
  return pass(stage, "run");
}

static yoke_status finish(yoke_stage *stage, void *state) {
  (void)state;
  return pass(stage, "finish");
}

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "failer", .options = options,
               .create = create, .run = run,       .finish = finish};
