// The theory functions on the device, against the host's answers and their own limits.
#include "reference.h"

#include <math.h>

static const double TIMES[RIG_TIMES] = {0.02, 0.14, 0.46, 1.18, 2.34, 4.62, 7.78, 9.9};
static const double OFF_GRID[RIG_TIMES] = {0.0123457, 0.130313, 0.470731, 1.19053,
                                           2.31077,   5.61049,  11.3007,  19.1003};

static const rig_line CLOSED[] = {
    {"a", {0.3}},
    {"se", {0.7}},
    {"ge", {0.5, 0.7}},
    {"sg", {0.4}},
    {"stg", {0.5}},
    {"sekt", {0.5}},
    {"lgkt", {0.3, 0.4}},
    {"skt", {0.4, 1.3}},
    {"spg", {0.5, 3, 0.3}},
    {"rahf", {0.9, 0.2}},
    {"ab", {0.6, 0.9}},
    {"tf", {35, 0.8}},
    {"b", {35, 0.8}},
    {"if", {0.7, 35, 0.8, 0.3, 0.05}},
    {"ib", {0.7, 35, 0.8, 0.3, 0.05}},
    {"ifgk", {0.7, 0.8, 0.4, 0.1, 0.8}},
    {"ifll", {0.7, 0.8, 0.4, 0.1, 0.8}},
    {"*ifll", {0.7, 0.8, 0.4, 0.1, 0.8}},
    {"skg", {35, 0.8, 0.2, 1.3}},
    {"snkzf", {0.5, 0.3}},
    {"snktf", {35, 0.8, 0.5, 0.3}},
    {"dnkzf", {0.5, 0.3, 0.9}},
    {"dnktf", {35, 0.8, 0.5, 0.3, 0.9}},
    {"mmsetf", {1.5, 2.1, 0.1, 0.2, 35, 0.8}},
    {"p", {0.4, 1.1, -0.3}},
};

static double uniform(uint64_t *seed, double low, double high) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return low + (high - low) * (double)(*seed >> 11) * 0x1p-53;
}

static rig_line varied(rig_line line, uint64_t *seed) {
  for (int i = 0; i < RIG_ARGUMENTS; i++) line.arguments[i] *= uniform(seed, 0.7, 1.3);
  return line;
}

static void assert_near(rig_line line, double t, double got, double wanted, double tolerance) {
  if (!(fabs(got - wanted) <= tolerance))
    fail_msg("%s %g %g %g at %g gives %.15g, not %.15g", line.name, line.arguments[0],
             line.arguments[1], line.arguments[2], t, got, wanted);
}

static void assert_values(const rig *r, rig_line line, const double *times, const double *wanted,
                          double tolerance) {
  rig_point points[RIG_TIMES];
  rig_run(r, line, times, points);
  for (int k = 0; k < RIG_TIMES; k++) {
    assert_near(line, times[k], points[k].value, wanted[k], tolerance);
    assert_near(line, times[k], points[k].value_with_slopes, wanted[k], tolerance);
  }
}

static void assert_same(const rig *r, rig_line line, rig_line closed, const double *times,
                        double tolerance) {
  double wanted[RIG_TIMES];
  for (int k = 0; k < RIG_TIMES; k++) wanted[k] = reference_closed_form(closed, times[k]);
  assert_values(r, line, times, wanted, tolerance);
}

// By differences from above if the argument is 0, as at a bound.
static void assert_slope(const rig *r, rig_line line, int which, double tolerance) {
  const double h = 1e-7, down = line.arguments[which] == 0 ? 0 : h;
  rig_point at[RIG_TIMES], above[RIG_TIMES], below[RIG_TIMES];
  rig_line high = line, low = line;
  high.arguments[which] += h;
  low.arguments[which] -= down;
  rig_run(r, line, OFF_GRID, at);
  rig_run(r, high, OFF_GRID, above);
  rig_run(r, low, OFF_GRID, below);
  for (int k = 0; k < RIG_TIMES; k++) {
    const double wanted = (above[k].value - below[k].value) / (h + down);
    assert_near(line, OFF_GRID[k], at[k].slopes[which], wanted, tolerance * (1 + fabs(wanted)));
  }
}

static void assert_slopes(const rig *r, rig_line line, double tolerance) {
  const int count = rig_argument_count(line.name);
  line.arguments[count - 1] = -0.0311; // mostly the shift
  for (int i = 0; i < count; i++) assert_slope(r, line, i, tolerance);
}

static void test_closed_forms_and_their_slopes(void **state) {
  const rig *r = *state;
  uint64_t seed = 1;
  for (int i = 0; i < 4 * YOKE_COUNT(CLOSED); i++) {
    const rig_line line = varied(CLOSED[i / 4], &seed);
    assert_same(r, line, line, TIMES, 1e-11);
    assert_slopes(r, line, 1e-6);
  }
}

static void assert_finite(const rig *r, rig_line line, const double *times) {
  rig_point points[RIG_TIMES];
  rig_run(r, line, times, points);
  for (int k = 0; k < RIG_TIMES; k++) {
    double sum = points[k].value + points[k].value_with_slopes;
    for (int i = 0; i < rig_argument_count(line.name) - 1; i++) sum += points[k].slopes[i];
    assert_near(line, times[k], 0 * sum, 0, 0);
  }
}

static void test_time_zero_and_zero_rates(void **state) {
  const rig *r = *state;
  for (int i = 0; i < YOKE_COUNT(CLOSED); i++) assert_finite(r, CLOSED[i], (double[RIG_TIMES]){0});
  const rig_line zeros[] = {{"ge", {0, 1.5}},
                            {"skt", {0, 1.5}},
                            {"skt", {0.4, 0}},
                            {"spg", {0, 3, 0.3}},
                            {"spg", {0.5, 3, 0}},
                            {"ab", {0, 0}},
                            {"skg", {35, 0.8}},
                            {"ifgk", {0.7, 0, 0, 0, 1}},
                            {"ifll", {0.7, 0, 0, 0, 1}},
                            {"dnkzf", {0}},
                            {"sgktlf", {0}},
                            {"sgktlf", {0.2}},
                            {"sektlf", {0}},
                            {"sektlf", {0.2}},
                            {"dgktlf", {0}},
                            {"dektlf", {0}},
                            {"dektlf", {0, 0, 1}},
                            {"*dgktlf", {0}},
                            {"*dektlf", {0, 0, 1}}};
  for (int i = 0; i < YOKE_COUNT(zeros); i++)
    assert_finite(r, zeros[i], (double[RIG_TIMES]){0, 1, 9});

  assert_same(r, (rig_line){"ab", {0.4, 0}}, (rig_line){"sg", {0.4}}, TIMES, 1e-14);
  assert_same(r, (rig_line){"spg", {0.4, 3, 1}}, (rig_line){"sekt", {0.4}}, TIMES, 1e-14);
  assert_same(r, (rig_line){"ifgk", {2. / 3, 0, 0.4, 0, 1}}, (rig_line){"stg", {0.4}}, TIMES,
              1e-14);
  assert_slope(r, (rig_line){"ab", {0.4, 0}}, 1, 1e-5);
  assert_slope(r, (rig_line){"dgktlf", {0.1, 0.4, 0}}, 2, 1e-5);
  assert_slope(r, (rig_line){"*dektlf", {0.1, 0, 0.3}}, 1, 1e-5);
}

static void test_times_before_the_shift(void **state) {
  const rig *r = *state;
  const double ones[] = {1, 1, 1, 1, 1, 1, 1, 1}, zeros[RIG_TIMES] = {0};
  const rig_line early[] = {{"sgktlf", {0.2, 0.5, 10}},
                            {"sektlf", {0.2, 0.5, 10}},
                            {"dektlf", {0.2, 0.5, 1, 10}},
                            {"*dgktlf", {0.2, 0.5, 1, 10}},
                            {"dgktlf", {0.2, 0, 1, 10}}};
  for (int i = 0; i < YOKE_COUNT(early); i++) assert_values(r, early[i], TIMES, ones, 0);
  assert_values(r, (rig_line){"dgktlf", {0.2, 0.5, 1, 10}}, TIMES, zeros, 0);
  assert_values(r, (rig_line){"ge", {0.2, 0.5, 10}}, TIMES, zeros, 0);

  double mirrored[RIG_TIMES], wanted[RIG_TIMES];
  const rig_line even = {"snkzf", {0.5, 0.3}};
  for (int k = 0; k < RIG_TIMES; k++) {
    mirrored[k] = -TIMES[k];
    wanted[k] = reference_closed_form(even, 10 - TIMES[k]);
  }
  assert_values(r, (rig_line){"snkzf", {0.5, 0.3, 10}}, TIMES, wanted, 1e-14);
  assert_values(r, (rig_line){"snkzf", {0.5, 0.3, -10}}, mirrored, ones, 0);
  // In zero field, Keren's function is Abragam's with twice the second moment. It has no shift.
  assert_same(r, (rig_line){"dgktlf", {0, 0.5, 4, -1}}, (rig_line){"ab", {0.5 * sqrt(2), 4}}, TIMES,
              1e-13);
}

// Each of the step sizes, and a grid far longer than the table.
static void test_static_tables(void **state) {
  const rig *r = *state;
  const rig_line lines[] = {{"sgktlf", {0.13, 0.41}}, {"sgktlf", {0.031, 2.2}},
                            {"sgktlf", {1.3, 14}},    {"sgktlf", {57, 21}},
                            {"sektlf", {0.13, 0.41}}, {"sektlf", {1.3, 14}},
                            {"sektlf", {407, 0.3}}};
  for (int i = 0; i < YOKE_COUNT(lines); i++) {
    double wanted[RIG_TIMES];
    reference_static(lines[i], OFF_GRID, RIG_TIMES, wanted);
    assert_values(r, lines[i], OFF_GRID, wanted, 1e-9);
  }
  assert_slopes(r, lines[0], 1e-5);
  assert_slopes(r, lines[5], 1e-5);
  assert_same(r, (rig_line){"sgktlf", {0.019, 0.4}}, (rig_line){"stg", {0.4}}, TIMES, 1e-14);
  assert_same(r, (rig_line){"sektlf", {0.03, 5}}, (rig_line){"sekt", {5}}, TIMES, 1e-14);
}

static void test_coarse_tables_on_several_teams(void **state) {
  rig r = *(rig *)*state;
  const rig_line lines[] = {
      {"dgktlf", {0.13, 0.41, 0.3}}, {"dgktlf", {1.71, 0.9, 2}}, {"dektlf", {0.31, 1.63, 0.7}}};
  for (int i = 0; i < YOKE_COUNT(lines); i++) {
    double wanted[RIG_TIMES];
    reference_coarse(lines[i], OFF_GRID, wanted);
    for (r.team_size = 192; r.team_size >= 64; r.team_size -= 128)
      assert_values(&r, lines[i], OFF_GRID, wanted, 1e-10);
  }
  r.team_size = 32;
  assert_slopes(&r, lines[0], 1e-5);
  assert_slopes(&r, lines[2], 1e-5);
}

// musrfit's approximations are good to a few per cent.
static void test_approximations(void **state) {
  const rig *r = *state;
  const rig_line lines[] = {
      {"*dgktlf", {0.4, 0.5, 4}}, {"*dektlf", {0.4, 0.3, 4}}, {"*dektlf", {1.5, 0.2, 0.3}}};
  for (int i = 0; i < YOKE_COUNT(lines); i++) {
    rig_point accurate[RIG_TIMES];
    rig_run(r, lines[i], TIMES, accurate);
    double wanted[RIG_TIMES];
    for (int k = 0; k < RIG_TIMES; k++) wanted[k] = accurate[k].value;
    rig_line approximate = lines[i];
    approximate.name++;
    assert_values(r, approximate, TIMES, wanted, 0.02);
    assert_slopes(r, approximate, 1e-6);
  }
}

static void test_strong_collisions(void **state) {
  const rig *r = *state;
  uint64_t seed = 2;
  for (int i = 0; i < 8; i++) {
    rig_line line = {i % 2 ? "*dgktlf" : "*dektlf", {0}};
    for (int a = 0; a < 3; a++) line.arguments[a] = exp(uniform(&seed, -2.5, a * 0.75));
    double wanted[RIG_TIMES];
    reference_collisions(line, 0.02, TIMES, wanted);
    assert_values(r, line, TIMES, wanted, 1e-6);
  }
  assert_slopes(r, (rig_line){"*dgktlf", {0.13, 0.41, 0.3}}, 1e-5);
  assert_slopes(r, (rig_line){"*dektlf", {0.9, 0.8, 5}}, 1e-5);
}

static void test_limits_of_strong_collisions(void **state) {
  const rig *r = *state;
  assert_same(r, (rig_line){"*dgktlf", {0, 0.4, 0}}, (rig_line){"stg", {0.4}}, OFF_GRID, 1e-8);
  assert_same(r, (rig_line){"*dektlf", {0, 7, 0}}, (rig_line){"sekt", {7}}, OFF_GRID, 1e-8);
  // Motional narrowing gives Redfield's rate, but does not narrow a Lorentzian distribution.
  const double rate = 2 * 400 * 1e4 / (1e8 + pow(2 * M_PI * 1000, 2));
  assert_same(r, (rig_line){"*dgktlf", {1000, 20, 1e4}}, (rig_line){"se", {rate}}, OFF_GRID, 1e-5);
  assert_same(r, (rig_line){"*dektlf", {0, 0.3, 1e5}}, (rig_line){"se", {0.4}}, OFF_GRID, 1e-5);
}

static void test_beyond_the_tables_is_nan(void **state) {
  const rig *r = *state;
  const rig_line lines[] = {{"sektlf", {20000, 1}},       {"sgktlf", {NAN, 1}},
                            {"sektlf", {1, INFINITY}},    {"dgktlf", {1, 1, NAN}},
                            {"dektlf", {INFINITY, 1, 1}}, {"*dgktlf", {1, NAN, 1}},
                            {"*dektlf", {0.1, 0.1, 0.1}}};
  for (int i = 0; i < YOKE_COUNT(lines); i++) {
    rig_point points[RIG_TIMES];
    rig_run(r, lines[i], (double[RIG_TIMES]){41, NAN}, points);
    assert_false(isfinite(points[0].value) || isfinite(points[1].value));
  }
}

// One stage and one program serve all tests.
static int start(void **state) {
  static rig shared;
  shared = rig_open(fixture_open_stage(fixture_open_session(), "test"));
  *state = &shared;
  return 0;
}

static int end(void **state) {
  yoke_stage *stage = ((rig *)*state)->stage;
  yoke_session *session = stage->session;
  fixture_close_stage(stage);
  return fixture_close_session(session, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_closed_forms_and_their_slopes),
      cmocka_unit_test(test_time_zero_and_zero_rates),
      cmocka_unit_test(test_times_before_the_shift),
      cmocka_unit_test(test_static_tables),
      cmocka_unit_test(test_coarse_tables_on_several_teams),
      cmocka_unit_test(test_approximations),
      cmocka_unit_test(test_strong_collisions),
      cmocka_unit_test(test_limits_of_strong_collisions),
      cmocka_unit_test(test_beyond_the_tables_is_nan),
  };
  return cmocka_run_group_tests(tests, start, end);
}
