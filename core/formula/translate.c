// From texts to trees (scope.c), to a graph (lower.c, derive.c), to kernel source (source.c).
#include "base/spec.h"
#include "formula/scope.h"
#include "formula/source.h"

// The rising indices of the variables or parameters that the formula names, or NULL.
static int *list_used(const yoke_scope *scope, yoke_role role, int *count) {
  int *list = yoke_allocate(scope->arena->error, scope->counts[role], sizeof *list);
  for (int i = 0; list && i < scope->binding_count; i++)
    if (scope->bindings[i].role == role && scope->bindings[i].is_used)
      list[(*count)++] = scope->bindings[i].index;
  return list;
}

// Completes the model's translation from its graph.
typedef yoke_status translator(yoke_scope *scope, yoke_graph *graph, const char *prefix);

static yoke_status by_parameters(yoke_scope *scope, yoke_graph *graph, const char *prefix) {
  yoke_translation *translation = &scope->model.formula->translation;
  int *slopes = yoke_arena_allocate(scope->arena, scope->counts[ROLE_PARAMETER], sizeof *slopes);
  if (!slopes) return YOKE_FAILED;
  const int value = scope->model.term, count = translation->parameter_count;
  YOKE_TRY(yoke_scope_locate(scope, scope->model.origin,
                             yoke_graph_derive(graph, value, NODE_PARAMETER, slopes)));
  for (int i = 0; i < count; i++) slopes[i] = slopes[translation->parameters[i]];
  const yoke_outputs outputs = {prefix, graph,  scope->functions,
                                value,  slopes, .slope_count = count};
  return yoke_source_write(scope->arena, &outputs, translation);
}

static yoke_status write_radial(yoke_scope *scope, yoke_graph *of_r, yoke_graph *of_square,
                                const char *prefix) {
  yoke_formula *formula = scope->model.formula;
  int value = scope->model.term, slope = TERM_ZERO;
  YOKE_TRY(yoke_graph_derive(of_r, value, NODE_VARIABLE, &slope));
  YOKE_TRY(yoke_graph_collect_powers(of_r, of_square, &value, &slope));
  formula->prepared_terms = yoke_allocate(of_r->error, of_square->count, sizeof(int));
  if (!formula->prepared_terms) return YOKE_FAILED;
  char real[256];
  snprintf(real, sizeof real, "%s_real", prefix);
  const yoke_outputs outputs = {prefix, of_square, NULL, value,
                                &slope, 1,         real, formula->prepared_terms};
  YOKE_TRY(yoke_source_write(scope->arena, &outputs, &formula->translation));
  formula->terms = of_square->terms;
  formula->term_count = of_square->count;
  of_square->terms = NULL;
  return YOKE_OK;
}

static yoke_status by_distance(yoke_scope *scope, yoke_graph *graph, const char *prefix) {
  if (scope->counts[ROLE_VARIABLE] != 1 || scope->counts[ROLE_FUNCTION])
    return yoke_fail(graph->error, YOKE_FAILED,
                     "a radial translation has one variable and no functions");
  yoke_graph of_square;
  yoke_status status = yoke_graph_open(&of_square, graph->error, YOKE_DOUBLE);
  if (status == YOKE_OK) status = write_radial(scope, graph, &of_square, prefix);
  yoke_graph_close(&of_square);
  return yoke_scope_locate(scope, scope->model.origin, status);
}

static yoke_status translate_scope(yoke_scope *scope, const yoke_translation_spec *spec,
                                   translator *complete) {
  yoke_translation *translation = &scope->model.formula->translation;
  translation->variables = list_used(scope, ROLE_VARIABLE, &translation->variable_count);
  translation->parameters = list_used(scope, ROLE_PARAMETER, &translation->parameter_count);
  if (!translation->variables || !translation->parameters) return YOKE_FAILED;
  yoke_graph graph;
  yoke_status status = yoke_graph_open(&graph, scope->arena->error, spec->type);
  if (status == YOKE_OK) status = yoke_scope_lower(scope, &graph);
  if (status == YOKE_OK) status = complete(scope, &graph, spec->prefix);
  yoke_graph_close(&graph);
  return status;
}

// The stage frees the translation with the model's formula.
static yoke_status translate(yoke_stage *stage, const yoke_translation_spec *spec,
                             translator *complete, yoke_formula **formula,
                             const yoke_translation **translation) {
  yoke_arena arena = {.error = &stage->session->error};
  *formula = NULL;
  *translation = NULL;
  if (!spec->prefix || (spec->type != YOKE_FLOAT && spec->type != YOKE_DOUBLE))
    return yoke_fail(arena.error, YOKE_FAILED,
                     "a translation needs a prefix, and the type YOKE_FLOAT or YOKE_DOUBLE");

  yoke_scope scope;
  yoke_status status = yoke_scope_open(&scope, stage, &arena, spec);
  if (status == YOKE_OK) status = translate_scope(&scope, spec, complete);
  yoke_scope_close(&scope);
  yoke_arena_clear(&arena);
  if (status == YOKE_OK) {
    *formula = scope.model.formula;
    *translation = &scope.model.formula->translation;
  } else if (scope.model.formula) {
    yoke_formula_destroy(scope.model.formula);
  }
  return status;
}

yoke_status yoke_formula_translate(yoke_stage *stage, const yoke_translation_spec *spec,
                                   const yoke_translation **translation) {
  yoke_translation_spec own;
  YOKE_SPEC_COPY(&own, spec);
  return translate(stage, &own, by_parameters, &(yoke_formula *){NULL}, translation);
}

yoke_status yoke_formula_translate_radial(yoke_stage *stage, const yoke_translation_spec *spec,
                                          yoke_formula **formula,
                                          const yoke_translation **translation) {
  yoke_translation_spec own;
  YOKE_SPEC_COPY(&own, spec);
  own.type = YOKE_FLOAT; // what suits a float does a double no harm
  return translate(stage, &own, by_distance, formula, translation);
}

// Each fixed term keeps its latest value as its `number`.
void yoke_formula_prepare(yoke_formula *formula, const double *parameters, double *prepared) {
  yoke_term *terms = formula->terms;
  for (yoke_term *term = terms; term < terms + formula->term_count; term++) {
    if (term->kind == NODE_NUMBER || term->traits & TERM_VARIES) continue;
    const double a = terms[term->operands[0]].number, b = terms[term->operands[1]].number;
    if (term->kind == NODE_PARAMETER)
      term->number = parameters[term->index];
    else if (term->kind == NODE_TERNARY)
      term->number = a != 0 ? b : terms[term->operands[2]].number;
    else
      term->number = yoke_node_apply(term->kind, a, b);
  }
  for (int k = 0; k < formula->translation.prepared_count; k++)
    prepared[k] = terms[formula->prepared_terms[k]].number;
}
