// One pass over the data of a global fit: its objective, gradient and normal matrix, on the device.
// All functions but `destroy` are collective.
#ifndef FIT_PASS_PASS_H
#define FIT_PASS_PASS_H

#include "objective.h"

#include "fit/pass_shared.h"

typedef struct fit_pass fit_pass;

// The points are a YOKE_DOUBLE buffer with a row for each of this rank's, and the columns of
// fit/pass_shared.h. Each belongs to one set.

// Every rank has every set, with any share of its points.
typedef struct fit_set {
  int model;             // an index into the pass's models
  const int *parameters; // the fit's parameter for each of the model's; they may repeat
  int64_t first, count;  // rows of the points
} fit_set;

// The models are in double precision, and the k-th has the prefix FIT_MODEL_PREFIX with k.
#define FIT_MODEL_PREFIX "fit_model_%d"

// The number of columns that the points must have.
int fit_pass_point_width(const yoke_translation *const *models, int model_count);

// Compiles the kernels and launches none, so it serves `yoke check` too.
yoke_status fit_pass_create(yoke_stage *stage, const yoke_translation *const *models,
                            int model_count, bool poisson, fit_pass **created);
void fit_pass_destroy(fit_pass *pass);

// `sets` and `points` are not copied. The caller fills in the objective's point_count.
yoke_status fit_pass_load(fit_pass *pass, const fit_set *sets, int set_count, yoke_buffer *points,
                          int parameter_count, fit_objective *objective);

// The model at each point, and the residuals: (y - model) / sigma, or signed roots of the deviance.
// Skipped points get NaN. The buffers are the pass's, and hold YOKE_DOUBLE.
yoke_status fit_pass_curve(fit_pass *pass, const double *values, yoke_buffer **curve,
                           yoke_buffer **residuals);

#endif
