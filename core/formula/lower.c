// Turns trees into terms.
//
// A quotient becomes a product with a reciprocal, which is cheaper and can be shared. But that can
// be off in the last place, so the division stays "exact" where the last place decides:
// floor(x/49) at x = 49, or sqrt(1 - x/a) at x = a.
#include "formula/scope.h"

#include <math.h>

typedef struct lowering {
  const yoke_scope *scope;
  yoke_graph *graph;
  const yoke_formula *formula;
  bool *is_exact; // for each node

  // Within a function's formula.
  const yoke_binding *function;
  yoke_term given; // its operands are the arguments
  const struct lowering *caller;
  const yoke_node *call; // in the caller's formula
} lowering;

static yoke_status lower(const lowering *l, const yoke_node *node, bool is_exact, int *term);

static bool is_root(const yoke_node *node) {
  if (node->kind != NODE_POWER) return node->kind == NODE_SQRT;
  const yoke_node *exponent = node->first->next;
  return exponent->kind != NODE_NUMBER || exponent->number != floor(exponent->number);
}

static bool needs_exact(const yoke_node *node, const yoke_node *operand) {
  switch (node->kind) {
  case NODE_LESS:
  case NODE_LESS_OR_EQUAL:
  case NODE_GREATER:
  case NODE_GREATER_OR_EQUAL:
  case NODE_EQUAL:
  case NODE_UNEQUAL:
  case NODE_NOT:
  case NODE_AND:
  case NODE_OR:
  case NODE_SIGN:
  case NODE_CEIL:
  case NODE_FLOOR:
  case NODE_ROUND:
  case NODE_ASIN:
  case NODE_ACOS:
  case NODE_ACOSH: return true;
  case NODE_TERNARY: return operand == node->first;
  default: return is_root(node) && operand == node->first && operand->kind == NODE_SUBTRACT;
  }
}

static bool *exactness(const lowering *l, const yoke_node *node) {
  return &l->is_exact[node - l->formula->nodes];
}

static bool is_argument(const lowering *l, const yoke_node *node) {
  return l->function && node->symbol && !yoke_scope_callee(l->scope, l->function, node->symbol);
}

// Names the call that the user wrote, which may have led here through functions' formulas.
static yoke_status refuse_table_argument(const lowering *l, const yoke_node *node, int which) {
  const yoke_node *argument = node->first;
  for (int i = 0; i < which; i++) argument = argument->next;
  if (is_argument(l, argument))
    return refuse_table_argument(l->caller, l->call, argument->symbol->entry);
  return yoke_formula_fail(l->formula, argument->at,
                           "'%s' builds a table from argument %d, which therefore cannot depend on "
                           "a variable or on another table",
                           node->symbol->text, which + 1);
}

static yoke_status lower_call(const lowering *l, const yoke_node *node, yoke_term call, int *term) {
  const yoke_function *function = &l->scope->functions[call.index];
  call.count = function->argument_count; // those left out are TERM_ZERO
  yoke_term table = {.kind = NODE_TABLE, .index = call.index, .count = call.count};
  if (function->table_size > 0) {
    for (int i = 0; i < call.count; i++) {
      if (!(function->table_arguments >> i & 1)) continue;
      if (yoke_term_is(l->graph, call.operands[i], TERM_VARIES))
        return refuse_table_argument(l, node, i);
      table.operands[i] = call.operands[i];
    }
    call.operands[call.count++] = yoke_graph_insert(l->graph, table);
  }
  *term = yoke_graph_insert(l->graph, call);
  return YOKE_OK;
}

static yoke_status expand(const lowering *l, const yoke_node *call, const yoke_binding *function,
                          yoke_term given, int *term) {
  const yoke_formula *formula = function->formula;
  bool *is_exact = yoke_arena_allocate(l->scope->arena, formula->node_count, sizeof *is_exact);
  if (!is_exact) return YOKE_FAILED;
  const lowering inner = {l->scope, l->graph, formula, is_exact, function, given, l, call};
  return lower(&inner, formula->root, *exactness(l, call), term);
}

static yoke_status lower_symbol(const lowering *l, const yoke_node *node, yoke_term parts,
                                int *term) {
  if (is_argument(l, node)) {
    *term = l->given.operands[node->symbol->entry];
    return YOKE_OK;
  }
  const yoke_binding *binding = l->function ? yoke_scope_callee(l->scope, l->function, node->symbol)
                                            : &l->scope->bindings[node->symbol->entry];
  parts.index = binding->index;
  switch (binding->role) {
  case ROLE_VARIABLE: parts.kind = NODE_VARIABLE; break;
  case ROLE_PARAMETER: parts.kind = NODE_PARAMETER; break;
  case ROLE_DEFINITION:
    *term = *exactness(l, node) ? binding->exact_term : binding->term;
    return YOKE_OK;
  default:
    if (binding->formula) return expand(l, node, binding, parts, term);
    parts.kind = NODE_CALL;
    return lower_call(l, node, parts, term);
  }
  *term = yoke_graph_insert(l->graph, parts);
  return YOKE_OK;
}

static int lower_operation(const lowering *l, const yoke_node *node, const yoke_term *parts) {
  yoke_graph *graph = l->graph;
  const int a = parts->operands[0], b = parts->operands[1];
  if (node->kind == NODE_DIVIDE && !*exactness(l, node))
    return yoke_term_binary(graph, NODE_MULTIPLY, a, yoke_term_unary(graph, NODE_RECIPROCAL, b));
  switch (parts->count) {
  case 0: return yoke_term_number(graph, node->number);
  case 1: return yoke_term_unary(graph, node->kind, a);
  case 2: return yoke_term_binary(graph, node->kind, a, b);
  default: return yoke_term_choice(graph, a, b, parts->operands[2]);
  }
}

// Turns `term` from that of the node's first operand, if it has one, into the node's own.
static yoke_status complete(const lowering *l, const yoke_node *node, int *term) {
  yoke_term parts = {0};
  if (node->first) {
    parts.operands[parts.count++] = *term;
    for (const yoke_node *operand = node->first->next; operand; operand = operand->next)
      YOKE_TRY(lower(l, operand, *exactness(l, node) || needs_exact(node, operand),
                     &parts.operands[parts.count++]));
  }
  if (node->kind == NODE_SYMBOL) return lower_symbol(l, node, parts, term);
  *term = lower_operation(l, node, &parts);
  return YOKE_OK;
}

// Loops over first operands, as the evaluator does.
static yoke_status lower(const lowering *l, const yoke_node *node, bool is_exact, int *term) {
  const yoke_node *part = node;
  for (; part->first; part = part->first) {
    *exactness(l, part) = is_exact;
    is_exact |= needs_exact(part, part->first);
  }
  *exactness(l, part) = is_exact;
  for (; part != node; part = part->parent) YOKE_TRY(complete(l, part, term));
  return complete(l, node, term);
}

// A definition is lowered both ways. What nothing uses never reaches the source.
static yoke_status lower_definition(const yoke_scope *scope, yoke_graph *graph,
                                    yoke_binding *definition) {
  const yoke_formula *formula = definition->formula;
  const lowering l = {scope, graph, formula,
                      .is_exact =
                          yoke_arena_allocate(scope->arena, formula->node_count, sizeof(bool))};
  if (!l.is_exact) return YOKE_FAILED;
  YOKE_TRY(lower(&l, formula->root, false, &definition->term));
  if (definition != &scope->model)
    YOKE_TRY(lower(&l, formula->root, true, &definition->exact_term));
  return graph->status;
}

yoke_status yoke_scope_lower(yoke_scope *scope, yoke_graph *graph) {
  for (int i = 0; i < scope->order_count; i++)
    YOKE_TRY(yoke_scope_locate(scope, scope->order[i]->origin,
                               lower_definition(scope, graph, scope->order[i])));
  return YOKE_OK;
}
