#include "script/formulas.h"
#include "script/list.h"
#include "script/state.h"

#include <inttypes.h>

enum { MAX_DEPTH = 64, MAX_USES = 1000000 };

md_variable *md_variable_find(const md_simulation *simulation, const char *name) {
  const md_variables *variables = &simulation->script->variables;
  const int place = md_index_find(&variables->index, name);
  return place < 0 ? NULL : &variables->items[place];
}

yoke_status md_variable_require(md_simulation *simulation, const md_words *words, const char *name,
                                md_variable **variable) {
  const md_variables *variables = &simulation->script->variables;
  const int place = md_index_find(&variables->index, name);
  *variable = place < 0 ? NULL : &variables->items[place];
  if (place >= 0) {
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

void md_variable_free(md_variable *variable) {
  free(variable->name);
  free(variable->text);
  if (variable->formula) yoke_formula_destroy(variable->formula);
}

void md_variable_delete(md_simulation *simulation, const char *name) {
  md_variables *variables = &simulation->script->variables;
  md_variable *variable = md_variable_find(simulation, name);
  if (!variable) return;
  md_index_remove(&variables->index, name);
  md_variable_free(variable);
  const int place = (int)(variable - variables->items);
  *variable = variables->items[--variables->count];
  if (place < variables->count && *variable->name)
    (void)md_index_put(&variables->index, simulation->stage, variable->name, place);
}

void md_variable_retire(md_simulation *simulation, md_variable *variable) {
  md_index_remove(&simulation->script->variables.index, variable->name);
  *variable->name = '\0';
}

static yoke_status add_place(md_simulation *simulation, const char *name, md_variable **place) {
  yoke_stage *stage = simulation->stage;
  md_variables *variables = &simulation->script->variables;
  md_variable *grown = md_list_grow(stage, variables->items, variables->count, sizeof *grown);
  if (!grown) return YOKE_FAILED;
  variables->items = grown;
  YOKE_TRY(md_index_put(&variables->index, stage, name, variables->count));
  *place = &grown[variables->count++];
  **place = (md_variable){0};
  return YOKE_OK;
}

yoke_status md_variable_put(md_simulation *simulation, const char *name, md_variable *variable) {
  md_variable *place = md_variable_find(simulation, name);
  variable->name = md_text_copy(simulation->stage, name);
  yoke_status status = variable->name ? YOKE_OK : YOKE_FAILED;
  if (status == YOKE_OK && !place) status = add_place(simulation, name, &place);
  md_variable_free(status == YOKE_OK ? place : variable);
  YOKE_TRY(status);
  variable->serial = ++simulation->script->variables.definitions;
  *place = *variable;
  return YOKE_OK;
}

void md_variables_free(md_variables *variables) {
  for (int k = 0; k < variables->count; k++) md_variable_free(&variables->items[k]);
  free(variables->items);
  md_index_free(&variables->index);
}

static size_t measure_text(const void *item) {
  const md_variable *variable = item;
  return variable->last + strlen(variable->text + variable->last) + 1;
}

yoke_status md_variables_keep(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  static const md_member MEMBERS[] = {
      MD_TEXT_MEMBER(md_variable, name),
      MD_MEMBER(md_variable, style),
      MD_MEMBER(md_variable, serial),
      {"text", offsetof(md_variable, text), .measure = measure_text},
      MD_MEMBER(md_variable, number),
      MD_MEMBER(md_variable, format.text),
      MD_MEMBER(md_variable, at),
      MD_MEMBER(md_variable, last),
      MD_MEMBER(md_variable, digits),
      {0}};
  md_variables *variables = &simulation->script->variables;
  YOKE_TRY(md_keep_list(simulation->stage, checkpoint, "variables", MEMBERS,
                        (void *)&variables->items, sizeof *variables->items, &variables->count));
  YOKE_TRY(yoke_checkpoint_values(checkpoint, "variables/definitions", YOKE_INT64,
                                  &variables->definitions, 1));
  md_words place = {.stage = simulation->stage, .file = "the checkpoint"};
  for (int k = 0; k < variables->count && simulation->resuming; k++) {
    md_variable *variable = &variables->items[k];
    if (*variable->name)
      YOKE_TRY(md_index_put(&variables->index, simulation->stage, variable->name, k));
    if (md_variable_has_formula(variable))
      YOKE_TRY(md_formula_parse(&place, variable->text, &variable->formula));
  }
  return YOKE_OK;
}

yoke_status md_variable_enter(md_simulation *simulation, const md_words *words,
                              md_variable *variable) {
  md_variables *variables = &simulation->script->variables;
  if (variable->evaluating)
    return md_refuse(words, "the variable '%s' depends on itself", variable->name);
  if (variables->depth == MAX_DEPTH)
    return md_refuse(words, "variables refer to each other more than %d deep", MAX_DEPTH);
  if (variables->depth == 0) variables->uses = 0;
  if (variables->uses == MAX_USES)
    return md_refuse(words,
                     "one value takes more than %d evaluations of variables such as '%s'; fix a "
                     "value that is used often with $(...)",
                     MAX_USES, variable->name);
  variables->uses++;
  variable->evaluating = true;
  variables->depth++;
  return YOKE_OK;
}

void md_variable_leave(md_simulation *simulation, md_variable *variable) {
  simulation->script->variables.depth--;
  variable->evaluating = false;
}

// Of the formula, or of the variable that a format prints.
static yoke_status evaluate(md_simulation *simulation, const md_words *words, md_variable *variable,
                            double *value) {
  *value = variable->number;
  if (!variable->text) return YOKE_OK;
  YOKE_TRY(md_variable_enter(simulation, words, variable));
  const yoke_status status = variable->formula
                                 ? md_formula_evaluate(simulation, words, variable, value)
                                 : md_variable_value(simulation, words, variable->text, value);
  md_variable_leave(simulation, variable);
  return status;
}

static bool is_number(const md_variable *variable) {
  return variable->style == MD_VARIABLE_EQUAL || variable->style == MD_VARIABLE_INTERNAL ||
         variable->style == MD_VARIABLE_TIMER;
}

yoke_status md_variable_text(md_simulation *simulation, const md_words *words, const char *name,
                             char number[MD_FORMATTED_BYTES], const char **text) {
  md_variable *variable = NULL;
  double value = 0;
  YOKE_TRY(md_variable_require(simulation, words, name, &variable));
  *text = number;
  if (variable->style == MD_VARIABLE_LOOP) {
    snprintf(number, MD_FORMATTED_BYTES, "%0*" PRId64, variable->digits, variable->at);
  } else if (variable->style == MD_VARIABLE_FORMAT) {
    YOKE_TRY(evaluate(simulation, words, variable, &value));
    md_number_format_real(&variable->format, value, number);
  } else if (is_number(variable)) {
    YOKE_TRY(evaluate(simulation, words, variable, &value));
    snprintf(number, MD_FORMATTED_BYTES, "%.15g", value);
  } else if (variable->style == MD_VARIABLE_VECTOR) {
    return md_variable_vector_text(simulation, words, name, text);
  } else if (variable->style == MD_VARIABLE_ATOM) {
    return md_refuse(words, "'%s' has the style %s, and one value is needed here", name,
                     md_variable_style_names[variable->style]);
  } else if (variable->text) {
    *text = variable->text + variable->at;
  } else {
    return md_refuse(words, "the file of the variable '%s' is not written yet", name);
  }
  return YOKE_OK;
}

yoke_status md_variable_value(md_simulation *simulation, const md_words *words, const char *name,
                              double *value) {
  md_variable *variable = NULL;
  YOKE_TRY(md_variable_require(simulation, words, name, &variable));
  if (is_number(variable)) return evaluate(simulation, words, variable, value);
  char printed[MD_FORMATTED_BYTES], what[96];
  const char *text = NULL;
  YOKE_TRY(md_variable_text(simulation, words, name, printed, &text));
  md_words number = *words;
  number.words =
      (char *[]){words->count ? words->words[0] : "variable", (char *)text + strspn(text, " ")};
  number.count = 2;
  number.next = 1;
  snprintf(what, sizeof what, "the variable '%s'", name);
  return md_words_real(&number, what, value);
}
