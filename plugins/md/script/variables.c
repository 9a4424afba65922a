#include "script/formulas.h"
#include "script/list.h"
#include "script/state.h"

enum { MAX_DEPTH = 64 };

typedef enum variable_style { INDEX, STRING, EQUAL, DELETE } variable_style;
static const char *const STYLES[] = {"index", "string", "equal", "delete", NULL};

typedef struct md_variable {
  char *name, *text;
  variable_style style;
  yoke_formula *formula; // of the style equal
  bool evaluating;
  bool holds_stand_in;
} md_variable;

static md_variable *find(const md_variables *variables, const char *name) {
  for (int k = 0; k < variables->count; k++)
    if (!strcmp(variables->items[k].name, name)) return &variables->items[k];
  return NULL;
}

static yoke_status require(md_simulation *simulation, const md_words *words, const char *name,
                           md_variable **variable) {
  const md_variables *variables = &simulation->script->variables;
  *variable = find(variables, name);
  if (*variable) {
    simulation->script->used_stand_in |= (*variable)->holds_stand_in;
    return YOKE_OK;
  }
  const char *nearest = NULL;
  for (int k = 0; k < variables->count; k++)
    nearest = yoke_spelling_nearer(name, nearest, variables->items[k].name);
  if (nearest && yoke_spelling_distance(name, nearest) <= (int)strlen(name) / 2)
    return md_refuse(words, "there is no variable '%s'; the nearest is '%s'", name, nearest);
  return md_refuse(words, "there is no variable '%s'; define it, or pass -var %s VALUE", name,
                   name);
}

static void clear(md_variable *variable) {
  free(variable->name);
  free(variable->text);
  if (variable->formula) yoke_formula_destroy(variable->formula);
}

static void discard(md_variables *variables, const char *name) {
  md_variable *variable = find(variables, name);
  if (!variable) return;
  clear(variable);
  *variable = variables->items[--variables->count];
}

void md_variables_free(md_variables *variables) {
  for (int k = 0; k < variables->count; k++) clear(&variables->items[k]);
  free(variables->items);
}

static bool is_valid_name(const char *name) {
  const char *end = name;
  while (isalnum((unsigned char)*end) || *end == '_') end++;
  return end != name && !*end;
}

static yoke_status define(md_simulation *simulation, md_words *words, const char *name,
                          variable_style style, const char *text) {
  md_variables *variables = &simulation->script->variables;
  const md_variable *old = find(variables, name);
  if (old && style == INDEX) return YOKE_OK; // which is how -var overrides a script
  if (old && old->style != style)
    return md_refuse(words,
                     "'%s' already has the style %s; a variable that -var sets must be an "
                     "index variable, and any other must be deleted first",
                     name, STYLES[old->style]);
  md_variable *grown =
      md_list_grow(simulation->stage, variables->items, variables->count, sizeof *grown);
  if (!grown) return YOKE_FAILED;
  variables->items = grown;

  md_variable variable = {.style = style, .holds_stand_in = simulation->script->used_stand_in};
  if (style == EQUAL) YOKE_TRY(md_formula_parse(words, text, &variable.formula));
  variable.name = md_text_copy(simulation->stage, name);
  variable.text = md_text_copy(simulation->stage, text);
  if (!variable.name || !variable.text) {
    clear(&variable);
    return YOKE_FAILED;
  }
  discard(variables, name);
  grown[variables->count++] = variable;
  return YOKE_OK;
}

yoke_status md_variables_preset(md_simulation *simulation) {
  const md_job *job = simulation->script->job;
  for (int k = 0; k < job->preset_count; k++) {
    const md_preset *preset = &job->presets[k];
    if (!is_valid_name(preset->name))
      return yoke_stage_fail(job->stage, YOKE_BAD_INPUT,
                             "%s: the variable name '%s' may hold only letters, digits and _",
                             preset->origin, preset->name);
    YOKE_TRY(define(simulation, NULL, preset->name, INDEX, preset->value));
  }
  return YOKE_OK;
}

// A formula may have blanks in it without quotes around it.
static yoke_status define_formula(md_simulation *simulation, md_words *words, const char *name) {
  if (!md_words_left(words)) return md_refuse(words, "the formula is missing");
  char *text = yoke_stage_allocate(words->stage, MD_MAX_LINE_BYTES, 1), *end = text;
  if (!text) return YOKE_FAILED;
  while (md_words_left(words))
    end = stpcpy(stpcpy(end, end == text ? "" : " "), words->words[words->next++]);
  const yoke_status status = define(simulation, words, name, EQUAL, text);
  free(text);
  return status;
}

static yoke_status variable_command(md_simulation *simulation, md_words *words) {
  const char *name = NULL, *text = NULL;
  int style = 0;
  YOKE_TRY(md_words_text(words, "the name", &name));
  YOKE_TRY(md_words_choice(words, "style", STYLES, &style));
  if (!is_valid_name(name))
    return md_refuse(words, "the name '%s' may hold only letters, digits and _", name);
  if (style == EQUAL) return define_formula(simulation, words, name);
  if (style == DELETE) {
    discard(&simulation->script->variables, name);
    return YOKE_OK;
  }
  YOKE_TRY(md_words_text(words, "the value", &text));
  if (style == INDEX) words->next = words->count; // without `next`, only the first is ever used
  return define(simulation, words, name, style, text);
}

const md_command md_variable_commands[] = {{"variable", variable_command}, {0}};

static yoke_status evaluate(md_simulation *simulation, const md_words *words, md_variable *variable,
                            double *value) {
  md_variables *variables = &simulation->script->variables;
  if (variable->evaluating)
    return md_refuse(words, "the variable '%s' depends on itself", variable->name);
  if (variables->depth == MAX_DEPTH)
    return md_refuse(words, "variables refer to each other more than %d deep", MAX_DEPTH);
  variable->evaluating = true;
  variables->depth++;
  const yoke_status status = md_formula_evaluate(simulation, words, variable->formula, value);
  variables->depth--;
  variable->evaluating = false;
  return status;
}

yoke_status md_variable_value(md_simulation *simulation, const md_words *words, const char *name,
                              double *value) {
  md_variable *variable = NULL;
  YOKE_TRY(require(simulation, words, name, &variable));
  if (variable->style == EQUAL) return evaluate(simulation, words, variable, value);
  md_words number = *words;
  number.words = (char *[]){words->count ? words->words[0] : "variable", variable->text};
  number.count = 2;
  number.next = 1;
  char what[96];
  snprintf(what, sizeof what, "the variable '%s'", name);
  return md_words_real(&number, what, value);
}

yoke_status md_variable_text(md_simulation *simulation, const md_words *words, const char *name,
                             char number[MD_FORMATTED_BYTES], const char **text) {
  md_variable *variable = NULL;
  YOKE_TRY(require(simulation, words, name, &variable));
  *text = variable->text;
  if (variable->style != EQUAL) return YOKE_OK;
  double value = 0;
  YOKE_TRY(evaluate(simulation, words, variable, &value));
  snprintf(number, MD_FORMATTED_BYTES, "%.15g", value);
  *text = number;
  return YOKE_OK;
}
