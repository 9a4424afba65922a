// Holds values against the options that a plugin declares.
#ifndef YOKE_JOB_SCHEMA_H
#define YOKE_JOB_SCHEMA_H

#include "job/value.h"

// An option of one stage, with its value or NULL.
typedef struct yoke_setting {
  const yoke_option *option;
  const yoke_value *value;
  const char *folder; // from which the value's relative paths start
  bool is_default;
} yoke_setting;

static inline bool yoke_option_is_path(const yoke_option *option) {
  return option->type == YOKE_OPTION_PATH || option->type == YOKE_OPTION_OUTPUT;
}

// Checks the value and takes it. A relative path gets `folder` ("" or "a/b/") put before it.
yoke_status yoke_setting_assign(yoke_setting *setting, yoke_arena *arena, const yoke_value *value,
                                const char *folder);

// Gives an unset option its default. `plugin` names it in messages.
yoke_status yoke_setting_default(yoke_setting *setting, yoke_arena *arena, const char *plugin,
                                 const char *folder);

// What the option accepts, in words: "an integer from 1 to 1024", "one of fast, exact".
enum { YOKE_OPTION_PHRASE_BYTES = 512 };
void yoke_option_phrase(const yoke_option *option, char phrase[YOKE_OPTION_PHRASE_BYTES]);

#endif
