// The files of the run's output, on the first rank. One thread uses them at a time.
//
// Until the first seal, everything goes straight into the file of the output's own name. That then
// becomes the first segment. From there on rows go into a new segment after each seal, all else
// stays in the outline, and the output's own name is a view of both. A clean end merges them.
#ifndef YOKE_STORE_RESULTS_H
#define YOKE_STORE_RESULTS_H

#include "store/destination.h"
#include "store/outline.h"

typedef struct yoke_results {
  yoke_output output;
  yoke_outline outline;
  yoke_archive archive; // the file that gets rows, if one is open; keeps any file's failure
  int64_t sealed;       // segments
  int folder;           // of the segments, locked while there are any
  bool view_is_stale;
  double view_due; // seconds on the monotonic clock
} yoke_results;

// Creates or continues them. After a failure there is nothing to close.
yoke_status yoke_results_open(yoke_error *error, const yoke_destination *destination,
                              yoke_results *results);
// Commits all, or after a failure to write cuts the series back. Records and returns how the run
// ended.
yoke_status yoke_results_close(yoke_error *error, yoke_results *results, yoke_status status);
// YOKE_OK, or the archive's failure.
yoke_status yoke_results_outcome(yoke_error *error, const yoke_results *results);

// These do nothing once the archive has failed.
void yoke_results_perform(yoke_results *results, const yoke_task *task);
void yoke_results_seal(yoke_results *results, yoke_seal *seal);
// Makes sure that there is an open file for rows.
void yoke_results_prepare(yoke_results *results);
// Replaces a stale view, unless the last one was written too short a time ago.
void yoke_results_refresh(yoke_results *results);

#endif
