#include "batch/summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const batch_status_names[] = {"converged",     "at bound",  "singular",
                                          "not converged", "bad start", "bad data"};

yoke_status batch_summary_create(batch_problem *problem, batch_summary *summary) {
  *summary = (batch_summary){.problem = problem};
  FIT_ALLOCATE(problem->stage, summary->moments, problem->parameter_count);
  return YOKE_OK;
}

static double element(const void *array, yoke_type type, int64_t index) {
  return type == YOKE_FLOAT ? ((const float *)array)[index] : ((const double *)array)[index];
}

void batch_summary_add(batch_summary *summary, int64_t fits, const void *values, const void *errors,
                       const int32_t *statuses, const int32_t *iterations) {
  const int count = summary->problem->parameter_count;
  const yoke_type real = summary->problem->real;
  for (int64_t fit = 0; fit < fits; fit++) {
    const bool is_first = summary->counts[statuses[fit]]++ == 0;
    summary->iterations += iterations[fit];
    if (statuses[fit] != FIT_BATCH_CONVERGED) continue;
    for (int k = 0; k < count; k++) {
      batch_moments *moments = &summary->moments[k];
      const double value = element(values, real, fit * count + k);
      if (is_first) moments->origin = value;
      moments->sum += value - moments->origin;
      moments->squares += (value - moments->origin) * (value - moments->origin);
      moments->errors += element(errors, real, fit * count + k);
    }
  }
}

static void print_counts(const batch_summary *summary) {
  int64_t fits = 0;
  for (int k = 0; k < FIT_BATCH_STATUSES; k++) fits += summary->counts[k];
  printf("%s: %" PRId64 " fits of %" PRId64 " points, %.2f iterations on average\n",
         yoke_stage_name(summary->problem->stage), fits, summary->problem->points,
         fits ? (double)summary->iterations / (double)fits : 0);
  for (int k = 0; k < FIT_BATCH_STATUSES; k++)
    printf("  %-14s %14" PRId64 "\n", batch_status_names[k], summary->counts[k]);
  if (summary->counts[FIT_BATCH_CONVERGED])
    printf("  %-14s %14s %14s %14s\n", "of converged", "mean", "spread", "mean error");
}

// `own` is this rank's number of converged fits; the summary has that of all by now.
static yoke_status print_parameter(const batch_summary *summary, int k, double own) {
  yoke_comm *comm = yoke_stage_comm(summary->problem->stage);
  const batch_moments *moments = &summary->moments[k];
  const double all = (double)summary->counts[FIT_BATCH_CONVERGED];
  double means[] = {(own * moments->origin + moments->sum) / all, moments->errors / all};
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_SUM, YOKE_DOUBLE, means, YOKE_COUNT(means)));
  const double shift = means[0] - moments->origin;
  double squares = moments->squares - 2 * shift * moments->sum + own * shift * shift;
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_SUM, YOKE_DOUBLE, &squares, 1));
  if (yoke_comm_rank(comm) == 0)
    printf("  %-14s %14.7g %14.4g %14.4g\n", summary->problem->options.parameter_names[k], means[0],
           sqrt(fmax(squares, 0) / all), means[1]);
  return YOKE_OK;
}

yoke_status batch_summary_print(batch_summary *summary) {
  const batch_problem *problem = summary->problem;
  yoke_comm *comm = yoke_stage_comm(problem->stage);
  const double own = (double)summary->counts[FIT_BATCH_CONVERGED];
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_SUM, YOKE_INT64, summary->counts, FIT_BATCH_STATUSES));
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_SUM, YOKE_INT64, &summary->iterations, 1));
  if (yoke_comm_rank(comm) == 0) print_counts(summary);
  for (int k = 0; k < problem->parameter_count && summary->counts[FIT_BATCH_CONVERGED]; k++)
    YOKE_TRY(print_parameter(summary, k, own));
  fflush(stdout);
  memset(summary->moments, 0, problem->parameter_count * sizeof *summary->moments);
  *summary = (batch_summary){.problem = problem, .moments = summary->moments};
  return YOKE_OK;
}

// Of another rank's fits.
static void merge(batch_summary *summary, const int64_t *counts, const batch_moments *others) {
  const double converged = (double)counts[FIT_BATCH_CONVERGED];
  for (int k = 0; k < summary->problem->parameter_count; k++) {
    batch_moments *own = &summary->moments[k];
    if (!summary->counts[FIT_BATCH_CONVERGED]) own->origin = others[k].origin;
    const double shift = others[k].origin - own->origin;
    own->squares += others[k].squares + shift * (2 * others[k].sum + converged * shift);
    own->sum += others[k].sum + converged * shift;
    own->errors += others[k].errors;
  }
  for (int k = 0; k < FIT_BATCH_STATUSES; k++) summary->counts[k] += counts[k];
}

yoke_status batch_summary_keep(batch_summary *summary, yoke_checkpoint *checkpoint) {
  yoke_stage *stage = summary->problem->stage;
  const bool restores = yoke_checkpoint_restores(checkpoint);
  const int parameters = summary->problem->parameter_count;
  const int width = parameters * (int)(sizeof(batch_moments) / sizeof(double));
  int64_t ranks = 1, *counts = summary->counts;
  batch_moments *moments = summary->moments;
  YOKE_TRY(yoke_checkpoint_count(checkpoint, "counts", &ranks));
  if (restores && ranks > 0) {
    FIT_ALLOCATE(stage, counts, ranks * FIT_BATCH_STATUSES);
    FIT_ALLOCATE(stage, moments, ranks * parameters);
  }
  YOKE_TRY(
      yoke_checkpoint_rows(checkpoint, "counts", YOKE_INT64, FIT_BATCH_STATUSES, counts, ranks));
  YOKE_TRY(yoke_checkpoint_rows(checkpoint, "moments", YOKE_DOUBLE, width, moments, ranks));
  for (int64_t k = 0; restores && k < ranks; k++)
    merge(summary, counts + k * FIT_BATCH_STATUSES, moments + k * parameters);
  return yoke_checkpoint_sums(checkpoint, "iterations", YOKE_INT64, &summary->iterations, 1);
}
