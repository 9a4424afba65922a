// The keyword `ave`: sums over a fix's latest outputs.
#ifndef MD_AVERAGE_HISTORY_H
#define MD_AVERAGE_HISTORY_H

#include "average.h"

typedef struct history {
  enum { AVE_ONE, AVE_RUNNING, AVE_WINDOW } kind;
  int64_t window;
  int64_t size, outputs; // the numbers in an output, and the outputs so far
  int64_t weight;        // how many of them the sums hold
  double *sums;
  double *past; // under AVE_WINDOW those outputs, in no order
} history;

// Takes the words after `ave`.
yoke_status history_take(md_words *words, history *memory);
// Only under AVE_ONE may the size change.
yoke_status history_add(md_instance *self, history *memory, const double *output, int64_t size);
// Collective.
yoke_status history_keep(md_instance *self, history *memory, yoke_checkpoint *checkpoint);
void history_free(history *memory);

#endif
