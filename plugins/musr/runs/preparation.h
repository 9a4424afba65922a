// What the parts that prepare a run's points share.
#ifndef MUSR_RUNS_PREPARATION_H
#define MUSR_RUNS_PREPARATION_H

#include "runs/points.h"

typedef struct musr_preparation {
  yoke_stage *stage;
  const musr_input *input;
  const musr_run *run;
  const musr_data *const *data;
  musr_quirks *quirks;
  musr_spectrum *spectrum;
} musr_preparation;

// The sum of the histograms on one side of a run, over all its files.
typedef struct musr_group {
  int side; // 0 for forward, 1 for backward
  int64_t length;
  const double *counts;
  double *own_counts;  // NULL where the counts are the data file's
  double t0;           // of the first histogram
  int64_t first, last; // good bins; `last` may be the length
} musr_group;

// Bins of a group, both included.
typedef struct musr_window {
  int64_t first, last;
} musr_window;

typedef struct musr_selection {
  const musr_input *input;
  const musr_run *run;
  // The rest is for histograms, and of the forward group.
  double bin_width, t0;
  musr_window good;
  int64_t musrfit_count, textbook_count; // of packed bins
} musr_selection;

// return musr_refuse_at(job->stage, job->input, line, "...", ...);
#define musr_refuse_at(stage, input, line, format, ...)                                            \
  yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s:%d: " format, (input)->path, line, __VA_ARGS__)

// In microseconds.
static inline double musr_bin_width(const musr_preparation *job) {
  return job->data[0]->bin_width / 1000;
}

// Where a histogram's value stands in a `t0` line.
static inline int musr_t0_position(const musr_run *run, int side, int member) {
  return run->type == MUSR_ASYMMETRY ? 2 * member + side : member;
}

// group.c

// Sums a side's histograms and finds its good bins. Free `own_counts` even if it fails.
yoke_status musr_group_build(const musr_preparation *job, int side, musr_group *group);
// Keeps the good bins within the histogram, and fails if none is left.
yoke_status musr_group_settle(const musr_preparation *job, musr_group *group);
yoke_status musr_background_window(const musr_preparation *job, const musr_group *group,
                                   musr_window *window);
double musr_sum_bins(const musr_group *group, int64_t first, int64_t end);

// points.c

// The packed bins of a group, by musrfit's count and by the textbook's.
int64_t musr_packed_bins(const musr_group *group, int packing, bool as_musrfit);
yoke_status musr_spectrum_allocate(const musr_preparation *job, int64_t count);
// Allocates the packed bins that all the groups have, and sets their times by the first.
yoke_status musr_spectrum_lay_out(const musr_preparation *job, const musr_group *groups, int count);

// One for each kind of fit

yoke_status musr_prepare_histogram(const musr_preparation *job);
yoke_status musr_prepare_asymmetry(const musr_preparation *job);
yoke_status musr_prepare_xy(const musr_preparation *job);
yoke_status musr_select_rows(yoke_stage *stage, const musr_spectrum *spectrum,
                             const musr_range *range, musr_quirks *quirks, musr_points *points);

#endif
