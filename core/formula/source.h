// Writes the kernel source of a graph. All its names are made from numbers and the plugins' words.
#ifndef YOKE_FORMULA_SOURCE_H
#define YOKE_FORMULA_SOURCE_H

#include "base/arena.h"
#include "formula/graph.h"

// What the source computes.
typedef struct yoke_outputs {
  const char *prefix;
  const yoke_graph *graph;
  const yoke_function *functions;
  int value;
  const int *slopes;
  int slope_count;
  const char *real; // the name of the type, where that is not the graph's
  int *prepared;    // unless NULL, gets the term at each place of `prepared`
} yoke_outputs;

// Completes a translation that has its variables and parameters. The caller frees its source, also
// after a failure.
yoke_status yoke_source_write(yoke_arena *arena, const yoke_outputs *outputs,
                              yoke_translation *translation);

// The rest is between source.c, which writes the functions, and statements.c.

typedef struct yoke_term_plan {
  int place;    // in `variables`, `parameters` or `tables`
  int prepared; // the place in `prepared` plus one, or 0
  bool is_live; // in the function being written
  bool is_written, needs_slopes;
} yoke_term_plan;

typedef struct yoke_writer {
  FILE *file;
  const yoke_outputs *outputs;
  const yoke_term *terms;
  yoke_term_plan *plans; // by term
  const char *real;
  bool is_preparing;
} yoke_writer;

// Whether the function being written computes the term, rather than reading it.
bool yoke_writer_computes(const yoke_writer *writer, int term);
// The functions through which a large formula calls the maths library.
void yoke_write_outlined(const yoke_writer *writer);
// The statement that computes a term, and the expression that later ones use for it.
void yoke_write_statement(yoke_writer *writer, int term);
void yoke_write_term(const yoke_writer *writer, int term);
// The array `aTERM` with the arguments of a call or a table.
void yoke_write_arguments(const yoke_writer *writer, int term);

#endif
