// Makes terms, in the form that is cheapest to compute for many points.
#include "formula/graph.h"

#include <math.h>

enum {
  LARGEST_EXPANDED_POWER = 32,
  RECIPROCAL_DEPTH = 3 // how far into a product its factors are inverted one by one
};

// How often a term is computed: when translating, for each set of parameters, or for each point.
typedef enum cost { CONSTANT, FIXED, VARYING } cost;

static cost cost_of(const yoke_graph *g, int term) {
  if (g->terms[term].kind == NODE_NUMBER) return CONSTANT;
  return yoke_term_is(g, term, TERM_VARIES) ? VARYING : FIXED;
}

static bool has_kind(const yoke_graph *g, int term, yoke_node_kind kind) {
  return g->terms[term].kind == kind;
}

static bool equals(const yoke_graph *g, int term, double number) {
  return has_kind(g, term, NODE_NUMBER) && g->terms[term].number == number;
}

static int operand(const yoke_graph *g, int term, int which) {
  return g->terms[term].operands[which];
}

int yoke_term_number(yoke_graph *graph, double number) {
  return yoke_graph_insert(graph, (yoke_term){.kind = NODE_NUMBER, .number = number});
}

// Folds constants, and does no more. With a `count` of 1, `b` is TERM_ZERO.
static int make(yoke_graph *g, yoke_node_kind kind, int count, int a, int b) {
  if (cost_of(g, a) == CONSTANT && cost_of(g, b) == CONSTANT)
    return yoke_term_number(g, yoke_node_apply(kind, g->terms[a].number, g->terms[b].number));
  return yoke_graph_insert(g, (yoke_term){.kind = kind, .count = count, .operands = {a, b}});
}

static int negate(yoke_graph *g, int a) {
  return has_kind(g, a, NODE_NEGATE) ? operand(g, a, 0) : make(g, NODE_NEGATE, 1, a, TERM_ZERO);
}

static int subtract(yoke_graph *g, int a, int b);

static int add(yoke_graph *g, int a, int b) {
  if (equals(g, a, 0)) return b;
  if (equals(g, b, 0)) return a;
  if (has_kind(g, b, NODE_NEGATE)) return subtract(g, a, operand(g, b, 0));
  if (has_kind(g, a, NODE_NEGATE)) return subtract(g, b, operand(g, a, 0));
  return a < b ? make(g, NODE_ADD, 2, a, b) : make(g, NODE_ADD, 2, b, a);
}

static int subtract(yoke_graph *g, int a, int b) {
  if (equals(g, b, 0)) return a;
  if (equals(g, a, 0)) return negate(g, b);
  return has_kind(g, b, NODE_NEGATE) ? add(g, a, operand(g, b, 0))
                                     : make(g, NODE_SUBTRACT, 2, a, b);
}

// A product has its cheaper factor first and its sign outside, where a processor applies it for
// free. Cheap factors that follow each other join: a*(b*x) is (a*b)*x.
static int multiply(yoke_graph *g, int a, int b) {
  if (has_kind(g, a, NODE_NEGATE)) return negate(g, multiply(g, operand(g, a, 0), b));
  if (has_kind(g, b, NODE_NEGATE)) return negate(g, multiply(g, a, operand(g, b, 0)));
  const cost first = cost_of(g, a), second = cost_of(g, b);
  if (first > second || (first == second && a > b)) return multiply(g, b, a);
  if (first == second) return make(g, NODE_MULTIPLY, 2, a, b);
  if (equals(g, a, 0)) return TERM_ZERO;
  if (equals(g, a, 1)) return b;
  if (equals(g, a, -1)) return negate(g, b);
  if (has_kind(g, b, NODE_MULTIPLY) && cost_of(g, operand(g, b, 0)) < second)
    return multiply(g, multiply(g, a, operand(g, b, 0)), operand(g, b, 1));
  return make(g, NODE_MULTIPLY, 2, a, b);
}

// 1/(2*s*s) is made from 1/s, which other terms share. Its slope then needs no 1/s^4, which would
// overflow a float long before the slope does.
static int invert(yoke_graph *g, int a, int depth) {
  if (has_kind(g, a, NODE_RECIPROCAL)) return operand(g, a, 0);
  if (has_kind(g, a, NODE_NEGATE)) return negate(g, invert(g, operand(g, a, 0), depth));
  if (depth == 0 || !has_kind(g, a, NODE_MULTIPLY) || cost_of(g, a) == VARYING)
    return make(g, NODE_RECIPROCAL, 1, a, TERM_ZERO);
  const int first = invert(g, operand(g, a, 0), depth - 1);
  return multiply(g, first, invert(g, operand(g, a, 1), depth - 1));
}

static int whole_power(yoke_graph *g, int base, int exponent) {
  if (exponent == 0) return TERM_ONE;
  const int half = whole_power(g, base, exponent / 2), square = multiply(g, half, half);
  return exponent % 2 ? multiply(g, square, base) : square;
}

static int power(yoke_graph *g, int base, int exponent) {
  const double number = g->terms[exponent].number, size = fabs(number);
  const bool expands = cost_of(g, exponent) == CONSTANT && size <= LARGEST_EXPANDED_POWER &&
                       2 * size == floor(2 * size);
  if (!expands || cost_of(g, base) == CONSTANT) return make(g, NODE_POWER, 2, base, exponent);
  int product = whole_power(g, base, (int)size);
  if (size != floor(size)) product = multiply(g, product, yoke_term_unary(g, NODE_SQRT, base));
  return number < 0 ? invert(g, product, RECIPROCAL_DEPTH) : product;
}

// A GPU has one instruction for a float's 2^x, and log2(e) often joins a fixed factor of x.
static int exponential(yoke_graph *g, int a) {
  if (g->type != YOKE_FLOAT || cost_of(g, a) != VARYING) return make(g, NODE_EXP, 1, a, TERM_ZERO);
  return make(g, NODE_EXP2, 1, multiply(g, yoke_term_number(g, M_LOG2E), a), TERM_ZERO);
}

int yoke_term_unary(yoke_graph *graph, yoke_node_kind kind, int a) {
  switch (kind) {
  case NODE_NEGATE: return negate(graph, a);
  case NODE_RECIPROCAL: return invert(graph, a, RECIPROCAL_DEPTH);
  case NODE_EXP: return exponential(graph, a);
  default: return make(graph, kind, 1, a, TERM_ZERO);
  }
}

int yoke_term_binary(yoke_graph *graph, yoke_node_kind kind, int a, int b) {
  switch (kind) {
  case NODE_ADD: return add(graph, a, b);
  case NODE_SUBTRACT: return subtract(graph, a, b);
  case NODE_MULTIPLY: return multiply(graph, a, b);
  case NODE_POWER: return power(graph, a, b);
  case NODE_MIN: return yoke_term_choice(graph, make(graph, NODE_LESS, 2, a, b), a, b);
  case NODE_MAX: return yoke_term_choice(graph, make(graph, NODE_GREATER, 2, a, b), a, b);
  default: return make(graph, kind, 2, a, b);
  }
}

int yoke_term_choice(yoke_graph *graph, int condition, int yes, int no) {
  if (cost_of(graph, condition) == CONSTANT) return equals(graph, condition, 0) ? no : yes;
  if (yes == no) return yes;
  return yoke_graph_insert(
      graph, (yoke_term){.kind = NODE_TERNARY, .count = 3, .operands = {condition, yes, no}});
}
