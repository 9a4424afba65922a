// The table on stdout: how the fits of a batch ended, and how their parameters are spread.
#ifndef FIT_BATCH_SUMMARY_H
#define FIT_BATCH_SUMMARY_H

#include "batch/problem.h"

extern const char *const batch_status_names[FIT_BATCH_STATUSES];

// Over a rank's converged fits. Values are summed about the first, so that their spread survives.
typedef struct batch_moments {
  double origin, sum, squares, errors;
} batch_moments;

typedef struct batch_summary {
  const batch_problem *problem;
  int64_t counts[FIT_BATCH_STATUSES], iterations;
  batch_moments *moments; // of each parameter
} batch_summary;

yoke_status batch_summary_create(batch_problem *problem, batch_summary *summary);
void batch_summary_add(batch_summary *summary, int64_t fits, const void *values, const void *errors,
                       const int32_t *statuses, const int32_t *iterations);
// Collective. Empties the summary.
yoke_status batch_summary_print(batch_summary *summary);
// Collective. On other ranks than before, each takes over the sums of some of those.
yoke_status batch_summary_keep(batch_summary *summary, yoke_checkpoint *checkpoint);

#endif
