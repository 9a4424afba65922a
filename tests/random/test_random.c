// The generator of <yoke/random.h>, on the host.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <yoke/random.h>

enum { DRAWS = 200000 };

// The known answers that its authors publish with Random123.
static void philox_gives_the_published_words(void **state) {
  (void)state;
  const struct {
    uint64_t key;
    yoke_random_block counter, words;
  } cases[] = {
      {0, {{0, 0, 0, 0}}, {{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}}},
      {UINT64_MAX, {{~0U, ~0U, ~0U, ~0U}}, {{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}}},
      {0x299f31d0a4093822,
       {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}},
       {{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}}}};
  for (int k = 0; k < 3; k++) {
    const yoke_random_block words = yoke_philox(cases[k].key, cases[k].counter);
    assert_memory_equal(&words, &cases[k].words, sizeof words);
  }
}

static void every_bit_of_the_counters_matters(void **state) {
  (void)state;
  uint32_t firsts[3 * 48];
  for (int k = 0; k < 3 * 48; k++) {
    uint64_t inputs[3] = {0};
    inputs[k / 48] = UINT64_C(1) << k % 48;
    yoke_random random = yoke_random_start(inputs[0], inputs[1], inputs[2]);
    firsts[k] = yoke_random_bits(&random);
    for (int other = 0; other < k; other++) assert_int_not_equal(firsts[k], firsts[other]);
  }
}

static void distributions_have_their_moments(void **state) {
  (void)state;
  enum { KINDS = 6 };
  const double means[KINDS] = {0.5, 0.5, 0, 0, 3, 7.5};
  const double variances[KINDS] = {1 / 12.0, 1 / 12.0, 1, 1, 4, 7.5};
  const double kurtoses[KINDS] = {1.8, 1.8, 3, 3, 1.75, 3 + 1 / 7.5};
  double sums[KINDS][3] = {{0}};
  for (int item = 0; item < DRAWS; item++) {
    yoke_random random = yoke_random_start(5, item, 0);
    const double values[KINDS] = {
        yoke_random_float(&random),        yoke_random_double(&random),
        yoke_random_normal_float(&random), yoke_random_normal_double(&random),
        yoke_random_below(&random, 7),     yoke_random_poisson(&random, 7.5)};
    for (int k = 0; k < KINDS; k++) {
      const double pull = (values[k] - means[k]) / sqrt(variances[k]);
      sums[k][0] += pull;
      sums[k][1] += pull * pull - 1;
      sums[k][2] += pull * pull * pull * pull - kurtoses[k];
    }
  }
  const double deviations[3] = {1, 1.5, 12}; // of each term, at most
  for (int k = 0; k < KINDS; k++)
    for (int moment = 0; moment < 3; moment++)
      assert_true(fabs(sums[k][moment]) < 4 * deviations[moment] * sqrt(DRAWS));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(philox_gives_the_published_words),
                                     cmocka_unit_test(every_bit_of_the_counters_matters),
                                     cmocka_unit_test(distributions_have_their_moments)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
