// Fits that must converge: to closed forms, and on problems that are hard in known ways.
#include "problem.h"

static void expect_minimum(yoke_stage *stage, problem *fit, const double *values, double share) {
  const fit_result *result = problem_solve(fit, stage);
  assert_int_equal(result->outcome, FIT_CONVERGED);
  for (int k = 0; k < fit->parameter_count; k++)
    ASSERT_RELATIVE(result->values[k], values[k], share);
  problem_destroy(fit);
}

static void test_line_has_the_closed_form(void **state) {
  enum { COUNT = 30 };
  problem *fit = PROBLEM(line, COUNT, 0, 0);
  problem_simulate(fit, VALUES(3, -2), 10, 0.5, 1);
  double x = 0, y = 0, xx = 0, xy = 0, yy = 0;
  for (int i = 0; i < COUNT; i++) {
    x += fit->x[i];
    y += fit->y[i];
    xx += fit->x[i] * fit->x[i];
    xy += fit->x[i] * fit->y[i];
    yy += fit->y[i] * fit->y[i];
  }
  const double determinant = COUNT * xx - x * x, slope = (COUNT * xy - x * y) / determinant;
  const double offset = (y - slope * x) / COUNT, minimum = yy - offset * y - slope * xy;
  for (int mode = 0; mode < 4; mode++) {
    fit->settings.scales_errors = mode & 1;
    fit->settings.from_hessian = mode & 2;
    const fit_result *result = problem_solve(fit, *state);
    const double variance = mode & 1 ? minimum / (COUNT - 2) : 1;
    assert_int_equal(result->outcome, FIT_CONVERGED);
    assert_int_equal(result->ndf, COUNT - 2);
    assert_in_range(result->evaluations, 2, 6);
    ASSERT_RELATIVE(result->minimum, minimum, 1e-11);
    ASSERT_RELATIVE(result->values[0], offset, 1e-10);
    ASSERT_RELATIVE(result->values[1], slope, 1e-10);
    ASSERT_RELATIVE(result->errors[0], sqrt(variance * xx / determinant), 1e-8);
    ASSERT_RELATIVE(result->errors[1], sqrt(variance * COUNT / determinant), 1e-8);
    ASSERT_RELATIVE(result->covariance[1], -variance * x / determinant, 1e-8);
    assert_true(result->covariance[1] == result->covariance[2]);
  }
  problem_destroy(fit);
}

// The sum is p^2 + (p^2 - 3/2)^2: at p = 1 the normal matrix is 5, and half the Hessian is 4.
static number parabola(const number *p, double x) { return x == 0 ? p[0] : p[0] * p[0] - 1.5; }

static void test_hessian_includes_the_models_curvature(void **state) {
  problem *fit = PROBLEM(parabola, 2, 3);
  ASSERT_RELATIVE(problem_solve(fit, *state)->errors[0], 1 / sqrt(5), 1e-8);
  fit->settings.from_hessian = true;
  ASSERT_RELATIVE(problem_solve(fit, *state)->errors[0], 1 / sqrt(4), 1e-6);
  fit->parameters[0].lower = 1 - 1e-7;
  ASSERT_RELATIVE(problem_solve(fit, *state)->errors[0], 1 / sqrt(4), 1e-4);
  problem_destroy(fit);
}

// From More, Garbow and Hillstrom, ACM Trans. Math. Softw. 7, 17 (1981), with x as the index.

static number rosenbrock(const number *p, double x) {
  return x == 0 ? 10 * (p[1] - p[0] * p[0]) : 1 - p[0];
}

static number brown_badly_scaled(const number *p, double x) {
  return x == 0 ? p[0] - 1e6 : x == 1 ? p[1] - 2e-6 : p[0] * p[1] - 2;
}

static number powell_badly_scaled(const number *p, double x) {
  return x == 0 ? 1e4 * p[0] * p[1] - 1 : cexp(-p[0]) + cexp(-p[1]) - 1.0001;
}

static number brown_dennis(const number *p, double x) {
  const double t = (x + 1) / 5;
  const number a = p[0] + t * p[1] - exp(t), b = p[2] + p[3] * sin(t) - cos(t);
  return a * a + b * b;
}

static void test_classic_problems(void **state) {
  expect_minimum(*state, PROBLEM(rosenbrock, 2, -1.2, 1), VALUES(1, 1), 1e-12);
  expect_minimum(*state, PROBLEM(rosenbrock, 2, -120, 100), VALUES(1, 1), 1e-12);
  expect_minimum(*state, PROBLEM(brown_badly_scaled, 3, 1, 1), VALUES(1e6, 2e-6), 1e-12);
  expect_minimum(*state, PROBLEM(powell_badly_scaled, 2, 0, 1), VALUES(1.098159e-5, 9.106146),
                 1e-6);
}

static void test_large_residuals_do_not_slow_it(void **state) {
  problem *fit = PROBLEM(brown_dennis, 20, 25, 5, -5, -1);
  const fit_result *result = problem_solve(fit, *state);
  assert_int_equal(result->outcome, FIT_CONVERGED);
  ASSERT_NEAR(result->minimum, 85822.2, 0.05);
  assert_in_range(result->iterations, 1, 100);
  problem_destroy(fit);
}

static void expect_recovery(yoke_stage *stage, problem *fit, const double *truth, double end) {
  problem_simulate(fit, truth, end, 0, 0);
  expect_minimum(stage, fit, truth, 1e-8);
}

static number thermistor(const number *p, double x) { return p[0] * cexp(p[1] / (50 + x + p[2])); }

static void test_follows_a_narrow_curved_valley(void **state) {
  problem *fit = PROBLEM(thermistor, 16, 0.02, 4000, 250);
  problem_simulate(fit, VALUES(0.0056, 6200, 345), 80, 0, 0);
  assert_in_range(problem_solve(fit, *state)->evaluations, 1, 100);
  expect_minimum(*state, fit, VALUES(0.0056, 6200, 345), 1e-9);
}

static number gaussian(const number *p, double x) { return p[0] * cexp(-p[1] * p[1] * x * x); }
static number saturation(const number *p, double x) { return p[0] * (1 - cexp(-p[1] * x)); }

static void test_starts_without_a_slope(void **state) {
  expect_recovery(*state, PROBLEM(decay, 40, 0, 0, 0), VALUES(3, 0.7, 1), 5);
  expect_recovery(*state, PROBLEM(gaussian, 40, 1, 0), VALUES(2, 0.3), 5);
  expect_recovery(*state, PROBLEM(saturation, 40, 1, 1e5), VALUES(3, 0.7), 5);
  expect_recovery(*state, PROBLEM(saturation, 40, 0, 0), VALUES(3, 0.7), 5);
}

static void test_starts_at_the_wrong_scale(void **state) {
  expect_recovery(*state, PROBLEM(decay, 40, 1, 1, 1), VALUES(3e12, 0.7, 1e12), 5);
  expect_recovery(*state, PROBLEM(decay, 40, 1, 1, 1), VALUES(3e-9, 0.7, 1e-9), 5);
}

static number hyperbola(const number *p, double x) { return p[0] * x / (p[1] + x); }

// The first steps push p[1] below zero, where there is a local minimum between any two points.
static void test_second_try_avoids_poles(void **state) {
  for (int i = 1; i <= 8; i++)
    expect_recovery(*state, PROBLEM(hyperbola, 41, 1, 1), VALUES(1000, 0.4 * i), 5);
}

static number root(const number *p, double x) { return csqrt(p[0]) * x; }

static void test_backs_away_from_where_the_model_is_undefined(void **state) {
  expect_recovery(*state, PROBLEM(root, 10, 100), VALUES(0.01), 5);
}

// The point at 0 adds 1e8 to the sum, whose rounding hides the last several digits' decrease.
static number with_outlier(const number *p, double x) { return x == 0 ? 1e4 : decay(p, x); }

static void test_converges_below_the_sums_rounding(void **state) {
  problem *fit = PROBLEM(with_outlier, 40, 1, 1, 0);
  problem_simulate(fit, VALUES(3, 0.7, 1), 5, 0, 0);
  fit->y[0] = 0;
  expect_minimum(*state, fit, VALUES(3, 0.7, 1), 1e-5);
}

static void test_poisson_data_without_noise(void **state) {
  problem *fit = PROBLEM(decay, 40, 1e5, 1, 10);
  fit->poisson = true;
  expect_recovery(*state, fit, VALUES(3e6, 0.7, 1e4), 5);
}

enum { HISTOGRAMS = 16, OWN = 4 };

// Each unit of x is a histogram with a norm, asymmetry, phase and background of its own.
static number precession(const number *p, double x) {
  const number *own = p + 2 + OWN * (int)x;
  const double t = 10 * (x - floor(x));
  const number wave = cexp(-p[0] * p[0] * t * t / 2) * ccos(2 * M_PI * p[1] * t + own[2]);
  return own[0] * exp(-t / 2.2) * (1 + own[1] * wave) + own[3];
}

static void test_global_fit_needs_few_evaluations(void **state) {
  double truth[MAX_PARAMETERS] = {0.3, 1.355}, starts[MAX_PARAMETERS];
  for (int k = 0; k < HISTOGRAMS * OWN; k++) {
    const int histogram = k / OWN;
    truth[2 + k] = VALUES(9000, 0.2, 2 * M_PI * (histogram + 1) / HISTOGRAMS, 200)[k % OWN];
  }
  for (int k = 0; k < MAX_PARAMETERS; k++) starts[k] = truth[k] * (k % 3 ? 1.05 : 0.95);
  problem *fit = problem_create(precession, MAX_POINTS, starts, MAX_PARAMETERS);
  problem_simulate(fit, truth, HISTOGRAMS, 1, 2);
  const fit_result *result = problem_solve(fit, *state);
  assert_int_equal(result->outcome, FIT_CONVERGED);
  assert_in_range(result->evaluations, 1, 12);
  for (int k = 0; k < MAX_PARAMETERS; k++)
    ASSERT_NEAR(result->values[k], truth[k], 4 * result->errors[k]);
  problem_destroy(fit);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(test_line_has_the_closed_form),
      STAGE_TEST(test_hessian_includes_the_models_curvature),
      STAGE_TEST(test_classic_problems),
      STAGE_TEST(test_large_residuals_do_not_slow_it),
      STAGE_TEST(test_follows_a_narrow_curved_valley),
      STAGE_TEST(test_starts_without_a_slope),
      STAGE_TEST(test_starts_at_the_wrong_scale),
      STAGE_TEST(test_second_try_avoids_poles),
      STAGE_TEST(test_backs_away_from_where_the_model_is_undefined),
      STAGE_TEST(test_converges_below_the_sums_rounding),
      STAGE_TEST(test_poisson_data_without_noise),
      STAGE_TEST(test_global_fit_needs_few_evaluations),
  };
  return RUN_STAGE_TESTS(tests);
}
