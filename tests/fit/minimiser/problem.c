#include "problem.h"

#include <string.h>

static const double IMAGINARY_STEP = 1e-100;

number line(const number *p, double x) { return p[0] + p[1] * x; }
number decay(const number *p, double x) { return p[0] * cexp(-p[1] * x) + p[2]; }

double random_uniform(uint64_t *seed, double low, double high) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return low + (high - low) * ((double)(*seed >> 12) + 0.5) * 0x1p-52;
}

double random_normal(uint64_t *seed) {
  const double radius = sqrt(-2 * log(random_uniform(seed, 0, 1)));
  return radius * cos(random_uniform(seed, 0, 2 * M_PI));
}

void assert_near(double value, double expected, double tolerance, const char *file,
                 int line_number) {
  if (fabs(value - expected) <= tolerance) return;
  print_error("%.15g is not within %g of %.15g\n", value, tolerance, expected);
  _fail(file, line_number);
}

problem *problem_create(model_function *model, int point_count, const double *starts, int count) {
  problem *self = calloc(1, sizeof *self);
  if (!self) exit(YOKE_FAILED);
  self->model = model;
  self->parameter_count = count;
  self->point_count = point_count;
  self->settings.max_iterations = FIT_DEFAULT_MAX_ITERATIONS;
  for (int k = 0; k < count; k++)
    self->parameters[k] = (fit_parameter){"p", starts[k], -INFINITY, INFINITY, false};
  for (int i = 0; i < point_count; i++) self->x[i] = i;
  return self;
}

void problem_destroy(problem *self) {
  fit_minimiser_destroy(self->minimiser);
  free(self);
}

void problem_simulate(problem *self, const double *truth, double end, double noise, uint64_t seed) {
  number p[MAX_PARAMETERS];
  for (int k = 0; k < self->parameter_count; k++) p[k] = truth[k];
  for (int i = 0; i < self->point_count; i++) {
    self->x[i] = end * i / self->point_count;
    self->y[i] = creal(self->model(p, self->x[i])) + noise * random_normal(&seed);
  }
}

static void add_derivatives(const problem *self, number *p, int i, double model, double *gradient,
                            double *normal) {
  const int count = self->parameter_count;
  const double weight = self->poisson ? (model > 0 ? 1 / model : 0) : 1;
  const double pull = self->poisson && self->y[i] == 0 ? 1 : weight * (model - self->y[i]);
  double slopes[MAX_PARAMETERS];
  for (int k = 0; k < count; k++) {
    p[k] += IMAGINARY_STEP * I;
    slopes[k] = cimag(self->model(p, self->x[i])) / IMAGINARY_STEP;
    p[k] = creal(p[k]);
  }
  for (int k = 0; k < count; k++) {
    gradient[k] += pull * slopes[k];
    for (int l = 0; slopes[k] != 0 && l < count; l++)
      normal[k * count + l] += weight * slopes[k] * slopes[l];
  }
}

static double deviance(double model, double y) {
  return model < 0 ? INFINITY : 2 * (model - y + (y > 0 ? y * log(y / model) : 0));
}

static yoke_status evaluate(void *context, const double *values, double *sum, double *gradient,
                            double *normal) {
  const problem *self = context;
  const int count = self->parameter_count;
  number p[MAX_PARAMETERS];
  for (int k = 0; k < count; k++) {
    const fit_parameter *parameter = &self->parameters[k];
    assert_true(values[k] >= parameter->lower && values[k] <= parameter->upper);
    assert_true(!parameter->fixed || values[k] == parameter->start);
    p[k] = values[k];
  }
  *sum = 0;
  if (gradient) {
    memset(gradient, 0, count * sizeof *gradient);
    memset(normal, 0, sizeof *normal * count * count);
  }
  for (int i = 0; i < self->point_count; i++) {
    const number model = self->model(p, self->x[i]);
    const double real = cimag(model) == 0 ? creal(model) : NAN, y = self->y[i];
    *sum += self->poisson ? deviance(real, y) : (real - y) * (real - y);
    if (gradient) add_derivatives(self, p, i, real, gradient, normal);
  }
  return YOKE_OK;
}

static yoke_status curvature(void *context, const double *values, const double *below,
                             const double *above, double *hessian) {
  const int count = ((const problem *)context)->parameter_count;
  double moved[MAX_PARAMETERS], low[MAX_PARAMETERS], high[MAX_PARAMETERS], sum = 0;
  double normal[MAX_PARAMETERS * MAX_PARAMETERS];
  for (int k = 0; k < count; k++) {
    const double width = below[k] + above[k];
    memcpy(moved, values, count * sizeof *moved);
    moved[k] = values[k] - below[k];
    YOKE_TRY(evaluate(context, moved, &sum, low, normal));
    moved[k] = values[k] + above[k];
    YOKE_TRY(evaluate(context, moved, &sum, high, normal));
    for (int l = 0; l < count; l++)
      hessian[k * count + l] = width > 0 ? (high[l] - low[l]) / width : 0;
  }
  return YOKE_OK;
}

const fit_result *problem_solve(problem *self, yoke_stage *stage) {
  fit_minimiser_destroy(self->minimiser);
  self->objective =
      (fit_objective){self, self->parameter_count, self->point_count, evaluate, curvature};
  ASSERT_OK(stage, fit_minimiser_create(stage, &self->objective, self->parameters, self->settings,
                                        &self->minimiser));
  ASSERT_OK(stage, fit_minimise(self->minimiser, &self->result));
  return &self->result;
}
