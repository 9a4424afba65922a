// All that the names in a translated formula stand for, with every text parsed and checked.
#ifndef YOKE_FORMULA_SCOPE_H
#define YOKE_FORMULA_SCOPE_H

#include "base/arena.h"
#include "formula/graph.h"

typedef enum yoke_role {
  ROLE_VARIABLE,
  ROLE_PARAMETER,
  ROLE_DEFINITION,
  ROLE_FUNCTION,
  ROLES
} yoke_role;

typedef struct yoke_binding {
  const char *name;
  yoke_role role;
  int index;    // in the spec's list for the role
  bool is_used; // by the formula, directly or through definitions

  // Of a definition, or of a function that is a formula.
  const char *origin;
  yoke_formula *formula;
  int term, exact_term; // see lower.c
} yoke_binding;

typedef struct yoke_scope {
  yoke_stage *stage;
  yoke_arena *arena;
  yoke_binding *bindings; // by the `entry` of a symbol
  int binding_count;
  int counts[ROLES]; // the lengths of the spec's lists
  yoke_function *functions;
  yoke_binding model; // the formula itself, as a definition
  // The definitions and the model, each after those that it uses.
  yoke_binding **order;
  int order_count;
} yoke_scope;

// Close it also after a failure. That destroys all formulas but the model's.
yoke_status yoke_scope_open(yoke_scope *scope, yoke_stage *stage, yoke_arena *arena,
                            const yoke_translation_spec *spec);
void yoke_scope_close(yoke_scope *scope);

// The function that a symbol in a function's formula calls, or NULL if it is an argument.
yoke_binding *yoke_scope_callee(const yoke_scope *scope, const yoke_binding *function,
                                const yoke_symbol *symbol);

// Puts the origin, if there is one, before the message of a failure.
yoke_status yoke_scope_locate(const yoke_scope *scope, const char *origin, yoke_status status);

// Sets the terms of the definitions and the model (lower.c).
yoke_status yoke_scope_lower(yoke_scope *scope, yoke_graph *graph);

#endif
