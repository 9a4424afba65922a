// Records of a few integers on the host, which ranks send each other between runs. Work on the
// topology goes through them, so that no rank needs all of it.
#ifndef MD_MOLECULES_PILE_H
#define MD_MOLECULES_PILE_H

#include "simulation.h"

// A record's first word is its key.
typedef struct md_pile {
  md_simulation *simulation;
  int width;
  int64_t *words;
  int64_t count, capacity;
} md_pile;

static inline md_pile md_pile_of(md_simulation *simulation, int width) {
  return (md_pile){.simulation = simulation, .width = width};
}

static inline int64_t *md_pile_at(const md_pile *pile, int64_t index) {
  return pile->words + index * pile->width;
}

void md_pile_free(md_pile *pile);
yoke_status md_pile_add(md_pile *pile, const int64_t *record);
#define MD_PILE_ADD(pile, ...) md_pile_add(pile, (const int64_t[]){__VA_ARGS__})

// Orders by the first two words, and keeps one of the records that agree in both.
void md_pile_sort(md_pile *pile);
// In a sorted pile, the first record whose key is not less than `key`, or `count`.
int64_t md_pile_seek(const md_pile *pile, int64_t key);

// The rank that looks after a key, whichever holds the atom of that id.
int md_home_rank(const yoke_comm *comm, int64_t key);

// Collective. Sends each record to the rank that `route` gives for its key, or nowhere for a
// negative one. Records from one rank stay in their order.
typedef int md_route(const yoke_comm *comm, int64_t key);
yoke_status md_pile_send(md_pile *pile, md_route *route);

#endif
