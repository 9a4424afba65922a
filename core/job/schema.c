#include "job/schema.h"

#include "job/document.h"

static bool has_range(const yoke_option *option) {
  return option->minimum != 0 || option->maximum != 0;
}

static bool is_in_range(const yoke_option *option, double number) {
  return !has_range(option) || (number >= option->minimum && number <= option->maximum);
}

static bool is_choice(const yoke_option *option, const char *text) {
  if (!option->choices) return true;
  for (const char *const *choice = option->choices; *choice; choice++)
    if (strcmp(*choice, text) == 0) return true;
  return false;
}

static bool accepts(const yoke_option *option, const yoke_value *value) {
  bool flag;
  int64_t integer;
  double real;
  if (value->is_null) return false;
  switch (option->type) {
  case YOKE_OPTION_FLAG: return yoke_value_to_flag(value, &flag);
  case YOKE_OPTION_INTEGER:
    return yoke_value_to_integer(value, &integer) && is_in_range(option, (double)integer);
  case YOKE_OPTION_REAL: return yoke_value_to_real(value, &real) && is_in_range(option, real);
  case YOKE_OPTION_TEXT: return value->text && is_choice(option, value->text);
  case YOKE_OPTION_PATH:
  case YOKE_OPTION_OUTPUT: return value->text && *value->text;
  case YOKE_OPTION_LIST: return value->kind == YOKE_LIST;
  case YOKE_OPTION_MAP: return value->kind == YOKE_MAP;
  case YOKE_OPTION_TEXTS: return value->kind != YOKE_MAP;
  }
  return false;
}

static YOKE_PRINTF(2, 3) void extend(char *phrase, const char *format, ...) {
  const size_t length = strlen(phrase);
  va_list values;
  va_start(values, format);
  vsnprintf(phrase + length, YOKE_OPTION_PHRASE_BYTES - length, format, values);
  va_end(values);
}

void yoke_option_phrase(const yoke_option *option, char phrase[YOKE_OPTION_PHRASE_BYTES]) {
  static const char *const types[] = {[YOKE_OPTION_FLAG] = "true or false",
                                      [YOKE_OPTION_INTEGER] = "an integer",
                                      [YOKE_OPTION_REAL] = "a number",
                                      [YOKE_OPTION_TEXT] = "a text",
                                      [YOKE_OPTION_PATH] = "a path",
                                      [YOKE_OPTION_LIST] = "a list",
                                      [YOKE_OPTION_MAP] = "a map",
                                      [YOKE_OPTION_TEXTS] = "a text or a list",
                                      [YOKE_OPTION_OUTPUT] = "a path to write"};
  phrase[0] = '\0';
  if (option->type == YOKE_OPTION_TEXT && option->choices) {
    for (int i = 0; option->choices[i]; i++)
      extend(phrase, "%s%s", i ? ", " : "one of ", option->choices[i]);
    return;
  }
  extend(phrase, "%s", types[option->type]);
  if (!has_range(option)) return;
  if (option->maximum >= (double)INT64_MAX)
    extend(phrase, " of at least %.15g", option->minimum);
  else if (option->minimum <= (double)INT64_MIN)
    extend(phrase, " of at most %.15g", option->maximum);
  else
    extend(phrase, " from %.15g to %.15g", option->minimum, option->maximum);
}

static yoke_status refuse(yoke_error *error, const yoke_option *option, const yoke_value *value) {
  char phrase[YOKE_OPTION_PHRASE_BYTES];
  yoke_option_phrase(option, phrase);
  if (value->is_null)
    extend(phrase, ", but has no value");
  else if (value->text)
    extend(phrase, ", not '%.80s'", value->text);
  else
    extend(phrase, ", not %s", value->kind == YOKE_MAP ? "a map" : "a list");
  return yoke_fail(error, YOKE_BAD_INPUT, "%s: '%s' must be %s", value->origin, option->name,
                   phrase);
}

yoke_status yoke_setting_assign(yoke_setting *setting, yoke_arena *arena, const yoke_value *value,
                                const char *folder) {
  if (!accepts(setting->option, value)) return refuse(arena->error, setting->option, value);
  if (yoke_option_is_path(setting->option) && value->text[0] != '/') {
    const char *path = yoke_arena_print(arena, "%s%s", folder, value->text);
    value = path ? yoke_value_create_scalar(arena, path, value->origin) : NULL;
    if (!value) return YOKE_FAILED;
  }
  setting->value = value;
  setting->folder = folder;
  return YOKE_OK;
}

yoke_status yoke_setting_default(yoke_setting *setting, yoke_arena *arena, const char *plugin,
                                 const char *folder) {
  const yoke_option *option = setting->option;
  if (setting->value || !option->fallback) return YOKE_OK;
  const char *origin = yoke_arena_print(arena, "the default of %s.%s", plugin, option->name);
  if (!origin) return YOKE_FAILED;

  setting->is_default = true;
  const yoke_value *value;
  if (*option->fallback)
    YOKE_TRY(yoke_document_read_word(arena, origin, option->fallback, &value));
  else
    value = yoke_value_create_scalar(arena, "", origin);
  return value ? yoke_setting_assign(setting, arena, value, folder) : YOKE_FAILED;
}
