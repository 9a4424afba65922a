// Prints its options as JSON. It claims files that start with "echo".
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <yoke/yoke.h>

static const char *const modes[] = {"fast", "exact", NULL};

static const yoke_option options[] = {
    {.name = "input", .type = YOKE_OPTION_PATH},
    {.name = "folder", .type = YOKE_OPTION_PATH, .fallback = "."},
    {.name = "words", .type = YOKE_OPTION_LIST, .fallback = "[]"},
    {.name = "loud", .type = YOKE_OPTION_FLAG, .fallback = "false"},
    {.name = "count", .type = YOKE_OPTION_INTEGER, .fallback = "3", .maximum = INFINITY},
    {.name = "cutoff",
     .type = YOKE_OPTION_REAL,
     .fallback = "2.5",
     .unit = "nm",
     .minimum = -1,
     .maximum = 10,
     .help = "How far to look."},
    {.name = "mode", .type = YOKE_OPTION_TEXT, .fallback = "fast", .choices = modes},
    {.name = "title", .type = YOKE_OPTION_TEXT},
    {.name = "table", .type = YOKE_OPTION_MAP},
    {0}};

static void print_value(const yoke_value *value) {
  if (yoke_value_text(value)) {
    printf("\"%s\"", yoke_value_text(value));
    return;
  }
  const bool has_keys = yoke_value_key(value, 0);
  putchar(has_keys ? '{' : '[');
  for (int i = 0; i < yoke_value_count(value); i++) {
    if (i > 0) printf(", ");
    if (has_keys) printf("\"%s\": ", yoke_value_key(value, i));
    print_value(yoke_value_item(value, i));
  }
  putchar(has_keys ? '}' : ']');
}

static void print_option(const yoke_option *option, const yoke_value *value) {
  printf(", \"%s\": ", option->name);
  if (!value)
    printf("null");
  else if (option->type == YOKE_OPTION_FLAG)
    printf("%s", yoke_value_flag(value) ? "true" : "false");
  else if (option->type == YOKE_OPTION_INTEGER)
    printf("%" PRId64, yoke_value_integer(value));
  else if (option->type == YOKE_OPTION_REAL)
    printf("%.17g", yoke_value_real(value));
  else
    print_value(value);
}

static yoke_status run(yoke_stage *stage, void *state) {
  (void)state;
  if (yoke_comm_rank(yoke_stage_comm(stage)) > 0) return YOKE_OK;
  printf("{\"stage\": \"%s\", \"precision\": %d", yoke_stage_name(stage),
         yoke_stage_precision(stage));
  for (const yoke_option *option = options; option->name; option++)
    print_option(option, yoke_stage_option(stage, option->name));
  printf("}\n");
  return YOKE_OK;
}

static bool claims(const char *path, const char *head) {
  (void)path;
  return strncmp(head, "echo", 4) == 0;
}

YOKE_PLUGIN = {
    YOKE_PLUGIN_HEAD,   .name = "echo",   .version = "1.2",        .summary = "Prints its options",
    .options = options, .claims = claims, .input_option = "input", .arguments_option = "words",
    .run = run};
