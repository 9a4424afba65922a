// Profile intervals and scans, against closed forms.
#include "problem.h"

enum { COUNT = 12 };

static fit_interval profile_of(yoke_stage *stage, problem *fit, int parameter) {
  fit_interval interval;
  problem_solve(fit, stage);
  ASSERT_OK(stage, fit_profile(fit->minimiser, parameter, &interval));
  return interval;
}

static problem *noisy_line(void) {
  problem *fit = PROBLEM(line, COUNT, 1, 1);
  problem_simulate(fit, VALUES(3, 0.5), 4, 0.3, 5);
  return fit;
}

static number constant(const number *p, double x) { return (void)x, p[0]; }

static void test_poisson_mean(void **state) {
  problem *fit = PROBLEM(constant, 1, 2);
  fit->poisson = true;
  // The roots of 2 (m - 1 - ln m) = 1. The parabolic error reaches down to where the sum is
  // infinite.
  fit->y[0] = 1;
  fit_interval interval = profile_of(*state, fit, 0);
  assert_true(interval.lower_end == FIT_CROSSED && interval.upper_end == FIT_CROSSED);
  ASSERT_NEAR(1 + interval.lower, 0.3017096, 1e-5);
  ASSERT_NEAR(1 + interval.upper, 2.3576767, 1e-5);

  // Without counts the deviance is 2 m.
  fit->y[0] = fit->parameters[0].lower = 0;
  interval = profile_of(*state, fit, 0);
  assert_int_equal(fit->result.outcome, FIT_AT_BOUND);
  assert_true(interval.lower_end == FIT_REACHED_BOUND && interval.lower == 0);
  ASSERT_NEAR(interval.upper, 0.5, 1e-5);
  problem_destroy(fit);
}

static number exponential_slope(const number *p, double x) { return p[0] + cexp(p[1]) * x; }

// Unlike a parabolic error, the interval's ends do not depend on how the parameter is expressed.
static void test_interval_follows_a_change_of_variable(void **state) {
  for (int scaled = 0; scaled < 2; scaled++) {
    problem *fit = noisy_line();
    fit->settings.scales_errors = scaled;
    const fit_result *linear = problem_solve(fit, *state);
    const double slope = linear->values[1], error = linear->errors[1];
    fit->model = exponential_slope;
    const fit_interval interval = profile_of(*state, fit, 1);
    ASSERT_NEAR(interval.lower, log(1 - error / slope), 1e-5);
    ASSERT_NEAR(interval.upper, log(1 + error / slope), 1e-5);
    ASSERT_NEAR(fit->result.values[1], log(slope), 1e-8);
    problem_destroy(fit);
  }
}

static void test_interval_that_is_open_or_cut_short(void **state) {
  problem *fit = noisy_line();
  const double slope = problem_solve(fit, *state)->values[1];
  fit->parameters[1] = (fit_parameter){"slope", 0, -INFINITY, slope + 0.01, false};
  fit_interval interval = profile_of(*state, fit, 1);
  assert_true(interval.lower_end == FIT_CROSSED && interval.upper_end == FIT_REACHED_BOUND);
  ASSERT_NEAR(interval.upper, 0.01, 1e-8);

  // This slope is within its error of zero, so its logarithm has no lower end.
  problem_simulate(fit, VALUES(3, 0.1), 4, 0, 0);
  fit->model = exponential_slope;
  interval = profile_of(*state, fit, 1);
  assert_true(interval.lower_end == FIT_NOT_FOUND && isnan(interval.lower));
  problem_destroy(fit);
}

static number tilted_wells(const number *p, double x) {
  return x == 0 ? 0.3 * (p[0] * p[0] - 1) : 0.1 * (p[0] + 1);
}

static void test_profile_reports_a_lower_minimum(void **state) {
  problem *fit = PROBLEM(tilted_wells, 2, 1);
  const fit_interval interval = profile_of(*state, fit, 0);
  assert_true(interval.lower_end == FIT_LOWER_MINIMUM && isnan(interval.lower));
  assert_int_equal(interval.upper_end, FIT_CROSSED);
  problem_destroy(fit);
}

static void test_scans_of_a_line_are_parabolas(void **state) {
  problem *fit = noisy_line();
  fit->parameters[0].upper = 9;
  const fit_result *result = problem_solve(fit, *state);
  const double values[] = {-4, 2, 3, 4, 9, 10};
  const int count = YOKE_COUNT(values);
  for (int slice = 0; slice < 2; slice++) {
    const double variance = slice ? 1.0 / COUNT : result->covariance[0];
    double sums[YOKE_COUNT(values)];
    ASSERT_OK(*state, fit_scan(fit->minimiser, 0, slice, values, count, sums));
    for (int i = 0; i < count - 1; i++)
      ASSERT_NEAR(sums[i], result->minimum + pow(values[i] - result->values[0], 2) / variance,
                  1e-6);
    assert_true(isnan(sums[count - 1]));
  }
  problem_destroy(fit);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(test_poisson_mean),
      STAGE_TEST(test_interval_follows_a_change_of_variable),
      STAGE_TEST(test_interval_that_is_open_or_cut_short),
      STAGE_TEST(test_profile_reports_a_lower_minimum),
      STAGE_TEST(test_scans_of_a_line_are_parabolas),
  };
  return RUN_STAGE_TESTS(tests);
}
