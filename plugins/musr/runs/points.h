// From a run's data files to the points that are fitted.
#ifndef MUSR_RUNS_POINTS_H
#define MUSR_RUNS_POINTS_H

#include "msr/rewrite.h"
#include "quirks.h"

// All the packed bins or rows of a run, whatever the fit range.
typedef struct musr_spectrum {
  int64_t count;
  double *x, *y, *error;
  double scale;      // S: the factor of this run's chi-square or likelihood; y is counts / S
  double background; // B in the model of a single histogram that has no `backgr.fit`
  musr_defaults defaults;
  struct musr_selection *selection; // what musr_select_points needs
} musr_spectrum;

// A stretch of a spectrum. chi-square is scale * sum(((y - f) / error)^2).
typedef struct musr_points {
  int64_t first, count;
  const double *x, *y, *error; // from `first` on
  int64_t counted;             // for the degrees of freedom
} musr_points;

// `data` has an entry for each of the run's files, read from a file or drawn, and may be freed
// afterwards. The input must outlive the spectrum. On failure there is nothing to free.
yoke_status musr_spectrum_prepare(yoke_stage *stage, const musr_input *input, const musr_run *run,
                                  const musr_data *const *data, musr_quirks *quirks,
                                  musr_spectrum *spectrum);
void musr_spectrum_free(musr_spectrum *spectrum);

// Fails where the range holds no point, or one without an error.
yoke_status musr_select_points(yoke_stage *stage, const musr_spectrum *spectrum,
                               const musr_range *range, musr_quirks *quirks, musr_points *points);

// Sets a packed bin of a single histogram, with its error.
void musr_set_counts(musr_spectrum *spectrum, int64_t bin, double counts, musr_quirks *quirks);

// The time-zero bin of entry `member` of `forward` (side 0) or `backward` (side 1) in one of the
// run's files, or `fallback` where the input gives none. It has a fraction only if the fit uses it.
double musr_time_zero(const musr_run *run, int file, int side, int member, double fallback);

// A length of histogram that holds all the bins which the RUN block speaks of, or 0 if the block
// does not say where they end. `time_zero` stands in where the block has no t0.
int64_t musr_length_needed(const musr_run *run, double time_zero, double bin_width);

#endif
