#include "formula/graph.h"

#include <xxhash.h>

enum { FIRST_CAPACITY = 256, KEY_BYTES = offsetof(yoke_term, traits) };

_Static_assert(KEY_BYTES == sizeof(double) + (YOKE_FORMULA_MAX_ARGUMENTS + 4) * sizeof(int),
               "terms are compared as bytes, so they must have no padding");

// The slot that holds the term, or else the empty one where it belongs.
static int *slot_of(const yoke_graph *graph, const yoke_term *term) {
  const size_t mask = 2 * (size_t)graph->capacity - 1;
  size_t at = XXH3_64bits(term, KEY_BYTES) & mask;
  while (graph->slots[at] && memcmp(&graph->terms[graph->slots[at] - 1], term, KEY_BYTES) != 0)
    at = (at + 1) & mask;
  return &graph->slots[at];
}

static yoke_status reserve(yoke_graph *graph, int capacity) {
  if (capacity > YOKE_TRANSLATION_MAX_TERMS)
    return yoke_fail(graph->error, YOKE_BAD_INPUT,
                     "the formula and its derivatives are over the limit of %d operations",
                     YOKE_TRANSLATION_MAX_TERMS);
  yoke_term *terms = yoke_allocate(graph->error, capacity, sizeof *terms);
  int *slots = yoke_allocate(graph->error, 2 * (size_t)capacity, sizeof *slots);
  if (!terms || !slots) {
    free(terms);
    free(slots);
    return YOKE_FAILED;
  }
  for (int i = 0; i < graph->count; i++) terms[i] = graph->terms[i];
  yoke_graph_close(graph);
  graph->terms = terms;
  graph->slots = slots;
  graph->capacity = capacity;
  for (int i = 0; i < graph->count; i++) *slot_of(graph, &terms[i]) = i + 1;
  return YOKE_OK;
}

yoke_status yoke_graph_open(yoke_graph *graph, yoke_error *error, yoke_type type) {
  *graph = (yoke_graph){.error = error, .type = type};
  YOKE_TRY(reserve(graph, FIRST_CAPACITY));
  yoke_term_number(graph, 0);
  yoke_term_number(graph, 1);
  return YOKE_OK;
}

void yoke_graph_close(yoke_graph *graph) {
  free(graph->terms);
  free(graph->slots);
}

static unsigned traits_of(const yoke_graph *graph, const yoke_term *term) {
  unsigned traits = 0;
  for (int i = 0; i < term->count; i++) traits |= graph->terms[term->operands[i]].traits;
  switch (term->kind) {
  case NODE_VARIABLE:
  case NODE_TABLE: return TERM_VARIES; // tables are filled after the fixed terms are computed
  case NODE_PARAMETER: return TERM_PARAMETRIC;
  case NODE_EXP:
  case NODE_EXP2:
  case NODE_EXPM1:
  case NODE_SINH:
  case NODE_COSH:
  case NODE_GAMMA:
  case NODE_I0:
  case NODE_I1: return traits | TERM_UNBOUNDED;
  case NODE_RECIPROCAL:
  case NODE_DIVIDE:
  case NODE_POWER:
  case NODE_LN:
  case NODE_LOG2:
  case NODE_LOG10:
  case NODE_LOG1P:
  case NODE_ATANH:
  case NODE_LGAMMA:
  case NODE_Y0:
  case NODE_Y1: return traits & TERM_VARIES ? traits | TERM_UNBOUNDED : traits;
  default: return traits;
  }
}

int yoke_graph_find(const yoke_graph *graph, const yoke_term *term) {
  return *slot_of(graph, term) - 1;
}

int yoke_graph_insert(yoke_graph *graph, yoke_term term) {
  if (graph->status == YOKE_OK && graph->count == graph->capacity)
    graph->status = reserve(graph, 2 * graph->capacity);
  if (graph->status != YOKE_OK) return TERM_ZERO;
  int *slot = slot_of(graph, &term);
  if (!*slot) {
    term.traits = traits_of(graph, &term);
    graph->terms[graph->count] = term;
    *slot = ++graph->count;
  }
  return *slot - 1;
}
