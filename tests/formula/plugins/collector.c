// Prints the greetings that plugins offer.
#include <stdio.h>
#include <yoke/yoke.h>

static yoke_status run(yoke_stage *stage, void *state) {
  (void)state;
  const int version = (int)yoke_option_integer(stage, "version");
  const void *const *tables;
  YOKE_TRY(yoke_stage_collect_offers(stage, "greeting", version, &tables));
  for (; *tables && yoke_comm_rank(yoke_stage_comm(stage)) == 0; tables++) puts(*tables);
  return YOKE_OK;
}

static const yoke_option options[] = {
    {.name = "version", .type = YOKE_OPTION_INTEGER, .fallback = "1"}, {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "collector", .options = options, .run = run};
