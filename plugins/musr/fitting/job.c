// The life of one file's fit.
#include "fitting/job.h"

#include <math.h>
#include <string.h>

const char *const musr_modes[] = {
    [MUSR_FIT] = "fit", [MUSR_EVALUATE] = "evaluate", [MUSR_SIMULATE] = "simulate", NULL};

musr_mode musr_mode_of(yoke_stage *stage) {
  const char *name = yoke_option_text(stage, "mode");
  musr_mode mode = MUSR_FIT;
  while (mode < MUSR_SIMULATE && strcmp(musr_modes[mode], name) != 0) mode++;
  return mode;
}

yoke_status musr_job_open(yoke_stage *stage, const char *path, int run, musr_job **opened) {
  musr_job *job = *opened = yoke_stage_allocate(stage, 1, sizeof *job);
  if (!job) return YOKE_FAILED;
  job->stage = stage;
  job->run = run;
  job->mode = musr_mode_of(stage);
  job->quirks.reproduced = yoke_option_flag(stage, "quirks");
  YOKE_TIMED(stage, "read input",
             yoke_comm_agree(yoke_stage_comm(stage), musr_input_read(stage, path, &job->input)));
  if (run != MUSR_OWN_RUN) YOKE_TRY(musr_fill_template(job));
  YOKE_TRY(musr_choose_result_path(job));
  return musr_pose_problem(job);
}

// As musrfit does, but not where that would take a phase out of its bounds.
static void reduce_phases(musr_job *job) {
  for (int k = 0; k < job->input->parameter_count; k++) {
    yoke_fit_parameter *parameter = &job->parameters[k];
    const double reduced = fmod(parameter->value, 360);
    if (job->input->parameters[k].is_phase && reduced >= parameter->lower &&
        reduced <= parameter->upper)
      parameter->value = reduced;
  }
}

yoke_status musr_job_fit(musr_job *job) {
  if (job->mode == MUSR_SIMULATE) YOKE_TIMED(job->stage, "simulate", musr_simulate(job));
  YOKE_TRY(musr_run_commands(job));
  if (job->mode == MUSR_FIT) reduce_phases(job);
  return YOKE_OK;
}

static void free_part(musr_part *part) {
  musr_spectrum_free(&part->spectrum);
  for (yoke_definition *d = part->definitions; d && (d->name || d->text); d++) {
    free((char *)d->name);
    free((char *)d->text);
  }
  free(part->definitions);
  free(part->origin);
}

void musr_job_free(musr_job *job) {
  if (job->solver) job->fit->destroy(job->solver);
  for (int r = 0; job->parts && r < job->input->run_count; r++) free_part(&job->parts[r]);
  for (int r = 0; job->run_names && r < job->input->run_count; r++) free(job->run_names[r]);
  free(job->run_names);
  if (job->input) musr_input_free(job->input);
  free(job->parts);
  free(job->sets);
  free(job->points);
  free(job->parameters);
  free(job->result_path);
  free(job);
}
