// What a RUN block alone says about its raw histograms.
#include "runs/preparation.h"

#include <limits.h>
#include <math.h>

double musr_time_zero(const musr_run *run, int file, int side, int member, double fallback) {
  const musr_numbers *given = &run->files[file].t0;
  const int position = musr_t0_position(run, side, member);
  const double t0 = position < given->count ? given->values[position] : fallback;
  return run->type == MUSR_ASYMMETRY ? t0 : trunc(t0);
}

static double largest(const musr_integers *bins) {
  double most = 0;
  for (int i = 0; i < bins->count; i++) most = fmax(most, bins->values[i]);
  return most;
}

int64_t musr_length_needed(const musr_run *run, double time_zero, double bin_width) {
  double earliest = INFINITY, latest = 0;
  for (int file = 0; file < run->file_count; file++)
    for (int side = 0; side < 2; side++)
      for (int member = 0; member < (side ? run->backward : run->forward).count; member++) {
        const double t0 = musr_time_zero(run, file, side, member, time_zero);
        earliest = fmin(earliest, t0);
        latest = fmax(latest, t0);
      }
  // Histograms with a later t0 are read further along.
  double last = largest(&run->good_bins) + (latest - earliest);
  if (!run->good_bins.line) {
    if (run->range.end.from_good_bin) return 0;
    last = latest + run->range.end.value / bin_width + 2.0 * run->packing;
  }
  last = fmax(fmax(last, latest), largest(&run->background));
  return (int64_t)fmin(ceil(last) + 1, INT_MAX);
}
