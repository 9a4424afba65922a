// Runs musrfit's input files, through the fit plugin's solver.
#include "fitting/job.h"
#include "series/series.h"
#include "theory/theory.h"

#include <string.h>

static bool claims(const char *path, const char *head) {
  const char *ending = strrchr(path, '.');
  return (ending && strcasecmp(ending, ".msr") == 0) || strstr(head, "\nFITPARAMETER");
}

// One of the two is set.
typedef struct musr {
  musr_job *job;
  musr_series *series;
} musr;

static yoke_status create(yoke_stage *stage, void **state) {
  musr *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  if (yoke_stage_is_child(stage))
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s runs once, so it cannot stand under `each`",
                           yoke_stage_name(stage));
  if (yoke_stage_option(stage, "inputs") || yoke_stage_option(stage, "runs"))
    return musr_series_create(stage, &self->series);
  const yoke_value *input = yoke_stage_option(stage, "input");
  if (!input)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s needs the option 'input' or 'inputs'",
                           yoke_stage_name(stage));
  return musr_job_open(stage, yoke_value_text(input), MUSR_OWN_RUN, &self->job);
}

static yoke_status report(musr_job *job) {
  YOKE_TRY(yoke_attribute_text(job->stage, ".", "title", job->input->title));
  YOKE_TRY(yoke_store_link(job->stage, "/fit", "."));
  const yoke_status status = job->fit->report(job->solver);
  YOKE_TRY(musr_describe_runs(job));
  // A fit that failed is written too, marked as such.
  YOKE_TRY(yoke_comm_agree(yoke_stage_comm(job->stage), musr_write_result(job)));
  return status;
}

static yoke_status run(yoke_stage *stage, void *state) {
  musr *self = state;
  if (self->series) return musr_series_run(self->series);
  YOKE_TRY(musr_job_fit(self->job));
  musr_report_quirks(stage, &self->job->quirks);
  YOKE_TIMED(stage, "store", report(self->job));
  return YOKE_OK;
}

// A single fit has no point at which it could be continued.
static yoke_status keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  (void)stage;
  const musr *self = state;
  return self->series ? musr_series_keep(self->series, checkpoint) : YOKE_OK;
}

static void destroy(void *state) {
  musr *self = state;
  if (self->job) musr_job_free(self->job);
  if (self->series) musr_series_free(self->series);
  free(self);
}

static const yoke_option options[] = {
    {.name = "input", .type = YOKE_OPTION_PATH, .help = "the .msr file"},
    {.name = "inputs",
     .type = YOKE_OPTION_TEXTS,
     .help = "a series of files, after `input` if that is given"},
    {.name = "runs",
     .type = YOKE_OPTION_TEXTS,
     .help = "a series of run numbers, such as [3110, 3115-3120], with `input` as the template"},
    {.name = "chain",
     .type = YOKE_OPTION_FLAG,
     .fallback = "off",
     .help = "whether each fit of a series starts from the last result"},
    {.name = "mode",
     .type = YOKE_OPTION_TEXT,
     .fallback = "fit",
     .choices = musr_modes,
     .help = "evaluate gives the objective at the file's parameters; simulate fits data drawn "
             "from them"},
    {.name = "quirks",
     .type = YOKE_OPTION_FLAG,
     .fallback = "on",
     .help = "whether to depart from the textbook where musrfit does"},
    {.name = "result",
     .type = YOKE_OPTION_OUTPUT,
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

static const yoke_port writes[] = {{"run?", "of each good fit of a series"},
                                   {"temperature?", "likewise"},
                                   {"field?", "likewise"},
                                   {"energy?", "likewise"},
                                   {"minimum?", "likewise"},
                                   {"ndf?", "likewise"},
                                   {"value/*", "likewise, for each parameter by its name"},
                                   {"error/*", "likewise"},
                                   {0}};

static const yoke_fit_functions functions = {sizeof functions, musr_theory_functions};
static const yoke_offer offers[] = {{YOKE_FIT_FUNCTIONS, YOKE_FIT_FUNCTIONS_VERSION, &functions},
                                    {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,
               .name = "musr",
               .version = MUSR_VERSION,
               .summary = "fits muon-spin data from musrfit's .msr files",
               .options = options,
               .writes = writes,
               .claims = claims,
               .input_option = "input",
               .create = create,
               .run = run,
               .save = keep,
               .restore = keep,
               .destroy = destroy,
               .offers = offers,
               .more_inputs_option = "inputs"};
