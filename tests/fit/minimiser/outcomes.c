// Fixed and bounded parameters, and fits that must not look good.
#include "problem.h"

enum { COUNT = 25 };

static double mean_of(const problem *fit) {
  double sum = 0;
  for (int i = 0; i < fit->point_count; i++) sum += fit->y[i];
  return sum / fit->point_count;
}

// Gives the fit noisy data on a line.
static problem *on_line(problem *fit, double offset, double slope) {
  uint64_t seed = 3;
  for (int i = 0; i < COUNT; i++) fit->y[i] = offset + slope * i + 0.1 * random_normal(&seed);
  return fit;
}

static void expect_no_errors(yoke_stage *stage, problem *fit, fit_outcome outcome) {
  const fit_result *result = problem_solve(fit, stage);
  assert_int_equal(result->outcome, outcome);
  for (int k = 0; k < fit->parameter_count; k++) assert_true(isnan(result->errors[k]));
  problem_destroy(fit);
}

static void test_fixed_parameters(void **state) {
  problem *fit = on_line(PROBLEM(line, COUNT, 1, 0), 5, 1);
  fit->parameters[1].fixed = true;
  const fit_result *result = problem_solve(fit, *state);
  assert_int_equal(result->outcome, FIT_CONVERGED);
  assert_int_equal(result->ndf, COUNT - 1);
  assert_int_equal(result->states[1], FIT_FIXED);
  ASSERT_RELATIVE(result->values[0], mean_of(fit), 1e-10);
  ASSERT_RELATIVE(result->errors[0], 1 / sqrt(COUNT), 1e-12);
  assert_true(result->errors[1] == 0 && result->covariance[1] == 0);

  fit->parameters[0].fixed = true;
  result = problem_solve(fit, *state);
  assert_int_equal(result->outcome, FIT_CONVERGED);
  assert_int_equal(result->evaluations, 1);
  problem_destroy(fit);
}

static void test_parameter_at_a_bound(void **state) {
  for (int sign = -1; sign <= 1; sign += 2) {
    problem *fit = on_line(PROBLEM(line, COUNT, 1, -sign), 5, sign);
    *(sign > 0 ? &fit->parameters[1].upper : &fit->parameters[1].lower) = 0;
    fit->settings.from_hessian = sign > 0;
    const fit_result *result = problem_solve(fit, *state);
    assert_int_equal(result->outcome, FIT_AT_BOUND);
    assert_int_equal(result->states[1], sign > 0 ? FIT_AT_UPPER : FIT_AT_LOWER);
    assert_true(result->values[1] == 0 && isnan(result->errors[1]) && isnan(result->covariance[1]));
    ASSERT_RELATIVE(result->values[0], mean_of(fit), 1e-8);
    ASSERT_RELATIVE(result->errors[0], 1 / sqrt(COUNT), 1e-8);
    problem_destroy(fit);
  }
}

static number peak(const number *p, double x) { return p[0] * exp(-(x - 5) * (x - 5) / 4) + p[1]; }

// Empty bins make the normal matrix grow without limit as the background goes to zero.
static void test_poisson_background_reaches_and_leaves_zero(void **state) {
  problem *fit = PROBLEM(peak, COUNT, 1, 1);
  fit->poisson = true;
  fit->parameters[1].lower = 0;
  fit->y[4] = fit->y[5] = fit->y[6] = 10;
  const fit_result *result = problem_solve(fit, *state);
  assert_int_equal(result->outcome, FIT_AT_BOUND);
  ASSERT_RELATIVE(result->values[0], 30 / sqrt(4 * M_PI), 1e-4);

  fit->y[11] = 1;
  const double background = problem_solve(fit, *state)->values[1];
  fit->parameters[1].start = 0;
  result = problem_solve(fit, *state);
  assert_int_equal(result->outcome, FIT_CONVERGED);
  ASSERT_RELATIVE(result->values[1], background, 1e-6);
  problem_destroy(fit);
}

static void test_start_outside_the_bounds_is_refused(void **state) {
  problem *fit = on_line(PROBLEM(line, COUNT, 1, 1), 5, 1);
  problem_solve(fit, *state);
  fit->parameters[0].lower = 2;
  ASSERT_FAILS(*state, fit_minimise(fit->minimiser, &fit->result), "outside its bounds");
  problem_destroy(fit);
}

static number sum_slope(const number *p, double x) { return p[0] + (p[1] + 1e-4 * p[2]) * x; }
static number product_slope(const number *p, double x) { return p[0] + p[1] * p[2] * x; }

static void test_redundant_parameters_leave_the_others_errors(void **state) {
  model_function *models[] = {sum_slope, product_slope, line};
  problem *plain = on_line(PROBLEM(line, COUNT, 1, 1), 5, 2);
  plain->settings.scales_errors = true;
  const fit_result *expected = problem_solve(plain, *state);
  for (int mode = 0; mode < 2 * YOKE_COUNT(models); mode++) {
    problem *fit = on_line(PROBLEM(models[mode / 2], COUNT, 1, 1, 3), 5, 2);
    fit->settings.scales_errors = true;
    fit->settings.from_hessian = mode % 2;
    const fit_result *result = problem_solve(fit, *state);
    assert_int_equal(result->outcome, FIT_SINGULAR);
    assert_int_equal(result->states[0], FIT_FREE);
    assert_int_equal(result->states[1], fit->model == line ? FIT_FREE : FIT_UNDETERMINED);
    assert_int_equal(result->states[2], FIT_UNDETERMINED);
    assert_true(isnan(result->errors[2]));
    ASSERT_RELATIVE(result->values[0], expected->values[0], 1e-8);
    ASSERT_RELATIVE(result->errors[0], expected->errors[0], 1e-6);
    problem_destroy(fit);
  }
  problem_destroy(plain);
}

static void test_strong_correlation_is_not_singular(void **state) {
  problem *fit = on_line(PROBLEM(line, COUNT, 0, 0), 5, 2);
  for (int i = 0; i < COUNT; i++) fit->x[i] += 1e6 / 3;
  const fit_result *result = problem_solve(fit, *state);
  assert_int_equal(result->outcome, FIT_CONVERGED);
  ASSERT_RELATIVE(result->errors[1], sqrt(12.0 / (COUNT * (COUNT * COUNT - 1))), 1e-5);
  problem_destroy(fit);
}

static number squared_slope(const number *p, double x) { return p[0] + p[1] * p[1] * x; }

static void test_minimum_without_a_slope_needs_the_hessian(void **state) {
  problem *fit = on_line(PROBLEM(squared_slope, COUNT, 1, 1), 5, -0.1);
  const fit_result *result = problem_solve(fit, *state);
  assert_int_equal(result->outcome, FIT_SINGULAR);
  assert_int_equal(result->states[1], FIT_UNDETERMINED);
  ASSERT_RELATIVE(result->values[0], mean_of(fit), 1e-8);

  double curvature = 0;
  for (int i = 0; i < COUNT; i++) curvature += 2 * (mean_of(fit) - fit->y[i]) * i;
  fit->settings.from_hessian = true;
  result = problem_solve(fit, *state);
  assert_int_equal(result->outcome, FIT_CONVERGED);
  ASSERT_RELATIVE(result->errors[1], 1 / sqrt(curvature), 1e-4);
  problem_destroy(fit);
}

static void test_no_degrees_of_freedom_give_no_scaled_errors(void **state) {
  for (int points = 1; points <= 2; points++) {
    problem *fit = on_line(PROBLEM(line, points, 1, 1), 5, 2);
    fit->settings.scales_errors = true;
    expect_no_errors(*state, fit, FIT_SINGULAR);
  }
}

static number hump(const number *p, double x) { return x == 0 ? p[0] : 1 - p[0] * p[0]; }

static void test_hessian_that_is_not_positive(void **state) {
  problem *fit = PROBLEM(hump, 2, 0);
  fit->settings.from_hessian = true;
  expect_no_errors(*state, fit, FIT_NOT_POSITIVE);
}

static void test_out_of_iterations(void **state) {
  problem *fit = PROBLEM(decay, COUNT, 1, 3, 0);
  problem_simulate(fit, VALUES(30, 0.7, 1), 5, 0.1, 1);
  fit->settings.max_iterations = 2;
  assert_int_equal(problem_solve(fit, *state)->iterations, 2);
  expect_no_errors(*state, fit, FIT_NOT_CONVERGED);
}

static number fading_slope(const number *p, double x) { return p[0] + cexp(-p[1]) * x; }
static number lifetime(const number *p, double x) { return p[0] * cexp(-x / p[1]); }

static void test_parameter_that_runs_off(void **state) {
  expect_no_errors(*state, on_line(PROBLEM(fading_slope, COUNT, 1, 1), 5, -0.1), FIT_NOT_CONVERGED);
  expect_no_errors(*state, on_line(PROBLEM(lifetime, COUNT, 5, 10), 5, 0.1), FIT_NOT_CONVERGED);
}

static void test_start_that_is_not_finite(void **state) {
  expect_no_errors(*state, PROBLEM(decay, COUNT, 1, -1000, 0), FIT_NOT_FINITE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(test_fixed_parameters),
      STAGE_TEST(test_parameter_at_a_bound),
      STAGE_TEST(test_poisson_background_reaches_and_leaves_zero),
      STAGE_TEST(test_start_outside_the_bounds_is_refused),
      STAGE_TEST(test_redundant_parameters_leave_the_others_errors),
      STAGE_TEST(test_strong_correlation_is_not_singular),
      STAGE_TEST(test_minimum_without_a_slope_needs_the_hessian),
      STAGE_TEST(test_no_degrees_of_freedom_give_no_scaled_errors),
      STAGE_TEST(test_hessian_that_is_not_positive),
      STAGE_TEST(test_out_of_iterations),
      STAGE_TEST(test_parameter_that_runs_off),
      STAGE_TEST(test_start_that_is_not_finite),
  };
  return RUN_STAGE_TESTS(tests);
}
