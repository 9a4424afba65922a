#include "minimiser/state.h"

// In standard errors. Far below any statistical need, but it costs only a step or two, and makes
// the printed digits independent of the start values and the number of ranks.
static const double TOLERANCE = 1e-9;
static const double ROUGH_TOLERANCE = 0.01;
// A fit from good start values takes few iterations. A second try at one that converged may take
// so many times as many as the first.
enum { FEW_ITERATIONS = 10, RETRY_EFFORT = 4 };

static yoke_status allocate(fit_minimiser *self) {
  fit_model *model = &self->model;
  double **vectors[] = {&self->here.values,    &self->here.gradient, &self->trial.values,
                        &self->trial.gradient, &self->reach,         &self->shift,
                        &model->scale,         &model->step,         &model->scratch,
                        &self->best,           &self->errors,        &self->below,
                        &self->above,          &self->anchor};
  double **matrices[] = {&self->here.normal, &self->trial.normal, &model->correction,
                         &model->factor, &self->covariance};
  const int64_t count = self->count;
  self->storage = yoke_stage_allocate(
      self->stage, (YOKE_COUNT(vectors) + YOKE_COUNT(matrices) * count) * count, sizeof(double));
  self->terrain = yoke_stage_allocate(self->stage, count, sizeof *self->terrain);
  self->states = yoke_stage_allocate(self->stage, count, sizeof *self->states);
  model->moving = yoke_stage_allocate(self->stage, count, sizeof *model->moving);
  self->fenced = yoke_stage_allocate(self->stage, count, sizeof *self->fenced);
  if (!self->storage || !self->terrain || !self->states || !model->moving || !self->fenced)
    return YOKE_FAILED;
  double *next = self->storage;
  for (int i = 0; i < YOKE_COUNT(vectors); i++, next += count) *vectors[i] = next;
  for (int i = 0; i < YOKE_COUNT(matrices); i++, next += count * count) *matrices[i] = next;
  return YOKE_OK;
}

yoke_status fit_minimiser_create(yoke_stage *stage, const fit_objective *objective,
                                 const fit_parameter *parameters, fit_settings settings,
                                 fit_minimiser **minimiser) {
  *minimiser = NULL;
  if (objective->parameter_count > FIT_MAX_PARAMETERS)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "a fit can have at most %d parameters, not %d",
                           FIT_MAX_PARAMETERS, objective->parameter_count);
  fit_minimiser *self = yoke_stage_allocate(stage, 1, sizeof *self);
  if (self)
    *self = (fit_minimiser){.stage = stage,
                            .objective = objective,
                            .parameters = parameters,
                            .settings = settings,
                            .count = objective->parameter_count,
                            .tiles = {.stage = stage}};
  const yoke_status status =
      yoke_comm_agree(yoke_stage_comm(stage), self ? allocate(self) : YOKE_FAILED);
  if (status == YOKE_OK)
    *minimiser = self;
  else
    fit_minimiser_destroy(self);
  return status;
}

void fit_minimiser_destroy(fit_minimiser *minimiser) {
  if (!minimiser) return;
  fit_tiles_release(&minimiser->tiles);
  free(minimiser->storage);
  free(minimiser->terrain);
  free(minimiser->states);
  free(minimiser->fenced);
  free(minimiser->model.moving);
  free(minimiser);
}

static yoke_status start(fit_minimiser *self) {
  self->pinned = -1;
  self->max_iterations = self->settings.max_iterations;
  self->iterations = self->evaluations = 0;
  self->result = (fit_result){.ndf = self->objective->point_count,
                              .values = self->best,
                              .errors = self->errors,
                              .covariance = self->covariance,
                              .states = self->states};
  for (int k = 0; k < self->count; k++) {
    const fit_parameter *parameter = &self->parameters[k];
    if (fit_clamp(self, k, parameter->start) != parameter->start)
      return yoke_stage_fail(self->stage, YOKE_BAD_INPUT,
                             "the parameter '%s' starts at %g, outside its bounds %g to %g",
                             parameter->name, parameter->start, parameter->lower, parameter->upper);
    self->here.values[k] = parameter->start;
    self->result.ndf -= !parameter->fixed;
  }
  return YOKE_OK;
}

// Makes the end of a search the result.
static yoke_status conclude(fit_minimiser *self, fit_ending ending) {
  bool at_edge = false;
  if (ending == FIT_ENDED_AT_MINIMUM) YOKE_TRY(fit_is_at_edge(self, &at_edge));
  if (at_edge) ending = FIT_ENDED_SHORT;
  self->result.outcome = ending == FIT_ENDED_AT_MINIMUM   ? FIT_CONVERGED
                         : ending == FIT_ENDED_NOT_FINITE ? FIT_NOT_FINITE
                                                          : FIT_NOT_CONVERGED;
  self->result.minimum = self->here.sum;
  self->result.iterations = self->iterations;
  fit_copy(self, self->best, self->here.values);
  return fit_find_errors(self);
}

// Bounds the parameters that have changed sign to the side on which they started.
static bool fence_signs(fit_minimiser *self) {
  bool any = false;
  for (int k = 0; k < self->count; k++) {
    fit_parameter *parameter = &self->fenced[k];
    *parameter = self->parameters[k];
    if (!(parameter->start * self->best[k] < 0)) continue;
    *(parameter->start > 0 ? &parameter->lower : &parameter->upper) = parameter->start / 100;
    any = true;
  }
  return any;
}

// A rate or width that has crossed zero often cannot come back, for a pole or infinity lies in
// between. So a fit that changed a sign, and then failed or took long, gets a second try that
// begins with the signs held.
static yoke_status retry_with_signs_held(fit_minimiser *self) {
  const bool failed = self->result.outcome > FIT_AT_BOUND;
  if ((!failed && self->iterations <= FEW_ITERATIONS) || !fence_signs(self)) return YOKE_OK;
  if (!failed && self->iterations < self->max_iterations / RETRY_EFFORT)
    self->max_iterations = RETRY_EFFORT * self->iterations;
  const fit_parameter *parameters = self->parameters;
  fit_ending ending = FIT_ENDED_SHORT;
  for (int k = 0; k < self->count; k++) self->here.values[k] = parameters[k].start;
  self->parameters = self->fenced;
  self->iterations = 0;
  const yoke_status status = fit_search(self, ROUGH_TOLERANCE, &ending);
  self->parameters = parameters;
  YOKE_TRY(status);
  YOKE_TRY(fit_search(self, TOLERANCE, &ending));
  const bool lower = self->here.sum < self->result.minimum - fit_sum_noise(self);
  return lower && (failed || ending == FIT_ENDED_AT_MINIMUM) ? conclude(self, ending) : YOKE_OK;
}

yoke_status fit_minimise(fit_minimiser *minimiser, fit_result *result) {
  fit_ending ending = FIT_ENDED_SHORT;
  YOKE_TRY(start(minimiser));
  YOKE_TRY(fit_search(minimiser, TOLERANCE, &ending));
  YOKE_TRY(conclude(minimiser, ending));
  YOKE_TRY(retry_with_signs_held(minimiser));
  minimiser->max_iterations = minimiser->settings.max_iterations;
  minimiser->result.evaluations = minimiser->evaluations;
  *result = minimiser->result;
  return YOKE_OK;
}
