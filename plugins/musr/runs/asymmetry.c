// The asymmetry between a forward and a backward group.
#include "runs/preparation.h"

#include <math.h>

typedef struct measurement {
  double value, variance;
} measurement;

static yoke_status find_background(const musr_preparation *job, const musr_group *group,
                                   measurement *background) {
  if (job->run->fixed_background.line) {
    *background = (measurement){job->run->fixed_background.values[group->side], 0};
    return YOKE_OK;
  }
  musr_window window;
  YOKE_TRY(musr_background_window(job, group, &window));
  const double sum = musr_sum_bins(group, window.first, window.last + 1),
               bins = (double)(window.last - window.first + 1);
  *background = (measurement){sum / bins, sum / (bins * bins)};
  return YOKE_OK;
}

// The side whose good bins start nearer to its t0 takes over the other's.
static yoke_status align(const musr_preparation *job, musr_group groups[2]) {
  const double forward = fabs((double)groups[0].first - groups[0].t0),
               backward = fabs((double)groups[1].first - groups[1].t0);
  if (forward == backward) return YOKE_OK;
  musr_group *own = &groups[forward > backward];
  const musr_group *other = &groups[forward < backward];
  own->first = (int64_t)(own->t0 + (double)other->first - other->t0);
  own->last = (int64_t)(own->t0 + (double)other->last - other->t0);
  return musr_group_settle(job, own);
}

// Adds raw bins, less their background, to `sum`.
static measurement add_bins(measurement sum, const musr_group *group, measurement background,
                            int64_t first, int64_t end) {
  for (int64_t bin = first; bin < end; bin++) {
    const double counts = group->counts[bin];
    sum.value += counts - background.value;
    sum.variance += counts > 0 ? counts + background.variance : 1;
  }
  return sum;
}

static measurement packed_bin(measurement carried, const musr_group *group, measurement background,
                              int64_t index, int packing) {
  const int64_t first = group->first + index * packing;
  const measurement sum = add_bins(carried, group, background, first, first + packing);
  if (packing > 1 && sum.value == 0) return (measurement){0, 1};
  return (measurement){sum.value / packing, sum.variance / ((double)packing * packing)};
}

static measurement leftover(const musr_preparation *job, const musr_group *forward,
                            measurement background) {
  const int packing = job->run->packing;
  const measurement none = {0};
  if (packing == 1 || !musr_follow_quirk(job->quirks, MUSR_QUIRK_LEFTOVER_FORWARD_BINS, false))
    return none;
  const int64_t first = forward->first + musr_packed_bins(forward, packing, true) * packing;
  return add_bins(none, forward, background, first, forward->last);
}

static void pack(const musr_preparation *job, const musr_group groups[2],
                 const measurement backgrounds[2]) {
  musr_spectrum *spectrum = job->spectrum;
  const int packing = job->run->packing;
  const measurement none = {0}, carried = leftover(job, &groups[0], backgrounds[0]);
  for (int64_t k = 0; k < spectrum->count; k++) {
    const measurement f = packed_bin(none, &groups[0], backgrounds[0], k, packing),
                      b = packed_bin(k ? none : carried, &groups[1], backgrounds[1], k, packing);
    const double sum = f.value + b.value,
                 spread = b.value * b.value * f.variance + f.value * f.value * b.variance;
    spectrum->y[k] = sum == 0 ? 0 : (f.value - b.value) / sum;
    spectrum->error[k] = sum == 0 ? 1 : 2 * sqrt(spread) / (sum * sum);
  }
}

static yoke_status prepare(const musr_preparation *job, musr_group groups[2]) {
  measurement backgrounds[2];
  for (int side = 0; side < 2; side++) {
    YOKE_TRY(musr_group_build(job, side, &groups[side]));
    YOKE_TRY(find_background(job, &groups[side], &backgrounds[side]));
  }
  YOKE_TRY(align(job, groups));
  YOKE_TRY(musr_spectrum_lay_out(job, groups, 2));
  pack(job, groups, backgrounds);
  return YOKE_OK;
}

yoke_status musr_prepare_asymmetry(const musr_preparation *job) {
  musr_group groups[2] = {0};
  const yoke_status status = prepare(job, groups);
  free(groups[0].own_counts);
  free(groups[1].own_counts);
  return status;
}
