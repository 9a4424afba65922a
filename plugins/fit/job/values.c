#include "job/values.h"

#include <math.h>
#include <strings.h>

int fit_value_count(const yoke_value *value) { return value ? yoke_value_count(value) : 0; }

const yoke_value *fit_value_find(const yoke_value *map, const char *key) {
  for (int i = 0; i < fit_value_count(map); i++) {
    const char *found = yoke_value_key(map, i);
    if (found && strcmp(found, key) == 0) return yoke_value_item(map, i);
  }
  return NULL;
}

yoke_status fit_value_text(yoke_stage *stage, const yoke_value *value, const char *what,
                           fit_text *text) {
  if (!value) return YOKE_OK;
  *text = (fit_text){yoke_value_text(value), yoke_value_origin(value)};
  if (!text->text)
    return FIT_REFUSE(stage, text->origin, "'%s' must be one value, not a list or a map", what);
  return *text->text ? YOKE_OK : FIT_REFUSE(stage, text->origin, "'%s' has no value", what);
}

yoke_status fit_value_flag(yoke_stage *stage, const yoke_value *value, const char *what,
                           bool *flag) {
  if (!value) return YOKE_OK;
  const char *text = yoke_value_text(value);
  *flag = yoke_value_flag(value);
  if (*flag ||
      (text && (!strcasecmp(text, "false") || !strcasecmp(text, "no") || !strcasecmp(text, "off"))))
    return YOKE_OK;
  return FIT_REFUSE(stage, yoke_value_origin(value), "'%s' must be true or false", what);
}

yoke_status fit_value_check_map(yoke_stage *stage, const yoke_value *value, const char *what,
                                const char *const *keys) {
  if (!value) return YOKE_OK;
  if (yoke_value_text(value) || (yoke_value_count(value) && !yoke_value_key(value, 0)))
    return FIT_REFUSE(stage, yoke_value_origin(value), "%s must be a map: {%s: ...}", what,
                      keys ? keys[0] : "NAME");
  for (int i = 0; keys && i < yoke_value_count(value); i++) {
    const char *key = yoke_value_key(value, i);
    if (fit_name_index(keys, key) >= 0) continue;
    return FIT_REFUSE(stage, yoke_value_origin(yoke_value_item(value, i)),
                      "%s has no key '%.80s'; the nearest is '%s'%s", what, key,
                      fit_name_nearest(keys, key),
                      strchr(key, ')') ? " (within {}, a formula with commas needs quotes)" : "");
  }
  return YOKE_OK;
}

static yoke_status resolve_constant(void *context, const yoke_symbol *symbol,
                                    const double *arguments, double *value) {
  (void)context, (void)arguments;
  *value = symbol->entry == 0 ? INFINITY : acos(-1);
  return YOKE_OK;
}

static yoke_status evaluate(yoke_stage *stage, const char *text, double *number) {
  static const yoke_name constants[] = {{.text = "inf"}, {.text = "pi"}, {0}};
  // YAML's spelling of infinity.
  if (strcasecmp(text + (*text == '-' || *text == '+'), ".inf") == 0)
    text = *text == '-' ? "-inf" : "inf";
  yoke_formula *formula;
  YOKE_TRY(yoke_formula_parse(stage, YOKE_SPEC(yoke_formula_spec, .text = text, .names = constants),
                              &formula));
  const yoke_status status = yoke_formula_evaluate(formula, resolve_constant, NULL, number);
  yoke_formula_destroy(formula);
  return status;
}

yoke_status fit_text_number(yoke_stage *stage, fit_text text, const char *what, double *number) {
  if (!text.text || (evaluate(stage, text.text, number) == YOKE_OK && !isnan(*number)))
    return YOKE_OK;
  return FIT_REFUSE(stage, text.origin, "'%s' must be a number, not '%.80s'", what, text.text);
}

yoke_status fit_value_number(yoke_stage *stage, const yoke_value *value, const char *what,
                             double *number) {
  fit_text text = {0};
  YOKE_TRY(fit_value_text(stage, value, what, &text));
  return fit_text_number(stage, text, what, number);
}

// Which letters beyond ASCII count is the parser's business.
static bool is_in_name(unsigned char byte) { return isalnum(byte) || byte == '_' || byte > 0x7f; }

size_t fit_name_length(const char *text) {
  if (isdigit((unsigned char)*text)) return 0;
  size_t length = 0;
  while (is_in_name((unsigned char)text[length])) length++;
  return length;
}

bool fit_is_name(const char *text) { return *text && !text[fit_name_length(text)]; }

int fit_name_index(const char *const *names, const char *name) {
  for (int i = 0; names[i]; i++)
    if (strcmp(names[i], name) == 0) return i;
  return -1;
}

const char *fit_name_nearest(const char *const *names, const char *name) {
  const char *nearest = NULL;
  for (; *names; names++) nearest = yoke_spelling_nearer(name, nearest, *names);
  return nearest;
}
