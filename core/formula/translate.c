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

static yoke_status translate_graph(yoke_scope *scope, yoke_graph *graph, const char *prefix) {
  yoke_translation *translation = &scope->model.formula->translation;
  translation->variables = list_used(scope, ROLE_VARIABLE, &translation->variable_count);
  translation->parameters = list_used(scope, ROLE_PARAMETER, &translation->parameter_count);
  int *slopes = yoke_arena_allocate(scope->arena, scope->counts[ROLE_PARAMETER], sizeof *slopes);
  if (!translation->variables || !translation->parameters || !slopes) return YOKE_FAILED;

  YOKE_TRY(yoke_scope_lower(scope, graph));
  const int value = scope->model.term;
  YOKE_TRY(yoke_scope_locate(scope, scope->model.origin, yoke_graph_derive(graph, value, slopes)));
  for (int i = 0; i < translation->parameter_count; i++)
    slopes[i] = slopes[translation->parameters[i]];
  const yoke_outputs outputs = {prefix, graph, scope->functions, value, slopes};
  return yoke_source_write(scope->arena, &outputs, translation);
}

static yoke_status translate_scope(yoke_scope *scope, const yoke_translation_spec *spec) {
  yoke_graph graph;
  yoke_status status = yoke_graph_open(&graph, scope->arena->error, spec->type);
  if (status == YOKE_OK) status = translate_graph(scope, &graph, spec->prefix);
  yoke_graph_close(&graph);
  return status;
}

yoke_status yoke_formula_translate(yoke_stage *stage, const yoke_translation_spec *spec,
                                   const yoke_translation **translation) {
  yoke_arena arena = {.error = &stage->session->error};
  yoke_translation_spec own;
  YOKE_SPEC_COPY(&own, spec);
  *translation = NULL;
  if (!own.prefix || (own.type != YOKE_FLOAT && own.type != YOKE_DOUBLE))
    return yoke_fail(arena.error, YOKE_FAILED,
                     "a translation needs a prefix, and the type YOKE_FLOAT or YOKE_DOUBLE");

  yoke_scope scope;
  yoke_status status = yoke_scope_open(&scope, stage, &arena, &own);
  if (status == YOKE_OK) status = translate_scope(&scope, &own);
  yoke_scope_close(&scope);
  yoke_arena_clear(&arena);
  // The stage frees the translation with the model's formula.
  if (status == YOKE_OK)
    *translation = &scope.model.formula->translation;
  else if (scope.model.formula)
    yoke_formula_destroy(scope.model.formula);
  return status;
}
