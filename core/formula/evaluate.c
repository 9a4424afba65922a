// The value of a formula's tree, on the host.
#include "formula/tree.h"

#include <yoke/special.h>

typedef struct evaluation {
  const yoke_formula *formula;
  yoke_resolver *resolve;
  void *context;
} evaluation;

double yoke_node_apply(yoke_node_kind kind, double a, double b) {
  switch (kind) {
  case NODE_NEGATE: return -a;
  case NODE_NOT: return a == 0;
  case NODE_ADD: return a + b;
  case NODE_SUBTRACT: return a - b;
  case NODE_MULTIPLY: return a * b;
  case NODE_DIVIDE: return a / b;
  case NODE_REMAINDER: return fmod(a, b);
  case NODE_POWER: return pow(a, b);
  case NODE_LESS: return a < b;
  case NODE_LESS_OR_EQUAL: return a <= b;
  case NODE_GREATER: return a > b;
  case NODE_GREATER_OR_EQUAL: return a >= b;
  case NODE_EQUAL: return a == b;
  case NODE_UNEQUAL: return a != b;
  case NODE_AND: return a != 0 && b != 0;
  case NODE_OR: return a != 0 || b != 0;
  case NODE_EXCLUSIVE_OR: return (a != 0) != (b != 0);
  case NODE_SQRT: return sqrt(a);
  case NODE_EXP: return exp(a);
  case NODE_LN: return log(a);
  case NODE_LOG10: return log10(a);
  case NODE_ABS: return fabs(a);
  case NODE_SIGN: return a >= 0 ? 1 : -1;
  case NODE_SIN: return sin(a);
  case NODE_COS: return cos(a);
  case NODE_TAN: return tan(a);
  case NODE_ASIN: return asin(a);
  case NODE_ACOS: return acos(a);
  case NODE_ATAN: return atan(a);
  case NODE_ATAN2: return atan2(a, b);
  case NODE_CEIL: return ceil(a);
  case NODE_FLOOR: return floor(a);
  case NODE_ROUND: return round(a);
  case NODE_ROUND_HALF_UP: return a - floor(a) < 0.5 ? floor(a) : ceil(a);
  case NODE_SINH: return sinh(a);
  case NODE_COSH: return cosh(a);
  case NODE_TANH: return tanh(a);
  case NODE_ASINH: return asinh(a);
  case NODE_ACOSH: return acosh(a);
  case NODE_ATANH: return atanh(a);
  case NODE_LOG2: return log2(a);
  case NODE_LOG1P: return log1p(a);
  case NODE_EXPM1: return expm1(a);
  case NODE_ERF: return erf(a);
  case NODE_ERFC: return erfc(a);
  case NODE_LGAMMA: return lgamma(a);
  case NODE_J0: return j0(a);
  case NODE_J1: return j1(a);
  case NODE_Y0: return y0(a);
  case NODE_Y1: return y1(a);
  case NODE_EXP2: return exp2(a);
  case NODE_MIN: return a < b ? a : b;
  case NODE_MAX: return a > b ? a : b;
  case NODE_HYPOT: return hypot(a, b);
  case NODE_GAMMA: return tgamma(a);
  case NODE_DIGAMMA: return yoke_digamma(a);
  case NODE_I0: return yoke_i0(a);
  case NODE_I1: return yoke_i1(a);
  case NODE_RECIPROCAL: return 1 / a;
  case NODE_NAN_TO_ZERO: return isnan(a) ? 0 : a;
  default: return NAN; // no function of its operands' values alone
  }
}

// Why LAMMPS' grammar refuses these operands, or NULL.
static const char *objection(yoke_node_kind kind, double a, double b) {
  switch (kind) {
  case NODE_DIVIDE:
  case NODE_REMAINDER: return b == 0 ? "division by zero" : NULL;
  case NODE_POWER: return a == 0 && b < 0 ? "a negative power of zero" : NULL;
  case NODE_SQRT: return a < 0 ? "the square root of a negative number" : NULL;
  case NODE_LN:
  case NODE_LOG10: return a <= 0 ? "the logarithm of a number that is not positive" : NULL;
  case NODE_ASIN:
  case NODE_ACOS: return fabs(a) > 1 ? "no angle has a sine or cosine beyond -1 to 1" : NULL;
  default: return NULL;
  }
}

static yoke_status evaluate(const evaluation *e, const yoke_node *node, double *value);

// Turns `value` from that of the node's first operand, if it has one, into the node's own.
static yoke_status complete(const evaluation *e, const yoke_node *node, double *value) {
  const yoke_node *operand = node->first ? node->first->next : NULL;
  if (operand && node->kind == NODE_TERNARY)
    return evaluate(e, *value != 0 ? operand : operand->next, value);

  double operands[YOKE_FORMULA_MAX_ARGUMENTS] = {*value};
  for (int i = 1; operand; operand = operand->next) YOKE_TRY(evaluate(e, operand, &operands[i++]));
  if (node->kind == NODE_SYMBOL) return e->resolve(e->context, node->symbol, operands, value);
  if (e->formula->grammar == YOKE_GRAMMAR_LAMMPS) {
    const char *reason = objection(node->kind, operands[0], operands[1]);
    if (reason) return yoke_formula_fail(e->formula, node->at, "%s", reason);
  }
  *value = node->kind == NODE_NUMBER ? node->number
                                     : yoke_node_apply(node->kind, operands[0], operands[1]);
  return YOKE_OK;
}

// Loops over first operands instead of recursing: a sum of many terms is as deep as it is long.
static yoke_status evaluate(const evaluation *e, const yoke_node *node, double *value) {
  const yoke_node *part = node;
  while (part->first) part = part->first;
  for (*value = 0; part != node; part = part->parent) YOKE_TRY(complete(e, part, value));
  return complete(e, node, value);
}

yoke_status yoke_formula_evaluate(const yoke_formula *formula, yoke_resolver *resolve,
                                  void *context, double *value) {
  return evaluate(&(const evaluation){formula, resolve, context}, formula->root, value);
}

yoke_status yoke_formula_evaluate_symbol(const yoke_formula *formula, int index,
                                         yoke_resolver *resolve, void *context, double *value) {
  for (const yoke_node *node = formula->nodes; node < formula->nodes + formula->node_count; node++)
    if (node->symbol && node->symbol->index == index)
      return evaluate(&(const evaluation){formula, resolve, context}, node, value);
  return yoke_fail(&formula->stage->session->error, YOKE_FAILED, "a formula has no symbol %d",
                   index);
}
