// A plugin whose descriptor has the one member FIELD set to VALUE. None of its code may run.
#include <yoke/yoke.h>

static bool claims(const char *path, const char *head) {
  (void)path, (void)head;
  abort();
}

static yoke_status run(yoke_stage *stage, void *state) {
  (void)stage, (void)state;
  abort();
}

static const yoke_option options[] = {{.name = "input", .type = YOKE_OPTION_PATH}, {0}};

#pragma GCC diagnostic ignored "-Woverride-init"
YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,        .name = "misfit", .options = options, .claims = claims,
               .input_option = "input", .run = run,       .FIELD = VALUE};
