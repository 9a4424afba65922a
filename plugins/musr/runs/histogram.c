// Single histograms, of positive or negative muons.
#include "runs/preparation.h"

#include <math.h>

// From counts in a raw bin to the units of the points.
static double in_model_units(const musr_preparation *job, double counts) {
  return job->input->per_nanosecond ? counts / (musr_bin_width(job) * 1000)
                                    : counts * job->run->packing;
}

static yoke_status estimate_background(const musr_preparation *job, const musr_group *group) {
  musr_window window;
  YOKE_TRY(musr_background_window(job, group, &window));
  const bool one_short = musr_follow_quirk(job->quirks, MUSR_QUIRK_SHORT_BACKGROUND_SUM,
                                           group->counts[window.last] != 0);
  const double sum = musr_sum_bins(group, window.first, window.last + !one_short);
  job->spectrum->background = in_model_units(job, sum / (double)(window.last - window.first + 1));
  return YOKE_OK;
}

// Returns what is to be taken from each raw bin.
static double fix_background(const musr_preparation *job) {
  const double counts = job->run->fixed_background.values[0];
  const bool twice = musr_follow_quirk(job->quirks, MUSR_QUIRK_FIXED_BACKGROUND_TWICE, counts != 0);
  job->spectrum->background = twice ? counts : in_model_units(job, counts);
  return twice ? counts : 0;
}

void musr_set_counts(musr_spectrum *spectrum, int64_t bin, double counts, musr_quirks *quirks) {
  const double scale = spectrum->scale;
  spectrum->y[bin] = counts / scale;
  if (counts > 0)
    spectrum->error[bin] = sqrt(spectrum->y[bin]);
  else if (musr_follow_quirk(quirks, MUSR_QUIRK_EMPTY_BIN_WEIGHT, false))
    spectrum->error[bin] = 1 / scale;
  else
    spectrum->error[bin] = 1 / sqrt(scale);
}

static void pack(const musr_preparation *job, const musr_group *group, double subtracted) {
  musr_spectrum *spectrum = job->spectrum;
  const int packing = job->run->packing;
  const double *counts = group->counts + group->first;
  for (int64_t k = 0; k < spectrum->count; k++) {
    double sum = 0;
    for (int i = 0; i < packing; i++) sum += *counts++ - subtracted;
    musr_set_counts(spectrum, k, sum, job->quirks);
  }
}

static yoke_status prepare(const musr_preparation *job, musr_group *group) {
  const musr_run *run = job->run;
  YOKE_TRY(musr_group_build(job, 0, group));
  YOKE_TRY(musr_spectrum_lay_out(job, group, 1));
  double subtracted = 0;
  if (run->type == MUSR_SINGLE_HISTOGRAM) {
    if (job->input->per_nanosecond)
      job->spectrum->scale = run->packing * (musr_bin_width(job) * 1000);
    if (run->fixed_background.line)
      subtracted = fix_background(job);
    else if (!run->fitted_background.line)
      YOKE_TRY(estimate_background(job, group));
  }
  pack(job, group, subtracted);
  return YOKE_OK;
}

yoke_status musr_prepare_histogram(const musr_preparation *job) {
  musr_group group = {0};
  const yoke_status status = prepare(job, &group);
  free(group.own_counts);
  return status;
}
