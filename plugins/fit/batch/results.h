// What a batch finds for each fit: in buffers, and in the output file.
#ifndef FIT_BATCH_RESULTS_H
#define FIT_BATCH_RESULTS_H

#include "batch/summary.h"

// In the order of the kernel's parameters.
enum { BATCH_VALUE, BATCH_ERROR, BATCH_MINIMUM, BATCH_STATUS, BATCH_ITERATIONS, BATCH_RESULTS };

typedef struct batch_results {
  yoke_buffer *buffers[BATCH_RESULTS];
} batch_results;

// Later stages find those without a prefix.
yoke_status batch_results_create(batch_problem *problem, const char *prefix,
                                 batch_results *results);
yoke_status batch_results_reset(const batch_results *results, int64_t fits);
size_t batch_results_fit_bytes(const batch_results *results);

// In a checkpoint, the status of a fit that is still to be made.
enum { BATCH_PENDING = -1 };

// Gives that status to the fits from `first` on, and zeros for their other results.
yoke_status batch_results_mark_pending(const batch_results *results, int64_t first);
// Collective.
yoke_status batch_results_keep(const batch_results *results, yoke_checkpoint *checkpoint);

typedef struct batch_output {
  yoke_stage *stage;
  yoke_dataset *datasets[BATCH_RESULTS], *seconds;
  batch_summary summary;
} batch_output;

// All are collective. `results` gives the datasets their shapes.
yoke_status batch_output_open(const batch_problem *problem, const batch_results *results,
                              batch_output *output);
// Appends all rows of `results`, and counts them in the summary.
yoke_status batch_output_add(batch_output *output, const batch_results *results);

#endif
