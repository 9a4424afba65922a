// Symbolic derivatives by reverse accumulation: one pass over the graph serves all parameters.
#include "formula/graph.h"

#include <math.h>

#define NUMBER(x) yoke_term_number(g, x)
#define OF(kind, a) yoke_term_unary(g, NODE_##kind, a)
#define PLUS(a, b) yoke_term_binary(g, NODE_ADD, a, b)
#define MINUS(a, b) yoke_term_binary(g, NODE_SUBTRACT, a, b)
#define TIMES(a, b) yoke_term_binary(g, NODE_MULTIPLY, a, b)
#define OVER(a, b) TIMES(a, OF(RECIPROCAL, b))
#define IF_ZERO(a, yes, no) yoke_term_choice(g, a, no, yes)

static int one_minus_square(yoke_graph *g, int a) {
  return TIMES(MINUS(TERM_ONE, a), PLUS(TERM_ONE, a));
}

// The derivative of v, a function of a alone.
static int unary_partial(yoke_graph *g, yoke_node_kind kind, int v, int a) {
  switch (kind) {
  case NODE_NEGATE: return NUMBER(-1);
  case NODE_RECIPROCAL: return OF(NEGATE, TIMES(v, v));
  case NODE_ABS: return OF(SIGN, a);
  case NODE_SQRT: return OVER(NUMBER(0.5), v);
  case NODE_EXP: return v;
  case NODE_EXP2: return TIMES(NUMBER(M_LN2), v);
  case NODE_EXPM1: return OF(EXP, a);
  case NODE_LN: return OF(RECIPROCAL, a);
  case NODE_LOG2: return OVER(NUMBER(M_LOG2E), a);
  case NODE_LOG10: return OVER(NUMBER(M_LOG10E), a);
  case NODE_LOG1P: return OF(RECIPROCAL, PLUS(TERM_ONE, a));
  case NODE_SIN: return OF(COS, a);
  case NODE_COS: return OF(NEGATE, OF(SIN, a));
  case NODE_TAN: return PLUS(TERM_ONE, TIMES(v, v));
  case NODE_ASIN: return OF(RECIPROCAL, OF(SQRT, one_minus_square(g, a)));
  case NODE_ACOS: return OF(NEGATE, unary_partial(g, NODE_ASIN, v, a));
  case NODE_ATAN: return OF(RECIPROCAL, PLUS(TERM_ONE, TIMES(a, a)));
  case NODE_SINH: return OF(COSH, a);
  case NODE_COSH: return OF(SINH, a);
  case NODE_TANH: return MINUS(TERM_ONE, TIMES(v, v));
  case NODE_ASINH: return OF(RECIPROCAL, yoke_term_binary(g, NODE_HYPOT, a, TERM_ONE));
  case NODE_ACOSH: return OF(RECIPROCAL, OF(SQRT, TIMES(MINUS(a, TERM_ONE), PLUS(a, TERM_ONE))));
  case NODE_ATANH: return OF(RECIPROCAL, one_minus_square(g, a));
  case NODE_ERF: return TIMES(NUMBER(M_2_SQRTPI), OF(EXP, OF(NEGATE, TIMES(a, a))));
  case NODE_ERFC: return OF(NEGATE, unary_partial(g, NODE_ERF, v, a));
  case NODE_GAMMA: return TIMES(v, OF(DIGAMMA, a));
  case NODE_LGAMMA: return OF(DIGAMMA, a);
  case NODE_J0: return OF(NEGATE, OF(J1, a));
  case NODE_J1: return IF_ZERO(a, NUMBER(0.5), MINUS(OF(J0, a), OVER(v, a)));
  case NODE_Y0: return OF(NEGATE, OF(Y1, a));
  case NODE_Y1: return MINUS(OF(Y0, a), OVER(v, a));
  case NODE_I0: return OF(I1, a);
  case NODE_I1: return IF_ZERO(a, NUMBER(0.5), MINUS(OF(I0, a), OVER(v, a)));
  default: return TERM_ZERO; // steps
  }
}

// b*a^(b-1), without a second power for each point.
static int partial_by_base(yoke_graph *g, int v, int a, int b) {
  const int at_zero = yoke_term_binary(g, NODE_POWER, TERM_ZERO, MINUS(b, TERM_ONE));
  return TIMES(b, IF_ZERO(a, at_zero, OVER(v, a)));
}

// The derivative of v by one of its operands.
static int partial(yoke_graph *g, int v, int which) {
  const yoke_term term = g->terms[v];
  const int a = term.operands[0], b = term.operands[1];
  switch (term.kind) {
  case NODE_ADD: return TERM_ONE;
  case NODE_SUBTRACT: return NUMBER(which ? -1 : 1);
  case NODE_MULTIPLY:
    if (a == b) return which ? TERM_ZERO : TIMES(NUMBER(2), a);
    return which ? a : b;
  case NODE_DIVIDE: return OVER(which ? OF(NEGATE, v) : TERM_ONE, b);
  case NODE_POWER: return which ? TIMES(v, OF(LN, a)) : partial_by_base(g, v, a, b);
  case NODE_HYPOT: return OVER(term.operands[which], v);
  case NODE_ATAN2: return OVER(which ? OF(NEGATE, a) : b, PLUS(TIMES(a, a), TIMES(b, b)));
  case NODE_TERNARY: return which ? TERM_ONE : TERM_ZERO;
  case NODE_CALL:
    return yoke_graph_insert(
        g, (yoke_term){.kind = NODE_CALL_SLOPE, .index = which, .count = 1, .operands = {v}});
  default: return unary_partial(g, term.kind, v, a);
  }
}

// Whether the chain rule may meet zero times infinity from here on although the value is finite,
// as for sqrt(a*x) and exp(-a/x) at x = 0, or for 1/(1 + exp(a*x)) where exp overflows.
static bool is_singular(const yoke_graph *g, const yoke_term *term) {
  switch (term->kind) {
  case NODE_SQRT:
  case NODE_POWER:
  case NODE_ASIN:
  case NODE_ACOS:
  case NODE_ACOSH:
  case NODE_HYPOT:
  case NODE_ATAN2: return true;
  case NODE_RECIPROCAL:
  case NODE_DIVIDE:
  case NODE_EXP:
  case NODE_EXP2:
  case NODE_EXPM1:
  case NODE_ATAN:
  case NODE_TANH:
  case NODE_ERF:
  case NODE_ERFC: return yoke_term_is(g, term->operands[term->count - 1], TERM_UNBOUNDED);
  default: return false;
  }
}

// The derivative of the formula by one of its terms.
typedef struct adjoint {
  int value;
  int guard;        // where this is zero, so is the derivative, even if `value` is NaN
  bool is_singular; // a NaN stands for zero times infinity, which counts as zero
} adjoint;

static int tamed(yoke_graph *g, adjoint a) {
  return a.is_singular ? OF(NAN_TO_ZERO, a.value) : a.value;
}

static int settled(yoke_graph *g, adjoint a) { return IF_ZERO(a.guard, TERM_ZERO, tamed(g, a)); }

static adjoint sum(yoke_graph *g, adjoint a, adjoint b) {
  if (a.value == TERM_ZERO) return b;
  const bool singular = a.is_singular || b.is_singular;
  if (a.guard == b.guard) return (adjoint){PLUS(tamed(g, a), tamed(g, b)), a.guard, singular};
  const bool always = a.guard == TERM_ONE || b.guard == TERM_ONE;
  const int guard = always ? TERM_ONE : yoke_term_binary(g, NODE_OR, a.guard, b.guard);
  return (adjoint){PLUS(settled(g, a), settled(g, b)), guard, singular};
}

// A number in the partial derivative goes first, so that it can join a fixed factor of the value.
static int chain(yoke_graph *g, int value, int factor) {
  const yoke_term term = g->terms[factor];
  if (term.kind == NODE_MULTIPLY && g->terms[term.operands[0]].kind == NODE_NUMBER)
    return TIMES(TIMES(value, term.operands[0]), term.operands[1]);
  return TIMES(value, factor);
}

static int branch_guard(yoke_graph *g, int guard, int condition, bool is_yes) {
  const int taken = is_yes ? condition : OF(NOT, condition);
  return guard == TERM_ONE ? taken : yoke_term_binary(g, NODE_AND, guard, taken);
}

static void pass_to_operands(yoke_graph *g, adjoint *adjoints, int v, unsigned dependent) {
  const yoke_term term = g->terms[v];
  for (int i = 0; i < term.count; i++) {
    const int operand = term.operands[i];
    const int factor = yoke_term_is(g, operand, dependent) ? partial(g, v, i) : TERM_ZERO;
    if (factor == TERM_ZERO) continue;
    adjoint share = adjoints[v];
    share.value = chain(g, share.value, factor);
    share.is_singular |= is_singular(g, &term);
    if (term.kind == NODE_TERNARY)
      share.guard = branch_guard(g, share.guard, term.operands[0], i == 1);
    adjoints[operand] = sum(g, adjoints[operand], share);
  }
}

yoke_status yoke_graph_derive(yoke_graph *graph, int value, yoke_node_kind by, int *slopes) {
  adjoint *adjoints = yoke_allocate(graph->error, value + 1, sizeof *adjoints);
  if (!adjoints) return YOKE_FAILED;
  adjoints[value] = (adjoint){TERM_ONE, TERM_ONE, false};
  for (int v = value; v >= 0; v--) {
    if (adjoints[v].value == TERM_ZERO) continue;
    const int index = graph->terms[v].index;
    if (graph->terms[v].kind == by)
      slopes[index] = settled(graph, adjoints[v]);
    else
      pass_to_operands(graph, adjoints, v, by == NODE_VARIABLE ? TERM_VARIES : TERM_PARAMETRIC);
  }
  free(adjoints);
  return graph->status;
}
