// COUNT parameters, so many that their algebra runs on the device.
//
// Point k measures the sum of exp(p[l]) over l <= k, so the normal matrix is dense. Each exp(p[k])
// is the difference of two measurements, which gives the covariance in closed form.
#include "problem.h"

typedef struct staircase {
  int twin; // a parameter that enters only through the sum with its successor's term, or COUNT
  fit_parameter parameters[COUNT];
  fit_objective objective;
} staircase;

static double rise_of(int k) { return 2 + sin(k); }

static yoke_status evaluate(void *context, const double *values, double *sum, double *gradient,
                            double *normal) {
  const staircase *self = context;
  double slopes[COUNT], residuals[COUNT], residual = 0;
  *sum = 0;
  for (int k = 0; k < COUNT; k++) {
    slopes[k] = exp(values[k]);
    residual += slopes[k] - rise_of(k);
    residuals[k] = k == self->twin ? 0 : residual;
    *sum += residuals[k] * residuals[k];
  }
  double later_residuals = 0;
  for (int k = COUNT - 1, later_points = 0; gradient && k >= 0; k--) {
    later_residuals += residuals[k];
    later_points += k != self->twin;
    gradient[k] = slopes[k] * later_residuals;
    for (int l = 0; l <= k; l++)
      normal[k * COUNT + l] = normal[l * COUNT + k] = later_points * slopes[k] * slopes[l];
  }
  return YOKE_OK;
}

static fit_minimiser *climb(yoke_stage *stage, staircase *fit, fit_result *result) {
  for (int k = 0; k < COUNT; k++)
    fit->parameters[k] =
        (fit_parameter){"p", log(rise_of(k)) + 0.05 * cos(3 * k), -INFINITY, INFINITY, false};
  fit->objective = (fit_objective){fit, COUNT, COUNT, evaluate, NULL};
  const fit_settings settings = {.max_iterations = 20};
  fit_minimiser *minimiser = NULL;
  ASSERT_OK(stage,
            fit_minimiser_create(stage, &fit->objective, fit->parameters, settings, &minimiser));
  ASSERT_OK(stage, fit_minimise(minimiser, result));
  return minimiser;
}

static void expect_closed_form(const fit_result *result, int k) {
  assert_int_equal(result->states[k], FIT_FREE);
  ASSERT_NEAR(result->values[k], log(rise_of(k)), 1e-9);
  for (int l = 0; l < COUNT; l++) {
    if (result->states[l] != FIT_FREE) continue;
    const double shared = k == l ? 1 + (k > 0) : -(abs(k - l) == 1);
    ASSERT_NEAR(result->covariance[k * COUNT + l], shared / (rise_of(k) * rise_of(l)), 1e-7);
  }
}

static void test_dense_problem(void **state) {
  staircase fit = {.twin = COUNT};
  fit_result result;
  fit_minimiser *minimiser = climb(*state, &fit, &result);
  assert_int_equal(result.outcome, FIT_CONVERGED);
  for (int k = 0; k < COUNT; k++) expect_closed_form(&result, k);
  fit_minimiser_destroy(minimiser);
}

static void test_redundant_pair_across_two_tiles(void **state) {
  staircase fit = {.twin = 255};
  fit_result result;
  fit_minimiser *minimiser = climb(*state, &fit, &result);
  assert_int_equal(result.outcome, FIT_SINGULAR);
  for (int k = 0; k < COUNT; k++) {
    if (k == fit.twin || k == fit.twin + 1)
      assert_int_equal(result.states[k], FIT_UNDETERMINED);
    else
      expect_closed_form(&result, k);
  }
  fit_minimiser_destroy(minimiser);
}

int main(void) {
  const struct CMUnitTest tests[] = {STAGE_TEST(test_dense_problem),
                                     STAGE_TEST(test_redundant_pair_across_two_tiles)};
  return RUN_STAGE_TESTS(tests);
}
