// Runs musrfit's input files, through the fit plugin's solver.
#include "fitting/job.h"
#include "theory/theory.h"

#include <math.h>
#include <string.h>

static const char *const modes[] = {
    [MUSR_FIT] = "fit", [MUSR_EVALUATE] = "evaluate", [MUSR_SIMULATE] = "simulate", NULL};

static bool claims(const char *path, const char *head) {
  const char *ending = strrchr(path, '.');
  return (ending && strcasecmp(ending, ".msr") == 0) || strstr(head, "\nFITPARAMETER");
}

static yoke_status read_input(musr_job *job) {
  const char *path = yoke_value_text(yoke_stage_option(job->stage, "input"));
  return yoke_comm_agree(yoke_stage_comm(job->stage),
                         musr_input_read(job->stage, path, &job->input));
}

static yoke_status create(yoke_stage *stage, void **state) {
  musr_job *job = *state = yoke_stage_allocate(stage, 1, sizeof *job);
  if (!job) return YOKE_FAILED;
  job->stage = stage;
  job->quirks.reproduced = yoke_value_flag(yoke_stage_option(stage, "quirks"));
  while (job->mode < MUSR_SIMULATE &&
         strcmp(modes[job->mode], yoke_value_text(yoke_stage_option(stage, "mode"))) != 0)
    job->mode++;
  if (yoke_stage_is_child(stage))
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s runs once, so it cannot stand under `each`",
                           yoke_stage_name(stage));
  YOKE_TIMED(stage, "read input", read_input(job));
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

static yoke_status report(musr_job *job) {
  musr_report_quirks(job->stage, &job->quirks);
  YOKE_TRY(yoke_store_text(job->stage, ".", "title", job->input->title));
  YOKE_TRY(yoke_store_link(job->stage, "/fit", "."));
  const yoke_status status = job->fit->report(job->solver);
  // A fit that failed is written too, marked as such.
  YOKE_TRY(yoke_comm_agree(yoke_stage_comm(job->stage), musr_write_result(job)));
  return status;
}

static yoke_status run(yoke_stage *stage, void *state) {
  musr_job *job = state;
  if (job->mode == MUSR_SIMULATE) YOKE_TIMED(stage, "simulate", musr_simulate(job));
  YOKE_TRY(musr_run_commands(job));
  if (job->mode == MUSR_FIT) reduce_phases(job);
  YOKE_TIMED(stage, "store", report(job));
  return YOKE_OK;
}

static void destroy(void *state) { musr_job_free(state); }

static const yoke_option options[] = {
    {.name = "input", .type = YOKE_OPTION_PATH, .required = true, .help = "the .msr file"},
    {.name = "mode",
     .type = YOKE_OPTION_TEXT,
     .fallback = "fit",
     .choices = modes,
     .help = "evaluate gives the objective at the file's parameters; simulate fits data drawn "
             "from them"},
    {.name = "quirks",
     .type = YOKE_OPTION_FLAG,
     .fallback = "on",
     .help = "whether to depart from the textbook where musrfit does"},
    {.name = "result",
     .type = YOKE_OPTION_PATH,
     .help = "the .msr file to write; by default STEM.fit.msr beside the input"},
    {.name = "max_iterations",
     .type = YOKE_OPTION_INTEGER,
     .minimum = 1,
     .maximum = 1e9,
     .help = "of each minimisation; by default as in fit"},
    {.name = "seed", .type = YOKE_OPTION_INTEGER, .fallback = "1", .help = "of a simulation"},
    {.name = "bin_width",
     .type = YOKE_OPTION_REAL,
     .fallback = "0.0244140625",
     .unit = "ns",
     .minimum = 1e-6,
     .maximum = 1e6,
     .help = "of the raw bins, in a simulation without the data file"},
    {0}};

static const yoke_fit_functions functions = {sizeof functions, musr_theory_functions};
static const yoke_offer offers[] = {{YOKE_FIT_FUNCTIONS, YOKE_FIT_FUNCTIONS_VERSION, &functions},
                                    {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,
               .name = "musr",
               .version = MUSR_VERSION,
               .summary = "fits muon-spin data from musrfit's .msr files",
               .options = options,
               .claims = claims,
               .input_option = "input",
               .create = create,
               .run = run,
               .destroy = destroy,
               .offers = offers};
