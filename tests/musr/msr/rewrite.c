// The rewritten file: its text, and that it reads as the same fit.
#include "msr/rewrite.h"

#include "musr/msr/round_trip.h"
#include "musr/msr/tools.h"

static const musr_estimate ESTIMATES[] = {
    {0.26171, .error = 0.00251},
    {-1.7049, .error = 1, .has_profile = true, .lower = -0.0998, .upper = 0.1203},
    {1000.123, .error = 12.34},
    {-5.26, .error = 0.49},
    {1099.5625, .error = NAN},
    {1.0000001, .fixed = true},
    {NAN, .error = 1}};

static const char *rewritten(yoke_stage *stage, const char *text, musr_outcome outcome,
                             char result[TEXT_BYTES]) {
  musr_input *input = parsed(stage, text);
  outcome.estimates = ESTIMATES;
  char *made;
  size_t size;
  assert_ok(stage, musr_rewrite(stage, input, &outcome, &made, &size));
  assert_int_equal(snprintf(result, TEXT_BYTES, "%s", made), size);
  free(made);
  musr_input_free(input);
  return result;
}

static void test_only_results_change(void **state) {
  static const char *const changes[][2] = {
      {"1 Asy 0.25 0.01 none 0 0.5",
       "        1 Asy         0.2617    0.0025      none        0       0.5     "},
      {"2 Rate -1.7 -0.1 0.1 ", "        2 Rate        -1.705    -0.100      0.120       "},
      {"3 Field 1000 1", "        3 Field       1000.1    12.3        none        "},
      {"4 Phase 10 2 none none none",
       "        4 Phase       -5.26     0.49        none        none    none    "},
      {"5 N0 100 1", "        5 N0          1099.5625 1           none        "},
      {"6 Alpha 1 0", "        6 Alpha       1.0000001 0           none        "},
      {"7 Idle 3 1", "        7 Idle        3         1           none        "},
      {"2-3\n", "2-3\nbackground      2       12      \ndata            22      300     \n"},
      {"t0 20.25\n", "t0              20.25   21.0    \n"},
      {"RUN third", "RUN fourth"},
      {"2001-02-03 04:05:06", "1970-01-02 00:00:07"},
      {"chisq = 1.0, NDF = 1, chisq/NDF = 1.0", "chisq = 619.1, NDF = 467, chisq/NDF = 1.325717"},
      {"  run block 1: old\n", ""}};
  char texts[2][TEXT_BYTES];
  const char *expected = SAMPLE;
  for (int i = 0; i < YOKE_COUNT(changes); i++)
    expected = edit(texts[i % 2], expected, changes[i][0], changes[i][1]);
  const musr_defaults defaults[] = {
      {.good_bin_count = 2, .good_bins = {22, 300}, .background_count = 2, .background = {2, 12}},
      {.t0_count = 2, .t0 = (double[]){20.25, 21}}};
  const musr_outcome outcome = {NULL, defaults, (const char *[]){NULL, "fourth"}, true, 619.11,
                                467,  86407};
  char result[TEXT_BYTES];
  assert_string_equal(rewritten(*state, SAMPLE, outcome, result), expected);
}

static void test_statistic(void **state) {
  char text[TEXT_BYTES], result[TEXT_BYTES];
  edit(text, SAMPLE, "fittype 2", "fittype 4");
  const musr_outcome good = {.converged = true, .objective = 5, .degrees_of_freedom = 4};
  assert_holds(rewritten(*state, text, good, result),
               "  maxLH = 5.0, NDF = 4, maxLH/NDF = 1.250000\n");
  edit(text, SAMPLE, "\n", "\r\n");
  *strstr(text, "\nSTATISTIC") = '\0';
  assert_holds(
      rewritten(*state, text, (musr_outcome){0}, result),
      "SET BATCH\r\n\r\nSTATISTIC --- 1970-01-01 00:00:00\r\n*** FIT DID NOT CONVERGE ***\r\n");
}

static void test_values_stay_within_their_bounds(void **state) {
  char text[TEXT_BYTES], result[TEXT_BYTES];
  edit(text, SAMPLE, "0 0.5", "0.261705 0.5");
  assert_holds(rewritten(*state, text, (musr_outcome){0}, result), " 0.26171 ");
}

static void test_damaged_files_are_refused_or_make_the_round_trip(void **state) {
  static const char letters[] = "0123456789 \n#.-+(e";
  assert_int_equal(round_trip(*state, SAMPLE, strlen(SAMPLE)), TRIP_COMPLETE);
  unsigned seed = 4;
  int complete = 0;
  for (int trial = 0; trial < 3000; trial++) {
    char text[sizeof SAMPLE];
    memcpy(text, SAMPLE, sizeof text);
    for (int hit = 0; hit <= trial % 3; hit++)
      text[rand_r(&seed) % (sizeof text - 1)] = letters[rand_r(&seed) % (sizeof letters - 1)];
    const size_t size = trial % 7 ? sizeof text - 1 : rand_r(&seed) % sizeof text;
    const trip result = round_trip(*state, text, size);
    if (result == TRIP_BROKEN) fail_msg("%s\n%.*s", yoke_stage_error(*state), (int)size, text);
    complete += result == TRIP_COMPLETE;
  }
  assert_in_range(complete, 300, 2700);
}

int main(void) {
  setenv("TZ", "UTC0", 1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_only_results_change), cmocka_unit_test(test_statistic),
      cmocka_unit_test(test_values_stay_within_their_bounds),
      cmocka_unit_test(test_damaged_files_are_refused_or_make_the_round_trip)};
  return cmocka_run_group_tests(tests, open_stage, close_stage);
}
