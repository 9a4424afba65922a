// A formula and its derivatives as a graph in which each distinct term occurs once.
// Terms are numbered, and come after their operands, so that loops can take the place of recursion.
#ifndef YOKE_FORMULA_GRAPH_H
#define YOKE_FORMULA_GRAPH_H

#include "formula/tree.h"

enum { TERM_ZERO, TERM_ONE }; // every graph starts with these

enum {
  TERM_VARIES = 1,     // from point to point; all other terms are "fixed"
  TERM_PARAMETRIC = 2, // depends on a parameter
  TERM_UNBOUNDED = 4   // may be infinite for ordinary data: exp(x), 1/x
};

typedef struct yoke_term {
  double number;
  yoke_node_kind kind;
  int index; // of a variable, a parameter or a function, or the argument that a slope is by
  int count, operands[YOKE_FORMULA_MAX_ARGUMENTS + 1];
  unsigned traits; // follow from the members above
} yoke_term;

typedef struct yoke_graph {
  yoke_error *error;
  // After a failure every new term is TERM_ZERO, so that one check at the end is enough.
  yoke_status status;
  yoke_type type;
  yoke_term *terms; // moves as it grows
  int *slots;       // a hash table of twice the capacity; holds a term's number plus one
  int count, capacity;
} yoke_graph;

// Close it also after a failure.
yoke_status yoke_graph_open(yoke_graph *graph, yoke_error *error, yoke_type type);
void yoke_graph_close(yoke_graph *graph);

// The number of the term exactly as given; `find` gives -1 where `insert` adds it.
int yoke_graph_insert(yoke_graph *graph, yoke_term term);
int yoke_graph_find(const yoke_graph *graph, const yoke_term *term);

static inline bool yoke_term_is(const yoke_graph *graph, int term, unsigned trait) {
  return graph->terms[term].traits & trait;
}

// These fold constants and simplify (algebra.c).
int yoke_term_number(yoke_graph *graph, double number);
int yoke_term_unary(yoke_graph *graph, yoke_node_kind kind, int a);
int yoke_term_binary(yoke_graph *graph, yoke_node_kind kind, int a, int b);
int yoke_term_choice(yoke_graph *graph, int condition, int yes, int no);

// Fills slopes[i], which starts as TERM_ZERO, with the derivative by parameter i, or by variable i
// if `by` is NODE_VARIABLE (derive.c).
yoke_status yoke_graph_derive(yoke_graph *graph, int value, yoke_node_kind by, int *slopes);

// Turns a value and a slope of `from`, whose one variable is r, into the value and the slope over r
// in `to`, whose variable is r^2 (powers.c).
yoke_status yoke_graph_collect_powers(const yoke_graph *from, yoke_graph *to, int *value,
                                      int *slope);

#endif
