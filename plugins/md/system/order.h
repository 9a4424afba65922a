// Lines atoms up by id across ranks, so that each gets the same numbers from a random stream
// whichever rank holds it.
#ifndef MD_SYSTEM_ORDER_H
#define MD_SYSTEM_ORDER_H

#include "simulation.h"

typedef struct md_turn {
  int64_t place; // among the atoms of all ranks' queues, from 0
  int64_t row;
} md_turn;

// This rank's part of the line. The caller frees `turns`.
typedef struct md_queue {
  md_turn *turns;
  int64_t count, total; // here, and on all ranks
} md_queue;

// Makes room for `capacity` rows, which the caller adds with md_queue_add.
yoke_status md_queue_create(md_queue *queue, yoke_stage *stage, int64_t capacity);

static inline void md_queue_add(md_queue *queue, int64_t row) {
  queue->turns[queue->count++].row = row;
}

// Collective. Gives each turn its place, and sorts them by it.
yoke_status md_queue_order(md_queue *queue, md_simulation *simulation, const int64_t *ids);

// For qsort and bsearch, on int64_t or on structs that start with one.
int md_compare_integers(const void *a, const void *b);

#endif
