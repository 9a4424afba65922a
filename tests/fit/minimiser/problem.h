// Objectives on the host. Models are complex, so that an imaginary step gives their exact slopes.
#ifndef YOKE_TESTS_FIT_MINIMISER_PROBLEM_H
#define YOKE_TESTS_FIT_MINIMISER_PROBLEM_H

#include "minimiser/minimiser.h"
#include "support/fixture.h"

#include <complex.h>
#include <math.h>

enum { MAX_PARAMETERS = 66, MAX_POINTS = 1024 };

typedef double complex number;
typedef number model_function(const number *p, double x);

typedef struct problem {
  model_function *model;
  int parameter_count, point_count;
  fit_parameter parameters[MAX_PARAMETERS];
  double x[MAX_POINTS], y[MAX_POINTS]; // every sigma is 1
  bool poisson;
  fit_settings settings;

  fit_objective objective;
  fit_minimiser *minimiser;
  fit_result result;
} problem;

#define VALUES(...) ((const double[]){__VA_ARGS__})
// Unbounded parameters with these start values, and zeros as the data at x = 0, 1, 2...
#define PROBLEM(model, point_count, ...)                                                           \
  problem_create(model, point_count, VALUES(__VA_ARGS__), YOKE_COUNT(VALUES(__VA_ARGS__)))

problem *problem_create(model_function *model, int point_count, const double *starts, int count);
void problem_destroy(problem *self);

// Sets the data to the model at `truth`, plus normal noise, at even steps from 0 up to `end`.
void problem_simulate(problem *self, const double *truth, double end, double noise, uint64_t seed);

// Fails the test if the objective is evaluated outside the bounds or with a fixed parameter moved.
const fit_result *problem_solve(problem *self, yoke_stage *stage);

double random_uniform(uint64_t *seed, double low, double high);
double random_normal(uint64_t *seed);

// p0 + p1 x, and p0 exp(-p1 x) + p2.
model_function line, decay;

void assert_near(double value, double expected, double tolerance, const char *file,
                 int line_number);
#define ASSERT_NEAR(value, expected, tolerance)                                                    \
  assert_near(value, expected, tolerance, __FILE__, __LINE__)
#define ASSERT_RELATIVE(value, expected, share)                                                    \
  ASSERT_NEAR(value, expected, fabs(expected) * (share))

#endif
