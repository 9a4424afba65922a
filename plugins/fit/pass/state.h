// A pass's state, and the parts that work on it.
#ifndef FIT_PASS_STATE_H
#define FIT_PASS_STATE_H

#include "pass/pass.h"

// The most that any of the models needs.
typedef struct fit_extent {
  int width; // parameters; at least 1
  int variables, prepared, table_size;
} fit_extent;

struct fit_pass {
  yoke_stage *stage;
  const yoke_translation **models;
  fit_extent extent;
  bool wide; // too many sums for registers: the normal matrix is a product of Jacobians
  yoke_program *program;

  const fit_set *sets;
  int set_count, parameter_count;
  yoke_buffer *points, *chunks, *set_chunks;
  yoke_buffer *values, *prepared, *tables; // for each set
  yoke_buffer *partials, *sums, *jacobian, *product;
  yoke_buffer *curve, *residuals;
  double *wide_sums; // of one set
};

// program.c
fit_extent fit_models_extent(const yoke_translation *const *models, int model_count);
yoke_status fit_build_pass_program(fit_pass *pass, int model_count, bool poisson);

// sums.c: local. A set sees its own values, which may differ from another's for one parameter.

// Cuts the sets into chunks.
yoke_status fit_share_out(fit_pass *pass);
// Gives the sets their values. The one in place `slot` of each is moved by its entry of `shifts`
// times `direction`, unless `shifts` is NULL.
yoke_status fit_prepare_sets(fit_pass *pass, const double *values, int slot, const double *shifts,
                             double direction);

// Gets a set's FIT_SUM_COUNT sums over this rank's points, or only the first.
typedef void fit_sums_visitor(void *context, const fit_set *set, int width, const double *sums);
yoke_status fit_visit_sums(fit_pass *pass, bool with_slopes, fit_sums_visitor *visit,
                           void *context);

// objective.c
fit_objective fit_pass_objective(fit_pass *pass);

#endif
