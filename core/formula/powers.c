// Rewrites a function of a distance r as one of r^2, with its powers of r collected.
//
// Each term becomes a short sum of monomials, factor x r^power x rest. So (s/r)^6 is s^6 r^-6, with
// a factor that is fixed and a power that needs no square root. A product of two sums is not
// multiplied out, since its terms might cancel.
#include "formula/graph.h"

enum {
  MOST_MONOMIALS = 8,
  LARGEST_POWER = 40 // beyond it, a factor may well overflow a float
};

// Of the new graph: `factor` is fixed, and `rest` is whatever else varies, or TERM_ONE.
typedef struct monomial {
  int factor, power, rest;
} monomial;

typedef struct series {
  int count;
  monomial items[MOST_MONOMIALS];
} series;

#define PLUS(a, b) yoke_term_binary(g, NODE_ADD, a, b)
#define TIMES(a, b) yoke_term_binary(g, NODE_MULTIPLY, a, b)

static series single(int factor, int power, int rest) {
  return (series){1, {{factor, power, rest}}};
}

static series opaque(const yoke_graph *g, int term) {
  return yoke_term_is(g, term, TERM_VARIES) ? single(TERM_ONE, 0, term) : single(term, 0, TERM_ONE);
}

static int power_of_r(yoke_graph *g, int power) {
  const int square = yoke_graph_insert(g, (yoke_term){.kind = NODE_VARIABLE});
  if (power % 2) return TIMES(yoke_term_unary(g, NODE_SQRT, square), power_of_r(g, power - 1));
  const int base = power < 0 ? yoke_term_unary(g, NODE_RECIPROCAL, square) : square;
  return yoke_term_binary(g, NODE_POWER, base, yoke_term_number(g, abs(power) * 0.5));
}

static int first_with_rest(const series *s, int rest) {
  int k = 0;
  while (s->items[k].rest != rest) k++;
  return k;
}

// As one monomial, with the power nearest zero taken out of the sum.
static monomial collapse(yoke_graph *g, const series *s) {
  if (s->count == 1) return s->items[0];
  int common = s->items[0].power, sum = TERM_ZERO;
  for (int k = 1; k < s->count; k++)
    if (abs(s->items[k].power) < abs(common)) common = s->items[k].power;
  for (int k = 0; k < s->count; k++) {
    const int rest = s->items[k].rest;
    if (first_with_rest(s, rest) < k) continue;
    int polynomial = TERM_ZERO;
    for (const monomial *m = s->items + k; m < s->items + s->count; m++)
      if (m->rest == rest)
        polynomial = PLUS(polynomial, TIMES(m->factor, power_of_r(g, m->power - common)));
    sum = PLUS(sum, TIMES(polynomial, rest));
  }
  return (monomial){TERM_ONE, common, sum};
}

static int term_of(yoke_graph *g, const series *s) {
  const monomial m = collapse(g, s);
  return TIMES(TIMES(m.factor, power_of_r(g, m.power)), m.rest);
}

static series add(yoke_graph *g, series sum, const series *more) {
  for (const monomial *m = more->items; m < more->items + more->count; m++) {
    monomial *like = sum.items, *end = sum.items + sum.count;
    while (like < end && (like->power != m->power || like->rest != m->rest)) like++;
    if (like < end) {
      like->factor = PLUS(like->factor, m->factor);
      continue;
    }
    if (sum.count == MOST_MONOMIALS) sum = (series){1, {collapse(g, &sum)}};
    sum.items[sum.count++] = *m;
  }
  return sum;
}

static series negate(yoke_graph *g, series s) {
  for (int k = 0; k < s.count; k++)
    s.items[k].factor = yoke_term_unary(g, NODE_NEGATE, s.items[k].factor);
  return s;
}

static bool has_one_rest(const series *s) {
  for (int k = 1; k < s->count; k++)
    if (s->items[k].rest != s->items[0].rest) return false;
  return true;
}

static series multiply(yoke_graph *g, const series *a, const series *b) {
  if (a->count > b->count) return multiply(g, b, a);
  const monomial by = collapse(g, a);
  const bool spreads = a->count == 1 && (by.rest == TERM_ONE || has_one_rest(b));
  series product = spreads ? *b : (series){1, {collapse(g, b)}};
  for (monomial *m = product.items; m < product.items + product.count; m++) {
    if (abs(m->power + by.power) > LARGEST_POWER) {
      const int first = term_of(g, a);
      return opaque(g, TIMES(first, term_of(g, b)));
    }
    m->factor = TIMES(m->factor, by.factor);
    m->power += by.power;
    m->rest = TIMES(m->rest, by.rest);
  }
  return product;
}

static series invert(yoke_graph *g, const series *s) {
  const monomial m = collapse(g, s);
  const int factor = yoke_term_unary(g, NODE_RECIPROCAL, m.factor);
  return single(factor, -m.power, yoke_term_unary(g, NODE_RECIPROCAL, m.rest));
}

static series tame(yoke_graph *g, const series *s) {
  const monomial m = collapse(g, s);
  return single(m.factor, m.power, yoke_term_unary(g, NODE_NAN_TO_ZERO, m.rest));
}

static series copy(yoke_graph *g, yoke_term term, const series *rewritten) {
  for (int i = 0; i < term.count; i++) term.operands[i] = term_of(g, &rewritten[term.operands[i]]);
  return opaque(g, yoke_graph_insert(g, term));
}

static series rewrite(yoke_graph *g, const yoke_term *term, const series *rewritten) {
  if (!(term->traits & TERM_VARIES)) return copy(g, *term, rewritten);
  const series *a = &rewritten[term->operands[0]], *b = &rewritten[term->operands[1]];
  switch (term->kind) {
  case NODE_VARIABLE: return single(TERM_ONE, 1, TERM_ONE);
  case NODE_NEGATE: return negate(g, *a);
  case NODE_ADD: return add(g, *a, b);
  case NODE_SUBTRACT: return add(g, negate(g, *b), a);
  case NODE_MULTIPLY: return multiply(g, a, b);
  case NODE_RECIPROCAL: return invert(g, a);
  case NODE_NAN_TO_ZERO: return tame(g, a);
  default: return copy(g, *term, rewritten);
  }
}

yoke_status yoke_graph_collect_powers(const yoke_graph *from, yoke_graph *to, int *value,
                                      int *slope) {
  series *rewritten = yoke_allocate(to->error, from->count, sizeof *rewritten);
  if (!rewritten) return YOKE_FAILED;
  for (int t = 0; t < from->count; t++) rewritten[t] = rewrite(to, &from->terms[t], rewritten);
  *value = term_of(to, &rewritten[*value]);
  const series over_r = single(TERM_ONE, -1, TERM_ONE);
  const series quotient = multiply(to, &over_r, &rewritten[*slope]);
  *slope = term_of(to, &quotient);
  free(rewritten);
  return to->status;
}
