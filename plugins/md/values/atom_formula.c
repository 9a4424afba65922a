// Atom-style variables, each compiled to a kernel. What is the same for all atoms is evaluated on
// the host and passed as a term, so one compilation serves a whole run.
#include "script/list.h"
#include "values/attribute.h"
#include "values/function.h"

#include <stdio.h>

enum { MAX_INPUTS = 20, SPELLING_BYTES = 96 };
enum { OWN_ARGUMENTS = 9 };

typedef struct spelling {
  char text[SPELLING_BYTES];
} spelling;

// What is kept of the latest evaluation of the variable with this name.
typedef struct md_atom_formula {
  struct md_atom_formula *next;
  char *name;
  int64_t serial;
  int count; // of symbols
  spelling *spellings;
  uint64_t uses_between_runs;
  bool built;
  yoke_program *program;
  yoke_buffer *values;
} md_atom_formula;

// Another buffer that the kernel reads: per-atom values, or else the groups in a region.
typedef struct input {
  const char *reference;
  const md_region *region;
  yoke_buffer *buffer;
} input;

typedef struct evaluation {
  md_call call;
  md_atom_formula *formula;
  md_terms terms;
  input inputs[MAX_INPUTS];
  int term_count, input_count;
  spelling spelled; // the symbol in hand
} evaluation;

void md_atom_formulas_free(md_atom_formula *list) {
  while (list) {
    md_atom_formula *next = list->next;
    free(list->name);
    free(list->spellings);
    free(list);
    list = next;
  }
}

static yoke_status add_term(evaluation *e, double value, int *index) {
  if (e->term_count == MD_MAX_TERMS)
    return md_refuse(e->call.words, "the variable '%s' has more than %d names; split it up",
                     e->formula->name, MD_MAX_TERMS);
  e->terms.of[ *index = e->term_count++] = value;
  return YOKE_OK;
}

static yoke_status find_input(evaluation *e, const char *reference, const md_region *region,
                              int *index) {
  for (*index = 0; *index < e->input_count; ++*index) {
    const input *other = &e->inputs[*index];
    if (other->region == region && !strcmp(other->reference, reference)) return YOKE_OK;
  }
  if (e->input_count == MAX_INPUTS)
    return md_refuse(e->call.words,
                     "the variable '%s' uses more than %d regions and per-atom values; split it up",
                     e->formula->name, MAX_INPUTS);
  e->inputs[e->input_count++] = (input){reference, region, NULL};
  return YOKE_OK;
}

static yoke_status spell_mask(evaluation *e) {
  md_simulation *simulation = e->call.simulation;
  uint32_t group = 0;
  const md_region *region = NULL;
  int term = 0, at = 0;
  char groups[32] = "groups";
  YOKE_TRY(md_call_mask(&e->call, &group, &region));
  YOKE_TRY(add_term(e, group, &term));
  if (region) {
    YOKE_TRY(find_input(e, "", region, &at));
    snprintf(groups, sizeof groups, "input%d", at);
    if (!simulation->rehearsal && !e->inputs[at].buffer)
      YOKE_TRY(md_region_groups(simulation, e->call.words, region, &e->inputs[at].buffer));
  }
  snprintf(e->spelled.text, SPELLING_BYTES, "(%s[i] & (uint32_t)terms.of[%d]) != 0", groups, term);
  return YOKE_OK;
}

// A yoke_resolver that takes the symbol in hand as a per-atom column, once its index is known.
static yoke_status resolve_column(void *context, const yoke_symbol *symbol, const double *arguments,
                                  double *value) {
  evaluation *e = context;
  md_call inner = e->call;
  if (symbol != e->call.symbol) {
    const yoke_status status = md_call_resolve(&inner, symbol, arguments, value);
    e->call.refused = inner.refused;
    return status;
  }
  md_reference reference;
  md_atom_column column;
  int at = 0;
  inner.arguments = arguments;
  e->call.refused = true;
  YOKE_TRY(md_call_reference(&inner, &reference));
  YOKE_TRY(md_reference_per_atom(inner.simulation, inner.words, &reference, &column));
  YOKE_TRY(find_input(e, symbol->text, NULL, &at));
  e->inputs[at].buffer = column.buffer;
  *value = column.column;
  snprintf(e->spelled.text, SPELLING_BYTES, "input%d[%d * i + (int)terms.of[%d]]", at, column.width,
           e->term_count);
  return YOKE_OK;
}

static void spell_function(evaluation *e, const char *kernel, int number) {
  const int before = (int)strcspn(kernel, "#");
  if (kernel[before])
    snprintf(e->spelled.text, SPELLING_BYTES, "%.*s%d%s", before, kernel, number,
             kernel + before + 1);
  else
    snprintf(e->spelled.text, SPELLING_BYTES, "%s", kernel);
}

// Charges and molecule ids, which not all atoms have.
static yoke_status spell_optional(evaluation *e, const char *kernel) {
  const md_simulation *simulation = e->call.simulation;
  const md_attribute *attribute = md_attribute_named(e->call.symbol->text);
  int at = 0;
  YOKE_TRY(md_attribute_require(simulation, e->call.words, attribute));
  YOKE_TRY(find_input(e, attribute->name, NULL, &at));
  if (!simulation->rehearsal)
    e->inputs[at].buffer = attribute->kind == MD_ATTRIBUTE_CHARGE ? simulation->atoms->charge
                                                                  : simulation->atoms->molecule;
  spell_function(e, kernel, at);
  return YOKE_OK;
}

static yoke_status spell(evaluation *e) {
  const yoke_symbol *symbol = e->call.symbol;
  const md_function *function = md_function_of(symbol);
  if (md_symbol_masks(symbol)) return spell_mask(e);
  if (function && function->kernel && (function->name.kind == YOKE_NAME_CALL || !symbol->count)) {
    if (strstr(function->kernel, "input#")) return spell_optional(e, function->kernel);
    spell_function(e, function->kernel, symbol->index);
    return YOKE_OK;
  }
  md_call call = e->call;
  md_reference reference;
  int per_atom = 0, term = 0;
  double value = 0;
  if (md_symbol_is_reference(symbol)) {
    YOKE_TRY(md_call_reference(&call, &reference));
    YOKE_TRY(md_reference_form(call.simulation, call.words, &reference, MD_PER_ATOM, &per_atom));
  }
  const yoke_formula *formula = call.variable->formula;
  snprintf(e->spelled.text, SPELLING_BYTES, "terms.of[%d]", e->term_count);
  e->call.refused = false;
  const yoke_status status =
      per_atom
          ? yoke_formula_evaluate_symbol(formula, symbol->index, resolve_column, e, &value)
          : yoke_formula_evaluate_symbol(formula, symbol->index, md_call_resolve, &call, &value);
  YOKE_TRY(md_call_conclude(per_atom ? &e->call : &call, status, &value));
  return add_term(e, value, &term);
}

static const char *type_of(const input *array) {
  if (array->region) return "uint32_t";
  return strcmp(array->reference, "mol") ? "double" : "int64_t";
}

static void write_kernel(FILE *file, const evaluation *e, const char *body) {
  fputs("#include \"md/draws.h\"\n#include \"md/values.h\"\n\n"
        "YOKE_FLAT(evaluate, (md_terms, terms), (double *, values), (const int64_t *, id),\n"
        "          (const int32_t *, type), (const double *, mass), (const uint32_t *, groups),\n"
        "          (const double *, position), (const double *, velocity), (const double *, force)",
        file);
  for (int k = 0; k < e->input_count; k++)
    fprintf(file, ", (const %s *, input%d)", type_of(&e->inputs[k]), k);
  fprintf(file, ") {\n  const int64_t i = yoke_item(0);\n%s  values[i] = result;\n}\n", body);
}

static yoke_status build(evaluation *e) {
  md_simulation *simulation = e->call.simulation;
  md_atom_formula *formula = e->formula;
  const char **spellings = yoke_stage_allocate(simulation->stage, formula->count, sizeof(char *));
  if (!spellings) return YOKE_FAILED;
  for (int k = 0; k < formula->count; k++) spellings[k] = formula->spellings[k].text;
  char *body = NULL, *source = NULL;
  size_t size = 0;
  yoke_status status = yoke_formula_transcribe(e->call.variable->formula, spellings, &body);
  FILE *file = status == YOKE_OK ? open_memstream(&source, &size) : NULL;
  if (file) write_kernel(file, e, body);
  if (file && fclose(file) == 0)
    status = md_values_build(simulation, "md/atom_formula.c", source, &formula->program);
  else
    status = yoke_stage_fail(simulation->stage, YOKE_FAILED, "out of host memory");
  free(spellings);
  free(body);
  free(source);
  formula->built = status == YOKE_OK;
  return status;
}

static yoke_status launch(const evaluation *e) {
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_values_atoms(e->call.simulation, e->call.words, &atoms));
  YOKE_TRY(yoke_buffer_reset(e->formula->values, atoms->count));
  yoke_argument arguments[OWN_ARGUMENTS + MAX_INPUTS] = {
      YOKE_VALUE(md_terms, e->terms), YOKE_OUT(e->formula->values), YOKE_IN(atoms->id),
      YOKE_IN(atoms->type),           YOKE_IN(atoms->mass),         YOKE_IN(atoms->groups),
      YOKE_IN(atoms->position),       YOKE_IN(atoms->velocity),     YOKE_IN(atoms->force)};
  for (int k = 0; k < e->input_count; k++)
    arguments[OWN_ARGUMENTS + k] = (yoke_argument)YOKE_IN(e->inputs[k].buffer);
  return yoke_program_launch(e->formula->program, "evaluate", YOKE_GRID(atoms->count), arguments,
                             OWN_ARGUMENTS + e->input_count);
}

static yoke_status find_formula(md_simulation *simulation, const md_variable *variable,
                                md_atom_formula **found) {
  md_values *values = md_values_of(simulation);
  md_atom_formula **link = &values->atom_formulas;
  while (*link && (!(*link)->name || strcmp((*link)->name, variable->name) != 0))
    link = &(*link)->next;
  if (!*link) *link = yoke_stage_allocate(simulation->stage, 1, sizeof **link);
  md_atom_formula *formula = *found = *link;
  if (!formula) return YOKE_FAILED;
  if (formula->serial == variable->serial) return YOKE_OK;

  if (!formula->name) formula->name = md_text_copy(simulation->stage, variable->name);
  if (!formula->values)
    YOKE_TRY(md_make_buffer(values->helper, "variable", YOKE_DOUBLE, 0, &formula->values));
  for (formula->count = 0; yoke_formula_symbol(variable->formula, formula->count);)
    formula->count++;
  free(formula->spellings);
  formula->spellings = yoke_stage_allocate(simulation->stage, formula->count, sizeof(spelling));
  formula->built = false;
  formula->serial = variable->serial;
  return formula->name && formula->spellings ? YOKE_OK : YOKE_FAILED;
}

// What the names refer to may have changed, so they are spelled anew each time.
static yoke_status evaluate(evaluation *e) {
  md_atom_formula *formula = e->formula;
  md_call_describe_step(&e->call, &e->terms);
  // There the step stands still, and yet each use must draw anew.
  if (!e->call.simulation->script->run.active) e->terms.salt += ++formula->uses_between_runs << 32;
  for (int k = 0; k < formula->count; k++) {
    e->call.symbol = yoke_formula_symbol(e->call.variable->formula, k);
    YOKE_TRY(spell(e));
    formula->built &= !strcmp(formula->spellings[k].text, e->spelled.text);
    formula->spellings[k] = e->spelled;
  }
  if (!formula->built) YOKE_TRY(build(e));
  return e->call.simulation->rehearsal ? YOKE_OK : launch(e);
}

yoke_status md_variable_per_atom(md_simulation *simulation, const md_words *words, const char *name,
                                 yoke_buffer **values) {
  md_variable *variable = NULL;
  YOKE_TRY(md_variable_require(simulation, words, name, &variable));
  if (variable->style != MD_VARIABLE_ATOM)
    return md_refuse(words, "the variable '%s' must have the style atom", name);
  evaluation e = {.call = {.simulation = simulation, .words = words, .variable = variable}};
  YOKE_TRY(md_values_prepare(simulation, words));
  YOKE_TRY(find_formula(simulation, variable, &e.formula));
  YOKE_TRY(md_variable_enter(simulation, words, variable));
  const yoke_status status = evaluate(&e);
  md_variable_leave(simulation, variable);
  *values = simulation->rehearsal ? NULL : e.formula->values;
  return status;
}
