// The buffer that a histogram reads, and which of its numbers are the samples.
#ifndef HISTOGRAM_SOURCE_H
#define HISTOGRAM_SOURCE_H

#include <yoke/yoke.h>

#include "histogram/shared.h"

typedef struct histogram_source {
  const char *name;
  yoke_buffer *buffer;
  histogram_samples samples; // without the members that change from call to call
  bool is_whole;             // all samples are integers
  bool is_skipped;           // this rank holds a copy of what the first one counts
} histogram_source;

// From the options `buffer` and `component`.
yoke_status histogram_source_find(yoke_stage *stage, histogram_source *source);

// What a kernel needs to go through this rank's samples as they are now.
typedef struct histogram_sweep {
  int64_t teams;
  yoke_argument values, counter;
  histogram_samples samples;
} histogram_sweep;

// `team_overhead` is what a team costs before its first sample, counted in samples.
histogram_sweep histogram_source_sweep(const histogram_source *source, int64_t team_overhead);

#endif
