// What must hold for random problems.
#include "problem.h"

enum { COUNT = 30, TRIALS = 200 };

static const double UNITS[] = {1e-12, 3e7, -0.02};

// The decay with its parameters in another order and in other units.
static number disguised_decay(const number *p, double x) {
  const number plain[] = {p[1] * UNITS[0], p[2] * UNITS[1], p[0] * UNITS[2]};
  return decay(plain, x);
}

static problem *random_decay(uint64_t *seed) {
  double truth[3] = {100, 1, 10}, starts[3];
  for (int k = 0; k < 3; k++) {
    truth[k] *= random_uniform(seed, 0.5, 2);
    starts[k] = truth[k] * exp(random_normal(seed));
  }
  problem *fit = problem_create(decay, COUNT, starts, 3);
  problem_simulate(fit, truth, 5, 1, *seed);
  return fit;
}

static void test_units_and_order_do_not_matter(void **state) {
  uint64_t seed = 1;
  for (int trial = 0; trial < TRIALS; trial++) {
    problem *plain = random_decay(&seed), *other = PROBLEM(disguised_decay, COUNT, 0, 0, 0);
    plain->settings.from_hessian = other->settings.from_hessian = trial % 2;
    for (int i = 0; i < COUNT; i++) other->x[i] = plain->x[i], other->y[i] = plain->y[i];
    for (int k = 0; k < 3; k++)
      other->parameters[(k + 1) % 3].start = plain->parameters[k].start / UNITS[k];
    const fit_result *expected = problem_solve(plain, *state);
    const fit_result *result = problem_solve(other, *state);
    assert_true(expected->outcome == FIT_CONVERGED && result->outcome == FIT_CONVERGED);
    for (int k = 0; k < 3; k++) {
      ASSERT_RELATIVE(result->values[(k + 1) % 3] * UNITS[k], expected->values[k], 1e-9);
      ASSERT_RELATIVE(result->errors[(k + 1) % 3] * fabs(UNITS[k]), expected->errors[k], 1e-6);
    }
    problem_destroy(plain);
    problem_destroy(other);
  }
}

enum { TERMS = 6 };

static number polynomial(const number *p, double x) {
  number sum = 0;
  for (int k = TERMS - 1; k >= 0; k--) sum = sum * x + p[k];
  return sum;
}

// The sum is convex, so at its minimum each gradient is zero or presses against a bound.
static void test_random_boxes_end_at_the_constrained_minimum(void **state) {
  uint64_t seed = 2;
  for (int trial = 0; trial < TRIALS; trial++) {
    problem *fit = PROBLEM(polynomial, COUNT, 0, 0, 0, 0, 0, 0);
    problem_simulate(fit, VALUES(1, -1, 0.5, 0, -0.5, 0.2), 2, 0.1, seed);
    for (int k = 0; k < TERMS; k++) {
      fit_parameter *parameter = &fit->parameters[k];
      parameter->lower = random_uniform(&seed, -2, 0.5);
      parameter->upper = parameter->lower + random_uniform(&seed, 0.1, 4);
      parameter->start =
          trial % 2 ? parameter->lower : random_uniform(&seed, parameter->lower, parameter->upper);
    }
    const fit_result *result = problem_solve(fit, *state);
    assert_in_range(result->outcome, FIT_CONVERGED, FIT_AT_BOUND);
    assert_in_range(result->evaluations, 1, 40);
    double sum = 0, gradient[TERMS], normal[TERMS * TERMS];
    ASSERT_OK(*state, fit->objective.evaluate(fit, result->values, &sum, gradient, normal));
    for (int k = 0; k < TERMS; k++) {
      if (result->states[k] == FIT_FREE)
        ASSERT_NEAR(gradient[k], 0, 1e-6);
      else
        assert_true(result->states[k] == (gradient[k] > 0 ? FIT_AT_LOWER : FIT_AT_UPPER));
    }
    problem_destroy(fit);
  }
}

static void test_fixing_a_parameter_at_its_intervals_end_adds_one(void **state) {
  uint64_t seed = 3;
  for (int trial = 0; trial < TRIALS; trial++) {
    problem *fit = random_decay(&seed);
    const int k = trial % 3;
    const double minimum = problem_solve(fit, *state)->minimum;
    fit_interval interval;
    ASSERT_OK(*state, fit_profile(fit->minimiser, k, &interval));
    for (int l = 0; l < 3; l++) fit->parameters[l].start = fit->result.values[l];
    fit->parameters[k].start += trial % 2 ? interval.lower : interval.upper;
    fit->parameters[k].fixed = true;
    ASSERT_NEAR(problem_solve(fit, *state)->minimum, minimum + 1, 1e-5);
    problem_destroy(fit);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(test_units_and_order_do_not_matter),
      STAGE_TEST(test_random_boxes_end_at_the_constrained_minimum),
      STAGE_TEST(test_fixing_a_parameter_at_its_intervals_end_adds_one),
  };
  return RUN_STAGE_TESTS(tests);
}
