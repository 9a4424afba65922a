// What the plugin holds of one .msr file, and the parts that work on it.
#ifndef MUSR_FITTING_JOB_H
#define MUSR_FITTING_JOB_H

#include "readers/data.h"
#include "runs/points.h"

#include <yoke/fit.h>

typedef enum musr_mode { MUSR_FIT, MUSR_EVALUATE, MUSR_SIMULATE } musr_mode;
extern const char *const musr_modes[]; // their names, and NULL

#define MUSR_MUON_LIFETIME "2.1969811" // in microseconds

enum { MUSR_OWN_RUN = -1 }; // the file is no template

// What the first run's data file says; NaN where it does not.
typedef struct musr_conditions {
  double run, temperature, field, energy;
} musr_conditions;

// The variables of the models, t, observed and background.
enum { MUSR_TIME, MUSR_OBSERVED, MUSR_BACKGROUND, MUSR_VARIABLE_COUNT };

// A run's share of the fit. It owns its texts.
typedef struct musr_part {
  musr_spectrum spectrum;
  char name[16], *origin;
  const char *model;
  yoke_definition *definitions;
  yoke_fit_column variables[MUSR_VARIABLE_COUNT];
} musr_part;

typedef struct musr_job {
  yoke_stage *stage;
  musr_mode mode;
  musr_quirks quirks;
  musr_input *input;
  int run;          // for which the file is a template, or MUSR_OWN_RUN
  char **run_names; // then those of its RUN lines
  musr_conditions conditions;
  char *result_path; // NULL where nothing is rewritten
  bool has_blanks;   // runs that are simulated without their data files

  const yoke_fit *fit;
  yoke_fit_solver *solver;
  yoke_fit_parameter *parameters;
  musr_part *parts; // of each run, as are the next two
  yoke_fit_set *sets;
  yoke_fit_points *points;
} musr_job;

// job.c
musr_mode musr_mode_of(yoke_stage *stage);
// Reads the file and its data, and compiles. Free the job also if this fails.
yoke_status musr_job_open(yoke_stage *stage, const char *path, int run, musr_job **opened);
// Leaves the result with the solver.
yoke_status musr_job_fit(musr_job *job);
void musr_job_free(musr_job *job);

// template.c
yoke_status musr_check_template(yoke_stage *stage, const musr_input *input);
yoke_status musr_fill_template(musr_job *job);

// problem.c: reads the data, describes the fit and has its kernels compiled.
yoke_status musr_pose_problem(musr_job *job);
// Puts a run's points into `job->points`, for the solver's next load.
void musr_choose_points(musr_job *job, int run, const musr_points *points);

// model.c: fills in a part's model and definitions. `data` is that of the run's first file.
yoke_status musr_write_model(musr_job *job, const musr_run *run, const musr_data *data,
                             musr_part *part);

// simulate.c
// Prepares a run whose data file is absent from empty histograms.
yoke_status musr_prepare_blank(musr_job *job, const musr_run *run, musr_part *part);
// Replaces every run's data by a draw from the present parameters, and stores those.
yoke_status musr_simulate(musr_job *job);

// commands.c: carries out COMMANDS up to the first fit that fails, or only evaluates.
yoke_status musr_run_commands(musr_job *job);

// describe.c: collective, once the solver has reported.
yoke_status musr_describe_runs(musr_job *job);

// result.c
yoke_status musr_choose_result_path(musr_job *job);
yoke_status musr_write_result(musr_job *job);

#endif
