// Team kernels, at team sizes that are and are not powers of two.
#include "counting.h"

#include <math.h>

#define TEAMS "teams.c"
#define TEAM_GRID(teams, wish, ...)                                                                \
  YOKE_SPEC(yoke_grid, .size = {teams}, .team_size = (wish), __VA_ARGS__)

enum { LENGTH = 2500 };
static const int wishes[] = {0, 1, 64, 190, 1024, 5000};

static void test_every_member_runs_once(void **state) {
  yoke_stage *stage = *state;
  yoke_program *program = build_file(stage, TEAMS);
  yoke_buffer *limits = make_buffer(stage, YOKE_INT32, 2, NULL);
  ASSERT_OK(stage, YOKE_LAUNCH(program, "describe", YOKE_GRID(1), YOKE_OUT(limits)));
  const int32_t *limit = read_buffer(limits), lanes = limit[0], max_team = limit[1];
  for (int w = 0; w < YOKE_COUNT(wishes); w++) {
    const yoke_grid *grid =
        YOKE_SPEC(yoke_grid, .dimensions = 3, .size = {2, 3, 2}, .team_size = wishes[w]);
    yoke_buffer *members = make_buffer(stage, YOKE_INT32, 12, NULL),
                *sizes = make_buffer(stage, YOKE_INT32, 12, NULL);
    ASSERT_OK(stage,
              YOKE_LAUNCH(program, "number_teams", grid, YOKE_INOUT(members), YOKE_OUT(sizes)));
    const int32_t *sum = read_buffer(members), *size = read_buffer(sizes);
    for (int team = 0; team < 12; team++) {
      assert_in_range(size[team], lanes, max_team);
      assert_int_equal(size[team] % lanes, 0);
      assert_int_equal(sum[team], size[0] * (size[0] + 1) / 2);
    }
  }
}

// The second length needs 60 kB: more than CUDA grants unasked, and within AMD's 64.
static void test_shared_memory(void **state) {
  yoke_stage *stage = *state;
  enum { TEAM_COUNT = 5 };
  for (int32_t length = 150; length <= 15000; length *= 100) {
    const int count = TEAM_COUNT * length;
    yoke_buffer *in = make_buffer(stage, YOKE_INT32, count, NULL),
                *out = make_buffer(stage, YOKE_INT32, count, NULL);
    int32_t *values = yoke_buffer_host(in, YOKE_WRITE);
    for (int i = 0; i < count; i++) values[i] = i;
    const yoke_grid *grid = TEAM_GRID(TEAM_COUNT, 0, .shared_bytes = length * sizeof(int32_t));
    ASSERT_OK(stage, YOKE_LAUNCH(build_file(stage, TEAMS), "reverse", grid,
                                 YOKE_VALUE(int32_t, length), YOKE_IN(in), YOKE_OUT(out)));
    const int32_t *result = read_buffer(out);
    for (int i = 0; i < count; i++)
      assert_int_equal(result[i], i / length * length + length - 1 - i % length);
  }
}

static void test_too_much_shared_memory(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *faults = make_buffer(stage, YOKE_INT32, 2, NULL);
  const yoke_grid *grid = TEAM_GRID(1, 0, .shared_bytes = (size_t)1 << 40);
  ASSERT_FAILS(stage, YOKE_LAUNCH(build_file(stage, TEAMS), "use_lanes", grid, YOKE_INOUT(faults)),
               "shared memory");
}

static void test_lanes(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *faults = make_buffer(stage, YOKE_INT32, 2, NULL);
  ASSERT_OK(stage,
            YOKE_LAUNCH(build_file(stage, TEAMS), "use_lanes", YOKE_GRID(3), YOKE_INOUT(faults)));
  const int32_t *count = read_buffer(faults);
  assert_int_equal(count[0], 0);
  assert_true(count[1] >= 3);
}

static void test_sum_and_maximum_repeat_their_bits(void **state) {
  yoke_stage *stage = *state;
  double values[LENGTH], largest = -INFINITY;
  long double sum = 0;
  unsigned short seed[3] = {1, 2, 3};
  for (int i = 0; i < LENGTH; i++) {
    sum += values[i] = -1 - erand48(seed);
    largest = fmax(largest, values[i]);
  }
  yoke_buffer *in = make_buffer(stage, YOKE_DOUBLE, LENGTH, values);
  for (int w = 0; w < YOKE_COUNT(wishes); w++) {
    const double *results[2];
    for (int round = 0; round < 2; round++) {
      yoke_buffer *out = make_buffer(stage, YOKE_DOUBLE, 3, NULL);
      ASSERT_OK(stage, YOKE_LAUNCH(build_file(stage, TEAMS), "reduce", TEAM_GRID(1, wishes[w], ),
                                   YOKE_VALUE(int32_t, LENGTH), YOKE_IN(in), YOKE_OUT(out)));
      results[round] = read_buffer(out);
    }
    assert_true(fabsl(results[0][0] / sum - 1) < 1e-14);
    assert_true(results[0][1] == largest);
    assert_true(results[0][2] == 0); // all members got the same sum
    assert_memory_equal(results[0], results[1], sizeof(double[3]));
  }
}

static void test_scan(void **state) {
  yoke_stage *stage = *state;
  int32_t values[LENGTH], expected[LENGTH], sum = 0;
  unsigned short seed[3] = {4, 5, 6};
  for (int i = 0; i < LENGTH; i++) {
    expected[i] = sum;
    sum += values[i] = (int32_t)(nrand48(seed) % 100) - 30;
  }
  yoke_buffer *in = make_buffer(stage, YOKE_INT32, LENGTH, values);
  for (int w = 0; w < YOKE_COUNT(wishes); w++) {
    yoke_buffer *out = make_buffer(stage, YOKE_INT32, LENGTH, NULL);
    ASSERT_OK(stage, YOKE_LAUNCH(build_file(stage, TEAMS), "scan", TEAM_GRID(1, wishes[w], ),
                                 YOKE_VALUE(int32_t, LENGTH), YOKE_IN(in), YOKE_OUT(out)));
    assert_memory_equal(read_buffer(out), expected, sizeof expected);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(test_every_member_runs_once),
      STAGE_TEST(test_shared_memory),
      STAGE_TEST(test_too_much_shared_memory),
      STAGE_TEST(test_lanes),
      STAGE_TEST(test_sum_and_maximum_repeat_their_bits),
      STAGE_TEST(test_scan),
  };
  return RUN_STAGE_TESTS(tests);
}
