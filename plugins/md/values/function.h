// The names that formulas may use, besides the thermo keywords.
#ifndef MD_VALUES_FUNCTION_H
#define MD_VALUES_FUNCTION_H

#include "values/device.h"
#include "values/reference.h"

// One evaluation of a formula, at the symbol in hand.
typedef struct md_call {
  md_simulation *simulation;
  const md_words *words;
  const md_variable *variable; // whose formula it is, or NULL
  int64_t element;             // of a vector-style formula, from 0
  const yoke_symbol *symbol;
  const double *arguments;
  bool refused; // the message is ours, and has its place already
} md_call;

typedef struct md_function {
  yoke_name name;
  yoke_status (*evaluate)(const md_call *call, int datum, double *value);
  int datum;
  // What it becomes in an atom-style formula's kernel, where it has no indices. There, # stands
  // for the symbol's number, and input# for the attribute's own array. If NULL, it is evaluated on
  // the host.
  const char *kernel;
} md_function;

// Each ends with a NULL name.
extern const md_function md_term_functions[], md_step_functions[], md_group_functions[],
    md_query_functions[];

// NULL for a thermo keyword.
const md_function *md_function_of(const yoke_symbol *symbol);
// A yoke_resolver for an md_call.
yoke_status md_call_resolve(void *context, const yoke_symbol *symbol, const double *arguments,
                            double *value);
// Gives a failed evaluation's message its place, or a stand-in for its value.
yoke_status md_call_conclude(const md_call *call, yoke_status status, double *value);

// The arguments of a word call, to take them from.
typedef struct md_call_words {
  md_words words;
  char *texts[1 + YOKE_FORMULA_MAX_ARGUMENTS];
} md_call_words;
md_words *md_call_open(const md_call *call, md_call_words *room);

// Whether the symbol is c_ID, f_ID or v_name in lower case.
bool md_symbol_is_reference(const yoke_symbol *symbol);
// Without `arguments`, all its indices are 1.
yoke_status md_call_reference(const md_call *call, md_reference *reference);
// Whether the symbol is sort() or rsort(), and their result.
bool md_symbol_sorts(const yoke_symbol *symbol);
yoke_status md_call_sort(const md_call *call, md_numbers *vector);
// The group and the region, which may be NULL, of gmask(), rmask() or grmask().
bool md_symbol_masks(const yoke_symbol *symbol);
yoke_status md_call_mask(const md_call *call, uint32_t *group, const md_region **region);

// All but the terms' values, for this evaluation.
void md_call_describe_step(const md_call *call, md_terms *terms);

#endif
