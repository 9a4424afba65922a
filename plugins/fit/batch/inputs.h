// The columns that a batch reads: how each is laid out, and which of its rows a rank takes.
#ifndef FIT_BATCH_INPUTS_H
#define FIT_BATCH_INPUTS_H

#include "batch/problem.h"

// Fits of a rank: `count` of them, from number `first` of all on.
typedef struct batch_share {
  int64_t total, first, count;
} batch_share;

yoke_status batch_input_add(batch_problem *problem, const fit_column *column, const char *origin,
                            int cell);

// The numbers that an input has for one fit.
int64_t batch_input_width(const batch_problem *problem, const batch_input *input);
// Where an input keeps the fit with this number, which must be of this rank's share.
int64_t batch_input_row(const batch_input *input, batch_share share, int64_t fit);

// Collective. Checks the inputs' lengths. Fits stay on the ranks that hold their rows of
// partitioned buffers; without those, all ranks get about as many.
yoke_status batch_inputs_share_out(const batch_problem *problem, batch_share *share);

#endif
