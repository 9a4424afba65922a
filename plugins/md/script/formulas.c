#include "script/formulas.h"

#include "values/function.h"

#include <math.h>

enum { MAX_FUNCTIONS = 96 };

static yoke_status constant(const md_call *call, int datum, double *value) {
  (void)call;
  *value = datum;
  return YOKE_OK;
}

static yoke_status pi(const md_call *call, int datum, double *value) {
  (void)call, (void)datum;
  *value = M_PI;
  return YOKE_OK;
}

static const md_function CONSTANTS[] = {
    {{"PI", YOKE_NAME_VALUE, 0, 0}, pi, 0, NULL},
    {{"version", YOKE_NAME_VALUE, 0, 0}, constant, 20250722, NULL},
    {{"yes", YOKE_NAME_VALUE, 0, 0}, constant, 1, NULL},
    {{"on", YOKE_NAME_VALUE, 0, 0}, constant, 1, NULL},
    {{"true", YOKE_NAME_VALUE, 0, 0}, constant, 1, NULL},
    {{"no", YOKE_NAME_VALUE, 0, 0}, constant, 0, NULL},
    {{"off", YOKE_NAME_VALUE, 0, 0}, constant, 0, NULL},
    {{"false", YOKE_NAME_VALUE, 0, 0}, constant, 0, NULL},
    {{0}, NULL, 0, NULL},
};

static const md_function *const TABLES[] = {
    md_term_functions, CONSTANTS, md_step_functions, md_group_functions, md_query_functions, NULL};

// The parser's names are the functions, then the thermo keywords. NULL for the latter, and
// `*entry` then counts among them.
static const md_function *function_at(int *entry) {
  for (int k = 0; TABLES[k]; k++)
    for (const md_function *function = TABLES[k]; function->name.text; function++, --*entry)
      if (*entry == 0) return function;
  return NULL;
}

const md_function *md_function_of(const yoke_symbol *symbol) {
  return function_at(&(int){symbol->entry});
}

yoke_status md_formula_parse(md_words *words, const char *text, yoke_formula **formula) {
  yoke_name names[MAX_FUNCTIONS + MD_MAX_QUANTITIES] = {0}, *name = names;
  for (int k = 0; TABLES[k]; k++)
    for (const md_function *function = TABLES[k]; function->name.text; function++)
      *name++ = function->name;
  for (const md_quantity *quantity = md_quantities; quantity->name; quantity++)
    (name++)->text = quantity->name;
  const yoke_status status = yoke_formula_parse(
      words->stage,
      YOKE_SPEC(yoke_formula_spec, .text = text, .grammar = YOKE_GRAMMAR_LAMMPS, .names = names),
      formula);
  if (status != YOKE_BAD_INPUT) return status;
  words->unknown_name = true;
  return md_refuse(words, "%s", yoke_stage_error(words->stage));
}

yoke_status md_call_resolve(void *context, const yoke_symbol *symbol, const double *arguments,
                            double *value) {
  md_call *call = context;
  call->symbol = symbol;
  call->arguments = arguments;
  int entry = symbol->entry;
  const md_function *function = function_at(&entry);
  const yoke_status status =
      function ? function->evaluate(call, function->datum, value)
               : md_quantity_value(call->simulation, call->words, &md_quantities[entry], value);
  if (status == YOKE_BAD_INPUT && function && function->name.kind == YOKE_NAME_CALL &&
      call->simulation->script->used_stand_in) // its arguments may be to blame
    return md_stand_in(call->simulation, value);
  call->refused = status != YOKE_OK;
  return status;
}

yoke_status md_call_conclude(const md_call *call, yoke_status status, double *value) {
  if (status != YOKE_BAD_INPUT || call->refused) return status;
  // 1/(pe-ke) divides by zero only because both are stand-ins.
  if (call->simulation->script->used_stand_in) return md_stand_in(call->simulation, value);
  return md_refuse(call->words, "%s", yoke_stage_error(call->words->stage));
}

static yoke_status evaluate(md_call call, const yoke_formula *formula, double *value) {
  const yoke_status status = yoke_formula_evaluate(formula, md_call_resolve, &call, value);
  return md_call_conclude(&call, status, value);
}

yoke_status md_formula_evaluate(md_simulation *simulation, const md_words *words,
                                const md_variable *variable, double *value) {
  const md_call call = {.simulation = simulation, .words = words, .variable = variable};
  return evaluate(call, variable->formula, value);
}

yoke_status md_formula_compute(md_simulation *simulation, md_words *words, const char *text,
                               double *value) {
  yoke_formula *formula = NULL;
  YOKE_TRY(md_formula_parse(words, text, &formula));
  const yoke_status status =
      evaluate((md_call){.simulation = simulation, .words = words}, formula, value);
  yoke_formula_destroy(formula);
  return status;
}
