// One side of a run: its histograms aligned and summed, its good bins and its background window.
#include "runs/preparation.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const musr_integers *members_of(const musr_run *run, int side) {
  return side == 0 ? &run->forward : &run->backward;
}

static yoke_status check_width(const musr_preparation *job, int file) {
  const musr_data *data = job->data[file];
  const int line = job->run->files[file].source.line;
  const double width = job->data[0]->bin_width;
  if (fabs(data->bin_width - width) <= 1e-6 * width) return YOKE_OK;
  return musr_refuse_at(job->stage, job->input, line,
                        "%s has bins of %g ns, and its RUN of %g ns; give it a RUN of its own",
                        data->path, data->bin_width, width);
}

// A histogram as it stands in one of the run's files.
static yoke_status find_member(const musr_preparation *job, int file, int side, int member,
                               musr_group *found) {
  const musr_run_file *from = &job->run->files[file];
  const musr_integers *members = members_of(job->run, side);
  musr_source source = from->source;
  source.line = members->line;
  const musr_histogram *histogram;
  YOKE_TRY(musr_data_histogram(job->stage, job->data[file], &source, members->values[member],
                               &histogram));
  YOKE_TRY(check_width(job, file));
  const int position = musr_t0_position(job->run, side, member);
  const bool given = position < from->t0.count;
  *found = (musr_group){.side = side,
                        .length = histogram->bins,
                        .counts = histogram->counts,
                        .t0 = given ? from->t0.values[position] : histogram->t0};
  if (found->t0 >= 0 && found->t0 <= (double)found->length) return YOKE_OK;
  return musr_refuse_at(job->stage, job->input, given ? from->t0.line : from->source.line,
                        "t0 is %g, outside the %" PRId64 " bins of histogram %d; give it in '%s'",
                        found->t0, found->length, members->values[member], file ? "addt0" : "t0");
}

// Adds `other`, shifted by whole bins so that the two t0 meet.
static yoke_status add(const musr_preparation *job, musr_group *sum, const musr_group *other) {
  if (!sum->own_counts) {
    sum->own_counts = yoke_stage_allocate(job->stage, sum->length, sizeof(double));
    if (!sum->own_counts) return YOKE_FAILED;
    sum->counts = memcpy(sum->own_counts, sum->counts, sum->length * sizeof(double));
  }
  const int64_t shift = (int64_t)other->t0 - (int64_t)sum->t0;
  const int64_t end = other->length - shift < sum->length ? other->length - shift : sum->length;
  for (int64_t bin = shift < 0 ? -shift : 0; bin < end; bin++)
    sum->own_counts[bin] += other->counts[bin + shift];
  return YOKE_OK;
}

static yoke_status note_t0(const musr_preparation *job, int side, int member, double t0) {
  const musr_run *run = job->run;
  const musr_numbers *given = &run->files[0].t0;
  musr_defaults *defaults = &job->spectrum->defaults;
  const int position = musr_t0_position(run, side, member);
  if (position < given->count) return YOKE_OK;
  if (!defaults->t0) {
    const int most = 2 * (run->forward.count + run->backward.count);
    defaults->t0 = yoke_stage_allocate(job->stage, most, sizeof(double));
    if (!defaults->t0) return YOKE_FAILED;
    for (int i = 0; i < given->count; i++) defaults->t0[i] = given->values[i];
  }
  defaults->t0[position] = t0;
  if (defaults->t0_count <= position) defaults->t0_count = position + 1;
  return YOKE_OK;
}

static yoke_status sum_files(const musr_preparation *job, int side, int member, musr_group *sum) {
  YOKE_TRY(find_member(job, 0, side, member, sum));
  for (int file = 1; file < job->run->file_count; file++) {
    musr_group added;
    YOKE_TRY(find_member(job, file, side, member, &added));
    YOKE_TRY(add(job, sum, &added));
  }
  return note_t0(job, side, member, sum->t0);
}

// A side's pair from a `data` or `background` line, or else the default. That is recorded in
// `found`, which then holds the pairs up to this side.
static musr_window choose_window(const musr_integers *key, int side, musr_window fallback,
                                 int64_t found[4], int *found_count) {
  const int at = 2 * side;
  const bool given = at < key->count;
  found[at] = given ? key->values[at] : fallback.first;
  found[at + 1] = given ? key->values[at + 1] : fallback.last;
  if (!given) *found_count = at + 2;
  return found[at] <= found[at + 1] || !given ? (musr_window){found[at], found[at + 1]}
                                              : (musr_window){found[at + 1], found[at]};
}

static int line_of(const musr_run *run, const musr_integers *key) {
  return key->line ? key->line : run->line;
}

yoke_status musr_group_settle(const musr_preparation *job, musr_group *group) {
  if (group->last > group->length) group->last = group->length - 1;
  if (group->first >= 0 && group->first < group->last) return YOKE_OK;
  return musr_refuse_at(job->stage, job->input, line_of(job->run, &job->run->good_bins),
                        "no good bins lie between %" PRId64 " and %" PRId64 " of the %" PRId64
                        " in %s; correct 'data' or 't0'",
                        group->first, group->last, group->length, job->data[0]->path);
}

yoke_status musr_group_build(const musr_preparation *job, int side, musr_group *group) {
  YOKE_TRY(sum_files(job, side, 0, group));
  for (int member = 1; member < members_of(job->run, side)->count; member++) {
    musr_group other = {0};
    yoke_status status = sum_files(job, side, member, &other);
    if (status == YOKE_OK) status = add(job, group, &other);
    free(other.own_counts);
    YOKE_TRY(status);
  }
  const double dead_bins = fmin(0.01 / musr_bin_width(job), (double)group->length); // 10 ns
  musr_defaults *defaults = &job->spectrum->defaults;
  const musr_window good =
      choose_window(&job->run->good_bins, side,
                    (musr_window){(int64_t)group->t0 + (int64_t)dead_bins, group->length},
                    defaults->good_bins, &defaults->good_bin_count);
  group->first = good.first;
  group->last = good.last;
  return musr_group_settle(job, group);
}

// The end of the whole periods of the accelerator that fit into the window, if there are any.
static int64_t end_of_periods(musr_window window, const char *institute, double bin_width) {
  const double period = strcasecmp(institute, "PSI") == 0      ? 0.01975
                        : strcasecmp(institute, "TRIUMF") == 0 ? 0.04337
                                                               : 0;
  if (period == 0) return window.last;
  const double periods = trunc((double)(window.last - window.first) * bin_width / period);
  const double bins = periods * period / bin_width;
  return bins >= 1 && isfinite(bins) ? window.first + (int64_t)bins : window.last;
}

yoke_status musr_background_window(const musr_preparation *job, const musr_group *group,
                                   musr_window *window) {
  const musr_run *run = job->run;
  musr_defaults *defaults = &job->spectrum->defaults;
  *window = choose_window(&run->background, group->side,
                          (musr_window){(int64_t)(0.1 * group->t0), (int64_t)(0.6 * group->t0)},
                          defaults->background, &defaults->background_count);
  const char *institute = run->files[0].source.institute;
  const int64_t raw = end_of_periods(*window, institute, musr_bin_width(job)),
                packed = end_of_periods(*window, institute, musr_bin_width(job) * run->packing);
  window->last =
      musr_follow_quirk(job->quirks, MUSR_QUIRK_PACKED_BEAM_PERIOD, packed != raw) ? packed : raw;
  if (window->last < group->length) return YOKE_OK;
  return musr_refuse_at(job->stage, job->input, line_of(run, &run->background),
                        "the background window runs past the %" PRId64 " bins in %s; shorten it",
                        group->length, job->data[0]->path);
}

double musr_sum_bins(const musr_group *group, int64_t first, int64_t end) {
  double sum = 0;
  for (int64_t bin = first; bin < end; bin++) sum += group->counts[bin];
  return sum;
}
