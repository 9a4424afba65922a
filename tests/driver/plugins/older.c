// A plugin as if built against a release whose structs ended earlier than today's.
#include <stdio.h>
#include <yoke/yoke.h>

typedef struct older_option {
  const char *name;
  yoke_option_type type;
  bool required;
  const char *fallback;
} older_option;

static const older_option options[] = {
    {"first", YOKE_OPTION_INTEGER, false, "11"}, {"second", YOKE_OPTION_TEXT, false, "two"}, {0}};
static const char *const writes[] = {"left", "right", NULL};

static yoke_status run(yoke_stage *stage, void *state) {
  (void)state;
  printf("%s %s\n", yoke_option_text(stage, "first"), yoke_option_text(stage, "second"));
  return YOKE_OK;
}

static yoke_status beyond_the_end(yoke_stage *stage, void *state) {
  (void)stage, (void)state;
  abort();
}

YOKE_PLUGIN = {.abi = YOKE_ABI,
               .struct_size = offsetof(yoke_plugin, finish),
               .services_size = offsetof(yoke_services, buffer_create),
               .option_size = sizeof(older_option),
               .port_size = sizeof *writes,
               .name = "older",
               .options = (const yoke_option *)options,
               .writes = (const yoke_port *)writes,
               .run = run,
               .finish = beyond_the_end};
