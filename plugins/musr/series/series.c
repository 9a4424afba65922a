#include "series/state.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

enum { NO_MEMBER = -1 };

static void start_from(const musr_series *series, int earlier, musr_job *job) {
  const double *values = musr_table_row(series, earlier) + MUSR_FIXED_COLUMNS;
  for (int k = 0; k < job->input->parameter_count; k++) {
    const int name = musr_name_index(series, job->parameters[k].name);
    if (!job->parameters[k].fixed && name < series->name_count && isfinite(values[2 * name]))
      job->parameters[k].value = values[2 * name];
  }
}

static yoke_status fit_job(musr_series *series, int member, int earlier, musr_job *job) {
  if (earlier != NO_MEMBER && job->mode == MUSR_FIT) start_from(series, earlier, job);
  YOKE_TRY(musr_job_fit(job));
  for (int quirk = 0; quirk < MUSR_QUIRK_COUNT; quirk++)
    series->quirks_met[quirk] |= job->quirks.met[quirk];
  YOKE_TIMED(job->stage, "store", musr_write_result(job));
  const yoke_fit_result *result = job->fit->result(job->solver);
  if (result->errors ? !result->converged : !isfinite(result->objective))
    return yoke_stage_fail(job->stage, YOKE_FAILED,
                           "the fit is singular or did not converge; run it alone to see why");
  musr_fill_row(series, member, job);
  return YOKE_OK;
}

// Whatever is wrong with one member is told, and does not stop the others.
static yoke_status take_member(musr_series *series, int member, int earlier) {
  const musr_member *given = &series->members[member];
  yoke_stage *solo = NULL;
  musr_job *job = NULL;
  YOKE_TRY(yoke_stage_open_solo(series->stage, given->label, &solo));
  yoke_status status = musr_job_open(solo, given->path, given->run, &job);
  if (yoke_stage_only_checks(solo))
    series->went_well[member] = status == YOKE_OK;
  else if (status == YOKE_OK)
    status = fit_job(series, member, earlier, job);
  if (status != YOKE_OK) yoke_stage_say(solo, "failed: %s", yoke_stage_error(solo));
  if (job) musr_job_free(job);
  yoke_stage_close_solo(solo);
  return YOKE_OK;
}

static int latest_good_member(const musr_series *series) {
  int member = series->done - 1;
  while (member > NO_MEMBER && !series->went_well[member]) member--;
  return member;
}

// The ranks take turns; a chain is the first rank's alone.
static yoke_status take_share(musr_series *series) {
  const yoke_comm *comm = yoke_stage_comm(series->stage);
  const bool chained = yoke_option_flag(series->stage, "chain");
  const int rank = yoke_comm_rank(comm), stride = chained ? 1 : yoke_comm_size(comm);
  const int count = series->member_count;
  while (series->done < count) {
    const int member = series->done + rank;
    if (rank < stride && member < count)
      YOKE_TRY(take_member(series, member, chained ? latest_good_member(series) : NO_MEMBER));
    series->done = series->done + stride < count ? series->done + stride : count;
    yoke_stage_progress(series->stage, series->done, count, "fits");
    if (series->done < count && !yoke_stage_only_checks(series->stage))
      YOKE_TRY(yoke_checkpoint_point(series->stage));
  }
  return YOKE_OK;
}

static yoke_status judge(const musr_series *series, yoke_status status, const char *rest) {
  int failed = 0;
  const char *first = NULL;
  for (int member = 0; member < series->member_count; member++)
    if (!series->went_well[member] && !failed++) first = series->members[member].label;
  if (!failed) return YOKE_OK;
  return yoke_stage_fail(series->stage, status, "%d of the %d fits failed, first %s%s", failed,
                         series->member_count, first, failed < series->member_count ? rest : "");
}

static yoke_status check_members(musr_series *series) {
  YOKE_TRY(take_share(series));
  YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(series->stage), YOKE_SUM, YOKE_INT32, series->went_well,
                            series->member_count));
  return judge(series, YOKE_BAD_INPUT, "");
}

yoke_status musr_series_create(yoke_stage *stage, musr_series **created) {
  musr_series *series = *created = yoke_stage_allocate(stage, 1, sizeof *series);
  if (!series) return YOKE_FAILED;
  series->stage = stage;
  if (musr_mode_of(stage) == MUSR_SIMULATE || yoke_stage_option(stage, "result"))
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: `result` and `mode: simulate` are for one file, not for a series",
                           yoke_stage_name(stage));
  YOKE_TIMED(stage, "read input",
             yoke_comm_agree(yoke_stage_comm(stage), musr_list_members(series)));
  YOKE_TRY(musr_create_table(series));
  return yoke_stage_only_checks(stage) ? check_members(series) : YOKE_OK;
}

static yoke_status report(musr_series *series) {
  musr_quirks quirks = {.reproduced = yoke_option_flag(series->stage, "quirks")};
  YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(series->stage), YOKE_SUM, YOKE_INT32,
                            series->quirks_met, MUSR_QUIRK_COUNT));
  for (int quirk = 0; quirk < MUSR_QUIRK_COUNT; quirk++)
    quirks.met[quirk] = series->quirks_met[quirk];
  musr_report_quirks(series->stage, &quirks);
  return musr_report_table(series);
}

yoke_status musr_series_run(musr_series *series) {
  YOKE_TRY(take_share(series));
  YOKE_TIMED(series->stage, "table", report(series));
  return judge(series, YOKE_FAILED, "; the results of the others are stored");
}

// Files that have not had their turn may be mended meanwhile, if the table keeps its columns.
yoke_status musr_series_keep(musr_series *series, yoke_checkpoint *checkpoint) {
  YOKE_TRY(YOKE_KEEP(checkpoint, "done", YOKE_INT32, series->done));
  uLong names = 0, texts = 0;
  for (int k = 0; k < series->name_count; k++)
    names = crc32_z(names, (const Bytef *)series->names[k], strlen(series->names[k]) + 1);
  for (int k = 0; k < series->done && k < series->member_count; k++)
    texts = crc32_z(texts, (const Bytef *)&series->members[k].digest, sizeof(uint32_t));
  YOKE_TRY(yoke_checkpoint_match(checkpoint, "the list of parameters", &names, sizeof names));
  YOKE_TRY(
      yoke_checkpoint_match(checkpoint, "an .msr file that has been fitted", &texts, sizeof texts));
  YOKE_TRY(
      yoke_checkpoint_sums(checkpoint, "went_well", YOKE_INT32, series->went_well, series->done));
  YOKE_TRY(
      yoke_checkpoint_sums(checkpoint, "quirks", YOKE_INT32, series->quirks_met, MUSR_QUIRK_COUNT));
  return yoke_checkpoint_sums(checkpoint, "table", YOKE_DOUBLE, series->rows,
                              (int64_t)series->done * series->column_count);
}

void musr_series_free(musr_series *series) {
  for (int member = 0; member < series->member_count; member++) free(series->members[member].label);
  for (int k = 0; k < series->name_count; k++) free(series->names[k]);
  free(series->columns);
  free(series->rows);
  free(series);
}
