// Turns the parsed file and its data into a problem for the fit plugin.
#include "fitting/job.h"

#include <math.h>
#include <stdio.h>

static const char *const VARIABLES[MUSR_VARIABLE_COUNT + 1] = {
    [MUSR_TIME] = "t", [MUSR_OBSERVED] = "observed", [MUSR_BACKGROUND] = "background"};

static void note_conditions(musr_job *job, const musr_data *data) {
  job->conditions =
      (musr_conditions){.run = data->run > 0 ? (double)data->run : NAN,
                        .temperature = data->temperature_count ? data->temperatures[0] : NAN,
                        .field = data->field,
                        .energy = data->energy};
}

static yoke_status prepare_part(musr_job *job, musr_files *files, const musr_run *run,
                                musr_part *part) {
  const musr_data *data[MUSR_MAX_ADDRUNS + 1] = {0};
  for (int k = 0; k < run->file_count; k++) {
    const yoke_status status = musr_files_read(job->stage, files, &run->files[k].source, &data[k]);
    const bool counts = run->type == MUSR_SINGLE_HISTOGRAM || run->type == MUSR_MU_MINUS;
    if (status == YOKE_BAD_INPUT && job->mode == MUSR_SIMULATE && counts)
      return musr_prepare_blank(job, run, part);
    YOKE_TRY(status);
    if (part == job->parts && k == 0) note_conditions(job, data[0]);
  }
  YOKE_TRY(musr_spectrum_prepare(job->stage, job->input, run, data, &job->quirks, &part->spectrum));
  return musr_write_model(job, run, data[0], part);
}

static yoke_status prepare_parts(musr_job *job) {
  musr_files files = {0};
  yoke_status status = YOKE_OK;
  for (int r = 0; r < job->input->run_count && status == YOKE_OK; r++) {
    musr_part *part = &job->parts[r];
    status = prepare_part(job, &files, &job->input->runs[r], part);
    snprintf(part->name, sizeof part->name, "run%d", r + 1);
    job->sets[r] = (yoke_fit_set){part->name, part->model, part->origin, part->definitions};
  }
  musr_files_close(&files);
  return status;
}

static void list_parameters(musr_job *job) {
  for (int k = 0; k < job->input->parameter_count; k++) {
    const musr_parameter *given = &job->input->parameters[k];
    job->parameters[k] = (yoke_fit_parameter){given->name, given->value, given->lower, given->upper,
                                              !musr_parameter_is_free(given)};
  }
}

static yoke_status find_fit(musr_job *job) {
  const void *const *offers;
  YOKE_TRY(
      yoke_stage_collect_offers(job->stage, YOKE_FIT_SOLVER, YOKE_FIT_SOLVER_VERSION, &offers));
  job->fit = offers[0];
  if (job->fit) return YOKE_OK;
  return yoke_stage_fail(job->stage, YOKE_FAILED, "musr needs the fit plugin on the plugin path");
}

yoke_status musr_pose_problem(musr_job *job) {
  const musr_input *input = job->input;
  job->parameters =
      yoke_stage_allocate(job->stage, input->parameter_count, sizeof *job->parameters);
  job->parts = yoke_stage_allocate(job->stage, input->run_count, sizeof *job->parts);
  job->sets = yoke_stage_allocate(job->stage, input->run_count, sizeof *job->sets);
  job->points = yoke_stage_allocate(job->stage, input->run_count, sizeof *job->points);
  if (!job->parameters || !job->parts || !job->sets || !job->points) return YOKE_FAILED;
  list_parameters(job);
  YOKE_TIMED(job->stage, "read data",
             yoke_comm_agree(yoke_stage_comm(job->stage), prepare_parts(job)));

  if (input->likelihood_line && !input->likelihood)
    yoke_stage_say(
        job->stage,
        "%s:%d: MAX_LIKELIHOOD needs all runs to be of fit type 0 or 4, so chi-square is used",
        input->path, input->likelihood_line);
  bool over_time = true;
  for (int r = 0; r < input->run_count; r++) over_time &= input->runs[r].type != MUSR_XY;
  const bool half_rise =
      input->likelihood &&
      musr_follow_quirk(&job->quirks, MUSR_QUIRK_LIKELIHOOD_ERRORS, job->mode != MUSR_EVALUATE);
  const yoke_value *limit = yoke_stage_option(job->stage, "max_iterations");
  const yoke_fit_problem problem = {YOKE_FIT_PROBLEM_HEAD,
                                    .parameter_count = input->parameter_count,
                                    .set_count = input->run_count,
                                    .parameters = job->parameters,
                                    .sets = job->sets,
                                    .variables = VARIABLES,
                                    .axis_unit = over_time ? "us" : NULL,
                                    .poisson = input->likelihood,
                                    .rise = half_rise ? 0.5 : 1,
                                    .max_iterations = limit ? (int)yoke_value_integer(limit) : 0};
  YOKE_TRY(find_fit(job));
  YOKE_TIMED(job->stage, "compile", job->fit->create(job->stage, &problem, &job->solver));
  return YOKE_OK;
}

void musr_choose_points(musr_job *job, int run, const musr_points *points) {
  musr_part *part = &job->parts[run];
  part->variables[MUSR_TIME].values = points->x;
  part->variables[MUSR_OBSERVED].values = points->y;
  part->variables[MUSR_BACKGROUND].constant = part->spectrum.background;
  job->points[run] = (yoke_fit_points){.count = points->count,
                                       .counted = points->counted,
                                       .scale = part->spectrum.scale,
                                       .y = points->y,
                                       .sigma = job->input->likelihood ? NULL : points->error,
                                       .variables = part->variables};
}
