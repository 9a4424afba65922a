#include "formula/scope.h"

#include "base/spec.h"

static const char *const role_names[ROLES] = {"a variable", "a parameter", "a definition",
                                              "a function"};

yoke_status yoke_scope_locate(const yoke_scope *scope, const char *origin, yoke_status status) {
  yoke_error *error = scope->arena->error;
  if (status != YOKE_OK && origin) yoke_error_set(error, "%s: %s", origin, error->message);
  return status;
}

#define REFUSE(scope, origin, ...)                                                                 \
  (yoke_error_set((scope)->arena->error, __VA_ARGS__),                                             \
   yoke_scope_locate(scope, origin, YOKE_BAD_INPUT), YOKE_BAD_INPUT)

static bool is_name(const char *text, yoke_grammar grammar) {
  return text && *text && !text[yoke_formula_name_length(text, grammar)];
}

// NULL at the end of the role's list.
static const char *listed_name(const yoke_translation_spec *spec, yoke_role role, int index) {
  switch (role) {
  case ROLE_VARIABLE: return spec->variables ? spec->variables[index] : NULL;
  case ROLE_PARAMETER: return spec->parameters ? spec->parameters[index] : NULL;
  case ROLE_DEFINITION: return spec->definitions ? spec->definitions[index].name : NULL;
  default: return spec->functions && spec->functions[index] ? spec->functions[index]->name : NULL;
  }
}

// What no formula can spell is left out: a table may well have a column "T [K]".
static yoke_status bind(yoke_scope *scope, const yoke_translation_spec *spec, yoke_role role,
                        int index) {
  yoke_binding binding = {listed_name(spec, role, index), role, index, .origin = spec->origin};
  if (role == ROLE_FUNCTION) YOKE_SPEC_COPY(&scope->functions[index], spec->functions[index]);
  if (role == ROLE_DEFINITION) binding.origin = spec->definitions[index].origin;
  if (is_name(binding.name, YOKE_GRAMMAR_USUAL))
    scope->bindings[scope->binding_count++] = binding;
  else if (role == ROLE_DEFINITION)
    return REFUSE(scope, binding.origin,
                  "'%.80s' cannot name a definition; use letters, digits and _, and no digit first",
                  binding.name);
  return YOKE_OK;
}

static yoke_status bind_all(yoke_scope *scope, const yoke_translation_spec *spec) {
  int total = 0;
  for (yoke_role role = 0; role < ROLES; total += scope->counts[role++])
    while (listed_name(spec, role, scope->counts[role])) scope->counts[role]++;
  scope->bindings = yoke_arena_allocate(scope->arena, total, sizeof *scope->bindings);
  scope->functions =
      yoke_arena_allocate(scope->arena, scope->counts[ROLE_FUNCTION], sizeof *scope->functions);
  if (!scope->bindings || !scope->functions) return YOKE_FAILED;
  for (yoke_role role = 0; role < ROLES; role++)
    for (int i = 0; i < scope->counts[role]; i++) YOKE_TRY(bind(scope, spec, role, i));
  return YOKE_OK;
}

static int compare_bindings(const void *first, const void *second) {
  const yoke_binding *a = first, *b = second;
  const int order = strcmp(a->name, b->name);
  if (order != 0) return order;
  return a->role != b->role ? (int)a->role - (int)b->role : a->index - b->index;
}

// Functions have names of their own, since parentheses tell them from the rest.
static yoke_status refuse_collisions(const yoke_scope *scope) {
  yoke_binding *sorted = yoke_arena_allocate(scope->arena, scope->binding_count, sizeof *sorted);
  if (!sorted) return YOKE_FAILED;
  memcpy(sorted, scope->bindings, scope->binding_count * sizeof *sorted);
  qsort(sorted, scope->binding_count, sizeof *sorted, compare_bindings);
  for (const yoke_binding *a = sorted, *b = a + 1; b < sorted + scope->binding_count; a++, b++) {
    if (b->role == ROLE_FUNCTION || strcmp(a->name, b->name) != 0) continue;
    if (a->role == b->role)
      return REFUSE(scope, b->origin, "'%s' is the name of %s twice; rename one of them", a->name,
                    role_names[a->role]);
    return REFUSE(scope, b->origin, "'%s' is the name of both %s and %s; rename one of them",
                  a->name, role_names[a->role], role_names[b->role]);
  }
  return YOKE_OK;
}

static yoke_status parse(yoke_scope *scope, const yoke_name *names, const char *text,
                         yoke_binding *definition) {
  const yoke_formula_spec *spec = YOKE_SPEC(yoke_formula_spec, .text = text, .names = names);
  return yoke_scope_locate(scope, definition->origin,
                           yoke_formula_parse(scope->stage, spec, &definition->formula));
}

static yoke_name name_of(const yoke_scope *scope, const yoke_binding *binding) {
  if (binding->role != ROLE_FUNCTION) return (yoke_name){.text = binding->name};
  const yoke_function *function = &scope->functions[binding->index];
  return (yoke_name){binding->name, YOKE_NAME_CALL,
                     function->argument_count - function->optional_count, function->argument_count};
}

static yoke_status parse_all(yoke_scope *scope, const yoke_translation_spec *spec) {
  yoke_name *names = yoke_arena_allocate(scope->arena, scope->binding_count + 1, sizeof *names);
  if (!names) return YOKE_FAILED;
  for (int i = 0; i < scope->binding_count; i++) names[i] = name_of(scope, &scope->bindings[i]);
  YOKE_TRY(parse(scope, names, spec->text, &scope->model));
  for (yoke_binding *b = scope->bindings; b < scope->bindings + scope->binding_count; b++)
    if (b->role == ROLE_DEFINITION)
      YOKE_TRY(parse(scope, names, spec->definitions[b->index].text, b));
  return YOKE_OK;
}

// A depth-first search through the definitions, with a stack of its own for long chains.
typedef struct visit {
  yoke_binding *definition;
  int next_symbol;
} visit;

typedef struct search {
  visit *path;
  enum { UNSEEN, ON_PATH, ORDERED } * states; // by the index of a definition
} search;

static yoke_status refuse_cycle(const yoke_scope *scope, const visit *last,
                                const yoke_binding *start) {
  const visit *step = last;
  while (step->definition != start) step--;
  yoke_error cycle = {""};
  for (; step <= last; step++)
    yoke_error_set(&cycle, "%s%s -> ", cycle.message, step->definition->name);
  return REFUSE(scope, start->origin, "'%s' is defined by itself: %s%s", start->name, cycle.message,
                start->name);
}

static yoke_status order_from(yoke_scope *scope, const search *s, yoke_binding *root) {
  s->path[0] = (visit){root, 0};
  s->states[root->index] = ON_PATH;
  for (int depth = 0; depth >= 0;) {
    visit *here = &s->path[depth];
    const yoke_symbol *symbol = yoke_formula_symbol(here->definition->formula, here->next_symbol++);
    if (!symbol) {
      s->states[here->definition->index] = ORDERED;
      scope->order[scope->order_count++] = here->definition;
      depth--;
      continue;
    }
    yoke_binding *named = &scope->bindings[symbol->entry];
    named->is_used |= root == &scope->model || named->role == ROLE_FUNCTION;
    if (named->role != ROLE_DEFINITION || s->states[named->index] == ORDERED) continue;
    if (s->states[named->index] == ON_PATH) return refuse_cycle(scope, here, named);
    s->states[named->index] = ON_PATH;
    s->path[++depth] = (visit){named, 0};
  }
  return YOKE_OK;
}

static yoke_status order_definitions(yoke_scope *scope) {
  const int count = scope->counts[ROLE_DEFINITION] + 1;
  search s;
  s.path = yoke_arena_allocate(scope->arena, count, sizeof *s.path);
  s.states = yoke_arena_allocate(scope->arena, count, sizeof *s.states);
  scope->order = yoke_arena_allocate(scope->arena, count, sizeof(yoke_binding *));
  if (!s.path || !s.states || !scope->order) return YOKE_FAILED;
  scope->model.index = count - 1;
  YOKE_TRY(order_from(scope, &s, &scope->model));
  for (yoke_binding *b = scope->bindings; b < scope->bindings + scope->binding_count; b++)
    if (b->role == ROLE_DEFINITION && s.states[b->index] == UNSEEN)
      YOKE_TRY(order_from(scope, &s, b));
  return YOKE_OK;
}

static yoke_status check_function(const yoke_scope *scope, const yoke_binding *b) {
  const yoke_function *function = &scope->functions[b->index];
  const bool has_body = function->formula ? function->argument_names || !function->argument_count
                                          : function->source != NULL;
  // LAMMPS' names are those of C.
  if (!is_name(b->name, YOKE_GRAMMAR_LAMMPS) || !has_body || function->table_size < 0)
    return REFUSE(scope, b->origin,
                  "the plugin that adds '%s' is faulty: a function needs a name in ASCII, its "
                  "source or else a formula and argument names, and a table size that is not "
                  "negative",
                  b->name);
  for (const yoke_binding *later = b + 1; later < scope->bindings + scope->binding_count; later++)
    if (strcmp(later->name, b->name) == 0)
      return REFUSE(scope, b->origin,
                    "two plugins add a function '%s'; take one of them off the plugin path",
                    b->name);
  return YOKE_OK;
}

// The names in a function's formula are its arguments, and then the functions from it backwards.
yoke_binding *yoke_scope_callee(const yoke_scope *scope, const yoke_binding *function,
                                const yoke_symbol *symbol) {
  const int back = symbol->entry - scope->functions[function->index].argument_count;
  return back < 0 ? NULL : &scope->bindings[function - scope->bindings - 1 - back];
}

static yoke_status parse_function(yoke_scope *scope, yoke_binding *b) {
  const yoke_function *function = &scope->functions[b->index];
  yoke_name *names =
      yoke_arena_allocate(scope->arena, function->argument_count + b->index + 1, sizeof *names);
  if (!names) return YOKE_FAILED;
  int count = 0;
  for (; count < function->argument_count; count++)
    names[count].text = function->argument_names[count];
  for (const yoke_binding *at = b; at > scope->bindings && at[-1].role == ROLE_FUNCTION; at--)
    names[count++] = name_of(scope, at - 1);
  YOKE_TRY(parse(scope, names, function->formula, b));
  for (int i = 0; i < b->formula->symbol_count; i++) {
    yoke_binding *callee = yoke_scope_callee(scope, b, &b->formula->symbols[i]);
    if (callee) callee->is_used = true;
  }
  return YOKE_OK;
}

// Only those in use, so that a faulty plugin does not stop formulas that have no need of it.
// The last first, since a function's formula puts earlier ones to use.
static yoke_status open_functions(yoke_scope *scope) {
  for (int i = scope->binding_count - 1; i >= 0; i--) {
    yoke_binding *b = &scope->bindings[i];
    if (b->role != ROLE_FUNCTION || !b->is_used) continue;
    YOKE_TRY(check_function(scope, b));
    if (scope->functions[b->index].formula) YOKE_TRY(parse_function(scope, b));
  }
  return YOKE_OK;
}

yoke_status yoke_scope_open(yoke_scope *scope, yoke_stage *stage, yoke_arena *arena,
                            const yoke_translation_spec *spec) {
  *scope = (yoke_scope){
      .stage = stage, .arena = arena, .model = {.role = ROLE_DEFINITION, .origin = spec->origin}};
  YOKE_TRY(bind_all(scope, spec));
  YOKE_TRY(refuse_collisions(scope));
  YOKE_TRY(parse_all(scope, spec));
  YOKE_TRY(order_definitions(scope));
  return open_functions(scope);
}

// The last first: the stage's list has it at its head.
void yoke_scope_close(yoke_scope *scope) {
  for (int i = scope->binding_count - 1; i >= 0; i--)
    if (scope->bindings[i].formula) yoke_formula_destroy(scope->bindings[i].formula);
}
