// A spectrum's memory and times, and the part of it that a fit range selects.
#include "runs/preparation.h"

#include <math.h>

int64_t musr_packed_bins(const musr_group *group, int packing, bool as_musrfit) {
  const int64_t before_last = group->last - group->first;
  if (as_musrfit) return packing == 1 ? before_last : (before_last - 1) / packing;
  return (before_last + (group->last < group->length)) / packing;
}

yoke_status musr_spectrum_allocate(const musr_preparation *job, int64_t count) {
  const musr_run *run = job->run;
  if (count < 1)
    return musr_refuse_at(job->stage, job->input, run->packing_line ? run->packing_line : run->line,
                          "a packing of %d leaves no points of %s; lower it", run->packing,
                          job->data[0]->path);
  musr_spectrum *spectrum = job->spectrum;
  spectrum->x = yoke_stage_allocate(job->stage, count, 3 * sizeof(double));
  if (!spectrum->x) return YOKE_FAILED;
  spectrum->y = spectrum->x + count;
  spectrum->error = spectrum->y + count;
  spectrum->count = count;
  return YOKE_OK;
}

static int64_t common_bins(const musr_group *groups, int count, int packing, bool as_musrfit) {
  const int64_t first = musr_packed_bins(&groups[0], packing, as_musrfit),
                last = musr_packed_bins(&groups[count - 1], packing, as_musrfit);
  return first < last ? first : last;
}

yoke_status musr_spectrum_lay_out(const musr_preparation *job, const musr_group *groups,
                                  int count) {
  musr_spectrum *spectrum = job->spectrum;
  musr_selection *selection = spectrum->selection;
  const int packing = job->run->packing;
  selection->bin_width = musr_bin_width(job);
  selection->t0 = groups->t0;
  selection->good = (musr_window){groups->first, groups->last};
  selection->musrfit_count = common_bins(groups, count, packing, true);
  selection->textbook_count = common_bins(groups, count, packing, false);
  const bool as_musrfit = musr_follow_quirk(job->quirks, MUSR_QUIRK_LAST_GOOD_BIN, false);
  YOKE_TRY(musr_spectrum_allocate(job, as_musrfit ? selection->musrfit_count
                                                  : selection->textbook_count));
  // Limits often fall exactly on a bin, so the order of these operations decides what is fitted.
  const double t0 = musr_time_zero(job->run, 0, 0, 0, groups->t0),
               start = selection->bin_width * (((double)groups->first - 0.5) + packing / 2.0 - t0),
               step = selection->bin_width * packing;
  for (int64_t k = 0; k < spectrum->count; k++) spectrum->x[k] = start + (double)k * step;
  return YOKE_OK;
}

static yoke_status prepare(const musr_preparation *job) {
  musr_selection *selection = yoke_stage_allocate(job->stage, 1, sizeof *selection);
  if (!selection) return YOKE_FAILED;
  *selection = (musr_selection){.input = job->input, .run = job->run};
  job->spectrum->selection = selection;
  if (job->run->type == MUSR_XY) return musr_prepare_xy(job);
  return job->run->type == MUSR_ASYMMETRY ? musr_prepare_asymmetry(job)
                                          : musr_prepare_histogram(job);
}

yoke_status musr_spectrum_prepare(yoke_stage *stage, const musr_input *input, const musr_run *run,
                                  const musr_data *const *data, musr_quirks *quirks,
                                  musr_spectrum *spectrum) {
  *spectrum = (musr_spectrum){.scale = 1};
  const yoke_status status =
      prepare(&(musr_preparation){stage, input, run, data, quirks, spectrum});
  if (status != YOKE_OK) musr_spectrum_free(spectrum);
  return status;
}

void musr_spectrum_free(musr_spectrum *spectrum) {
  free(spectrum->x);
  free(spectrum->defaults.t0);
  free(spectrum->selection);
  *spectrum = (musr_spectrum){0};
}

static double time_of(const musr_selection *selection, musr_limit limit, int64_t good_bin) {
  return limit.from_good_bin ? ((double)good_bin - selection->t0) * selection->bin_width
                             : limit.value;
}

static void select_bins(const musr_spectrum *spectrum, const musr_range *range, musr_quirks *quirks,
                        musr_points *points) {
  const musr_selection *selection = spectrum->selection;
  const musr_run *run = selection->run;
  const double start = time_of(selection, range->start, selection->good.first + range->start.bins),
               end = time_of(selection, range->end, selection->good.last - range->end.bins),
               step = selection->bin_width * run->packing, count = (double)spectrum->count;
  const double first = fmax(0, ceil((start - spectrum->x[0]) / step)),
               beyond = floor((end - spectrum->x[0]) / step) + 1;
  if (!(first < fmin(beyond, count))) return;
  points->first = (int64_t)first;
  points->count = points->counted = (int64_t)fmin(beyond, count) - points->first;
  musr_follow_quirk(quirks, MUSR_QUIRK_LAST_GOOD_BIN,
                    selection->textbook_count > selection->musrfit_count &&
                        beyond > (double)selection->musrfit_count);
  musr_follow_quirk(quirks, MUSR_QUIRK_LEFTOVER_FORWARD_BINS,
                    run->type == MUSR_ASYMMETRY && run->packing > 1 && points->first == 0);
}

static yoke_status check_points(yoke_stage *stage, const musr_spectrum *spectrum,
                                const musr_points *points, musr_quirks *quirks) {
  const musr_input *input = spectrum->selection->input;
  const musr_run *run = spectrum->selection->run;
  if (input->likelihood) return YOKE_OK;
  const bool counts = run->type == MUSR_SINGLE_HISTOGRAM || run->type == MUSR_MU_MINUS;
  bool any_empty = false;
  for (int64_t i = 0; i < points->count; i++) {
    any_empty |= points->y[i] == 0;
    if (counts && points->y[i] < 0)
      return musr_refuse_at(
          stage, input, run->line,
          "the counts at %g us are negative, so chi-square has no value; %s", points->x[i],
          run->fixed_background.line ? "lower backgr.fix, use backgr.fit, or --set quirks=off"
                                     : "leave them out of the fit range");
    if (!(points->error[i] > 0))
      return musr_refuse_at(stage, input, run->line,
                            "the point at x = %g has no error; give it one, or leave it out of "
                            "the fit range",
                            points->x[i]);
  }
  musr_follow_quirk(quirks, MUSR_QUIRK_EMPTY_BIN_WEIGHT, any_empty && spectrum->scale != 1);
  return YOKE_OK;
}

yoke_status musr_select_points(yoke_stage *stage, const musr_spectrum *spectrum,
                               const musr_range *range, musr_quirks *quirks, musr_points *points) {
  const musr_selection *selection = spectrum->selection;
  *points = (musr_points){0};
  if (selection->run->type == MUSR_XY)
    YOKE_TRY(musr_select_rows(stage, spectrum, range, quirks, points));
  else
    select_bins(spectrum, range, quirks, points);
  if (points->count == 0)
    return musr_refuse_at(stage, selection->input, range->line,
                          "the fit range holds no point of the run at line %d; choose one "
                          "between %g and %g",
                          selection->run->line, spectrum->x[0], spectrum->x[spectrum->count - 1]);
  points->x = spectrum->x + points->first;
  points->y = spectrum->y + points->first;
  points->error = spectrum->error + points->first;
  return check_points(stage, spectrum, points, quirks);
}
