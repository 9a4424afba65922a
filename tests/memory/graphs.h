// Graphs for a back end that has none, so that machines without a GPU test the replay by graph.
#ifndef YOKE_TESTS_MEMORY_GRAPHS_H
#define YOKE_TESTS_MEMORY_GRAPHS_H

#include "backend/backend.h"

// Changes the table. A graph holds a few small calls, with the addresses that they had.
void lend_graphs(yoke_backend *table);

#endif
