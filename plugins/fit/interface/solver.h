// The state behind a yoke_fit_solver, and the parts that work on it.
#ifndef FIT_INTERFACE_SOLVER_H
#define FIT_INTERFACE_SOLVER_H

#include "interface/interface.h"
#include "job/results.h"

struct yoke_fit_solver {
  yoke_stage *stage;
  yoke_fit_problem given;
  fit_problem problem; // as much as printing and storing need
  double *values;      // the given parameters', side by side
  double *unknown;     // an evaluation's errors and covariance
  fit_state *states;   // an evaluation's

  const yoke_translation **translations; // of each set
  fit_set *sets;
  fit_pass *pass;
  yoke_buffer *points;
  int64_t first_point, counted; // this rank's points are one stretch of all sets' points

  fit_objective summed;    // the pass's
  fit_objective objective; // that over the rise
  fit_minimiser *minimiser;
  fit_results results;
  yoke_fit_result result;
};

// The caller's arrays have the strides of the header that it was compiled with.
static inline yoke_fit_parameter *fit_given_parameter(const yoke_fit_solver *self, int k) {
  return (void *)((char *)self->given.parameters + k * self->given.parameter_size);
}

static inline const yoke_fit_set *fit_given_set(const yoke_fit_solver *self, int set) {
  return (const void *)((const char *)self->given.sets + set * self->given.set_size);
}

// models.c: translates the sets' models and creates the pass.
yoke_status fit_compile_models(yoke_fit_solver *self);

// data.c
yoke_status fit_load_points(yoke_fit_solver *self, const yoke_fit_points *points);
yoke_status fit_predict_points(yoke_fit_solver *self, double *values);
yoke_status fit_store_points(yoke_fit_solver *self);

#endif
