// Letters between the ranks, for the search for clusters.
#ifndef MD_CONSTRAINT_POST_H
#define MD_CONSTRAINT_POST_H

#include "constraint.h"

typedef struct letter {
  int64_t id; // of the atom that it is for
  int64_t ids[MEMBERS];
  int32_t types[TERM_TYPES];
  int64_t row;  // of that atom, on the rank that owns it
  int32_t rank; // where it is to go; once delivered, where it came from
  bool chosen;
} letter;

// Starts as zeros, and ends with free(letters).
typedef struct mailbag {
  letter *letters;
  int64_t count, room;
} mailbag;

yoke_status post(yoke_stage *stage, mailbag *bag, letter item);
// Collective. Replaces the bag's letters by those for this rank, in the order of `id` and `ids`.
yoke_status deliver(yoke_stage *stage, mailbag *bag);
// In a delivered bag. NULL if there is none.
letter *letter_for(const mailbag *bag, int64_t id);

#endif
