// The simulation's random numbers against their distributions.
#include "fitting/random.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { DRAWS = 200000, MOST_COUNTS = 1200 };

static void compare_with_poisson(double mean) {
  int seen[MOST_COUNTS] = {0}, bins = 0;
  for (int k = 0; k < DRAWS; k++) {
    musr_random random = musr_random_for(1, 0, k);
    seen[(int)fmin(musr_random_poisson(&random, mean), MOST_COUNTS - 1)]++;
  }
  double chi_square = 0;
  for (int n = 0; n < MOST_COUNTS; n++) {
    const double expected = DRAWS * exp(n * log(mean) - mean - lgamma(n + 1));
    if (expected < 10) continue;
    chi_square += pow(seen[n] - expected, 2) / expected;
    bins++;
  }
  assert_true(bins > 3 && chi_square < bins + 4 * sqrt(2 * bins));
}

static void test_poisson_frequencies(void **state) {
  (void)state;
  const double means[] = {0.3, 9.9, 10, 37.5, 900};
  for (size_t k = 0; k < sizeof means / sizeof *means; k++) compare_with_poisson(means[k]);
}

static void test_normal_moments(void **state) {
  (void)state;
  double sum = 0, squares = 0;
  for (int k = 0; k < DRAWS; k++) {
    musr_random random = musr_random_for(1, k, 0);
    const double x = musr_random_normal(&random);
    sum += x;
    squares += x * x;
  }
  assert_true(fabs(sum) < 4 * sqrt(DRAWS) && fabs(squares - DRAWS) < 4 * sqrt(2 * DRAWS));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(test_poisson_frequencies),
                                     cmocka_unit_test(test_normal_moments)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
