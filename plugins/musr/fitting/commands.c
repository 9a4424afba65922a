// Carries out a file's COMMANDS.
#include "fitting/job.h"

#include <math.h>

typedef struct progress {
  bool fitted;  // at all
  bool current; // with the present ranges and fixings
} progress;

// The runs' own ranges, or those of a FIT_RANGE command.
static yoke_status load(musr_job *job, const musr_command *command) {
  const musr_input *input = job->input;
  for (int r = 0; r < input->run_count; r++) {
    const musr_range *range =
        command ? musr_command_range(input, command, r) : &input->runs[r].range;
    musr_points points;
    YOKE_TRY(musr_select_points(job->stage, &job->parts[r].spectrum, range, &job->quirks, &points));
    musr_choose_points(job, r, &points);
  }
  return job->fit->load(job->solver, job->points);
}

// Like Minuit, this starts a little inside the bounds: at a rate of 0, a stretched exponential has
// an infinite slope and a Gaussian none.
static void move_into_bounds(musr_job *job) {
  for (int k = 0; k < job->input->parameter_count; k++) {
    const musr_parameter *given = &job->input->parameters[k];
    double *value = &job->parameters[k].value;
    if (job->parameters[k].fixed || (*value > given->lower && *value < given->upper)) continue;
    if (*value < given->lower || *value > given->upper)
      yoke_stage_say(job->stage, "%s:%d: %s is outside its bounds, so it starts at the nearer one",
                     job->input->path, given->line, given->name);
    const double margin = fmin(fabs(given->step), given->upper - given->lower) / 100;
    *value = *value <= given->lower ? given->lower + margin : given->upper - margin;
  }
}

static yoke_status minimise(musr_job *job, progress *state) {
  move_into_bounds(job);
  *state = (progress){.fitted = true, .current = true};
  return job->fit->minimise(job->solver);
}

// A fit brings its Hessian errors along, so HESSE has nothing left to do after one.
static yoke_status find_errors(musr_job *job, const musr_command *command, progress *state) {
  if (!state->current) {
    yoke_stage_say(job->stage, "%s:%d: %s needs a minimum, so a fit comes first", job->input->path,
                   command->line, command->name);
    YOKE_TIMED(job->stage, "minimise", minimise(job, state));
  }
  if (command->kind == MUSR_MINOS && job->fit->result(job->solver)->converged)
    YOKE_TIMED(job->stage, "profile", job->fit->profile(job->solver));
  return YOKE_OK;
}

static void change_fixings(musr_job *job, const musr_command *command) {
  const musr_parameter *given = job->input->parameters;
  for (int k = 0; command->kind == MUSR_RESTORE && k < job->input->parameter_count; k++)
    job->parameters[k].fixed &= !musr_parameter_is_free(&given[k]);
  for (int i = 0; command->kind != MUSR_RESTORE && i < command->count; i++) {
    const int k = command->parameters[i];
    job->parameters[k].fixed = command->kind == MUSR_FIX || !given[k].used;
  }
}

static yoke_status obey(musr_job *job, const musr_command *command, progress *state) {
  switch (command->kind) {
  case MUSR_MINIMIZE: YOKE_TIMED(job->stage, "minimise", minimise(job, state)); break;
  case MUSR_HESSE:
  case MUSR_MINOS: return find_errors(job, command, state);
  case MUSR_FIX:
  case MUSR_RELEASE:
  case MUSR_RESTORE:
    change_fixings(job, command);
    state->current = false;
    break;
  case MUSR_FIT_RANGE:
    YOKE_TIMED(job->stage, "load", load(job, command));
    state->current = false;
    break;
  case MUSR_SAVE: break; // the covariance is always stored
  case MUSR_DIAGNOSTIC:
    yoke_stage_say(job->stage, "%s:%d: %s is left out; it does not change the result",
                   job->input->path, command->line, command->name);
  }
  return YOKE_OK;
}

static bool fits(const musr_command *command) {
  return command->kind == MUSR_MINIMIZE || command->kind == MUSR_HESSE ||
         command->kind == MUSR_MINOS;
}

// Ranges and fixings after the last fit would no longer be those of the result.
static bool comes_too_late(const musr_input *input, const musr_command *command) {
  if (command->kind == MUSR_DIAGNOSTIC) return false;
  while (command < input->commands + input->command_count)
    if (fits(command++)) return false;
  return true;
}

yoke_status musr_run_commands(musr_job *job) {
  const musr_input *input = job->input;
  progress state = {0};
  YOKE_TIMED(job->stage, "load", load(job, NULL));
  for (int c = 0; job->mode != MUSR_EVALUATE && c < input->command_count; c++) {
    const musr_command *command = &input->commands[c];
    if (state.fitted && comes_too_late(input, command)) continue;
    YOKE_TRY(obey(job, command, &state));
    if (fits(command) && !job->fit->result(job->solver)->converged) break;
  }
  if (state.fitted) return YOKE_OK;
  if (job->mode != MUSR_EVALUATE)
    yoke_stage_say(job->stage, "%s: COMMANDS has no MINIMIZE, so nothing is fitted", input->path);
  YOKE_TIMED(job->stage, "evaluate", job->fit->evaluate(job->solver));
  return YOKE_OK;
}
