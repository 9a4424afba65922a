// Vector-style variables: a list, or a formula that is evaluated for one element after another.
#include "output/number_format.h"
#include "script/formulas.h"
#include "script/list.h"
#include "values/function.h"

#include <inttypes.h>

enum { UNKNOWN = -1 };

// What a symbol gave for the first element: a vector, or a scalar that need not be found again.
typedef struct memo {
  bool known, is_vector;
  double indices[2], scalar;
  md_numbers vector;
} memo;

typedef struct sweep {
  md_call call;
  memo *memos;
  int64_t length;
} sweep;

static yoke_status learn(sweep *over, memo *found) {
  md_call *call = &over->call;
  md_reference reference;
  int form = 0;
  if (md_symbol_is_reference(call->symbol)) {
    YOKE_TRY(md_call_reference(call, &reference));
    YOKE_TRY(md_reference_form(call->simulation, call->words, &reference, MD_VECTOR, &form));
  }
  found->is_vector = form || md_symbol_sorts(call->symbol);
  if (!found->is_vector)
    return md_call_resolve(call, call->symbol, call->arguments, &found->scalar);
  YOKE_TRY(form ? md_reference_vector(call->simulation, call->words, &reference, &found->vector)
                : md_call_sort(call, &found->vector));
  if (over->length == UNKNOWN) over->length = found->vector.count;
  // A rehearsal does not know how long the results of computes and fixes will be.
  if (call->simulation->script->used_stand_in && over->length != found->vector.count)
    over->length = 0;
  if (over->length == found->vector.count || (call->simulation->rehearsal && !over->length))
    return YOKE_OK;
  return md_refuse(call->words,
                   "the variable '%s' joins vectors of %" PRId64 " and %" PRId64 " elements",
                   call->variable->name, over->length, found->vector.count);
}

static yoke_status resolve(void *context, const yoke_symbol *symbol, const double *arguments,
                           double *value) {
  sweep *over = context;
  const md_function *function = md_function_of(symbol);
  if (function && function->name.kind == YOKE_NAME_CALL)
    return md_call_resolve(&over->call, symbol, arguments, value);

  memo *found = &over->memos[symbol->index];
  for (int k = 0; k < symbol->count && !symbol->words; k++) {
    found->known &= found->indices[k] == arguments[k];
    found->indices[k] = arguments[k];
  }
  over->call.symbol = symbol;
  over->call.arguments = arguments;
  const yoke_status status = found->known ? YOKE_OK : learn(over, found);
  over->call.refused = status != YOKE_OK;
  YOKE_TRY(status);
  found->known = true;
  *value = !found->is_vector ? found->scalar
           : over->length    ? found->vector.at[over->call.element]
                             : 1;
  return YOKE_OK;
}

static yoke_status evaluate_elements(sweep *over, md_numbers *vector) {
  md_call *call = &over->call;
  for (; call->element == 0 || call->element < over->length; call->element++) {
    double value = 0;
    const yoke_status status =
        yoke_formula_evaluate(call->variable->formula, resolve, over, &value);
    if (over->length == 0 && !call->refused) break;
    YOKE_TRY(md_call_conclude(call, status, &value));
    if (over->length == UNKNOWN)
      return md_refuse(call->words, "the vector-style variable '%s' uses no vector",
                       call->variable->name);
    YOKE_TRY(md_numbers_resize(call->simulation->stage, vector, over->length));
    vector->at[call->element] = value;
  }
  return md_numbers_resize(call->simulation->stage, vector, over->length);
}

static yoke_status evaluate_formula(md_simulation *simulation, const md_words *words,
                                    const md_variable *variable, md_numbers *vector) {
  int count = 0;
  while (yoke_formula_symbol(variable->formula, count)) count++;
  sweep over = {.call = {.simulation = simulation, .words = words, .variable = variable},
                .memos = yoke_stage_allocate(simulation->stage, count, sizeof(memo)),
                .length = UNKNOWN};
  if (!over.memos) return YOKE_FAILED;
  const yoke_status status = evaluate_elements(&over, vector);
  for (int k = 0; k < count; k++) free(over.memos[k].vector.at);
  free(over.memos);
  return status;
}

// "[a,b,c]", which is cut up in place. Each element may be a formula.
static yoke_status evaluate_list(md_simulation *simulation, md_words place, char *text,
                                 md_numbers *vector) {
  char *element = text + 1;
  int depth = 0;
  vector->count = 0;
  for (char *at = element; *at; at++) {
    depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    if (depth > 0 || (depth == 0 && *at != ',')) continue;
    if (depth < 0 && (*at != ']' || at[1])) break;
    *at = '\0';
    YOKE_TRY(md_numbers_resize(simulation->stage, vector, vector->count + 1));
    YOKE_TRY(md_formula_compute(simulation, &place, element, &vector->at[vector->count - 1]));
    if (depth < 0) return YOKE_OK;
    element = at + 1;
  }
  return md_refuse(&place, "a list must have the form [1,2,3], with nothing after it");
}

yoke_status md_variable_vector(md_simulation *simulation, const md_words *words, const char *name,
                               md_numbers *vector) {
  md_variable *variable = NULL;
  YOKE_TRY(md_variable_require(simulation, words, name, &variable));
  if (variable->style != MD_VARIABLE_VECTOR)
    return md_refuse(words, "the variable '%s' must have the style vector", name);
  YOKE_TRY(md_variable_enter(simulation, words, variable));
  char *list = variable->formula ? NULL : md_text_copy(simulation->stage, variable->text);
  const yoke_status status = variable->formula
                                 ? evaluate_formula(simulation, words, variable, vector)
                             : list ? evaluate_list(simulation, *words, list, vector)
                                    : YOKE_FAILED;
  free(list);
  md_variable_leave(simulation, variable);
  return status;
}

yoke_status md_variable_vector_text(md_simulation *simulation, const md_words *words,
                                    const char *name, const char **text) {
  md_numbers vector = {0};
  const yoke_status status = md_variable_vector(simulation, words, name, &vector);
  char **kept = &md_values_of(simulation)->vector_text;
  free(*kept);
  *text = *kept = yoke_stage_allocate(simulation->stage, vector.count + 1, sizeof(md_digits));
  if (*kept && status == YOKE_OK) {
    char *end = *kept;
    *end++ = '[';
    for (int64_t k = 0; k < vector.count; k++) {
      if (k) *end++ = ',';
      end = stpcpy(end, md_exactly(vector.at[k]).text);
    }
    *end = ']';
  }
  free(vector.at);
  return *kept ? status : YOKE_FAILED;
}
