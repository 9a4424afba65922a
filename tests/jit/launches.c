// Launches that come from several streams, from several host threads, and from the device.
#include "counting.h"

#define LAUNCHES "launches.c"

enum { CHAINS = 100 };

static yoke_buffer *make_digits(yoke_stage *stage) {
  int64_t first[CHAINS];
  for (int k = 0; k < CHAINS; k++) first[k] = k;
  return make_buffer(stage, YOKE_INT64, CHAINS, first);
}

static void test_chains_run_in_order_between_their_neighbours(void **state) {
  yoke_stage *stage = *state;
  yoke_program *program = build_file(stage, LAUNCHES);
  const yoke_link links[] = {{"append_one", 1}, {"append_two", 1}, {"append_two", 1}};
  const int shapes[][2] = {{0, 0}, {5, 1}, {5, 3}, {YOKE_MAX_CHAIN_STREAMS - 3, 4}};
  for (int s = 0; s < YOKE_COUNT(shapes); s++) {
    yoke_buffer *digits = make_digits(stage);
    for (int length = 3; length > 0; length -= 2)
      ASSERT_OK(stage,
                yoke_program_launch_chains(
                    program,
                    YOKE_SPEC(yoke_chains, .links = links, .link_count = length, .count = CHAINS,
                              .streams = shapes[s][0] + 4 - length, .threads = shapes[s][1]),
                    (const yoke_argument[]){YOKE_INOUT(digits)}, 1));
    const int64_t *result = read_buffer(digits);
    for (int k = 0; k < CHAINS; k++) assert_int_equal(result[k], 10000 * k + 1221);
  }
}

static void test_the_chains_of_a_stream_follow_each_other(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *digits = make_buffer(stage, YOKE_INT64, 3, NULL);
  ASSERT_OK(stage, yoke_program_launch_chains(
                       build_file(stage, LAUNCHES),
                       YOKE_SPEC(yoke_chains, .links = &(yoke_link){"append_chain", 1},
                                 .link_count = 1, .count = 10, .streams = 3, .threads = 2),
                       (const yoke_argument[]){YOKE_VALUE(int64_t, 3), YOKE_INOUT(digits)}, 2));
  assert_memory_equal(read_buffer(digits), ((const int64_t[]){369, 147, 258}), 3 * sizeof(int64_t));
}

static void test_bad_chains_are_refused(void **state) {
  yoke_stage *stage = *state;
  const yoke_argument digits = YOKE_INOUT(make_digits(stage));
  const struct {
    yoke_link link;
    int streams, threads;
    const char *message;
  } cases[] = {{{"append_one", 1}, 33, 1, "streams must be from 1 to 32"},
               {{"append_one", 1}, 2, 3, "threads must be from 1 to 2"},
               {{"append_one", 0}, 1, 1, "the size of a link"},
               {{"missing", 1}, 1, 1, "missing"},
               {{"append_chain", 1}, 4, 2, "append_chain"}};
  for (int k = 0; k < YOKE_COUNT(cases); k++)
    ASSERT_FAILS(stage,
                 yoke_program_launch_chains(
                     build_file(stage, LAUNCHES),
                     YOKE_SPEC(yoke_chains, .links = &cases[k].link, .link_count = 1, .count = 8,
                               .streams = cases[k].streams, .threads = cases[k].threads),
                     &digits, 1),
                 cases[k].message);
}

static void test_kernels_launch_kernels_or_are_refused(void **state) {
  yoke_stage *stage = *state;
  yoke_program *program;
  const yoke_status status = yoke_program_build(
      stage,
      YOKE_SPEC(yoke_program_spec, .file = LAUNCHES, .sources = jit_test_kernels, .launches = true),
      &program);
  if (!fixture_runs_on(stage, "cuda")) {
    assert_int_equal(status, YOKE_BAD_INPUT);
    ASSERT_FAILS(stage, status, "cannot launch kernels from the device");
    return;
  }
  ASSERT_OK(stage, status);
  yoke_buffer *digits = make_digits(stage);
  for (int round = 0; round < 2; round++)
    ASSERT_OK(stage, YOKE_LAUNCH(program, "launch_each", YOKE_GRID(CHAINS), YOKE_INOUT(digits)));
  const int64_t *result = read_buffer(digits);
  for (int k = 0; k < CHAINS; k++) assert_int_equal(result[k], 1000000 * k + 212212);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(test_chains_run_in_order_between_their_neighbours),
      STAGE_TEST(test_the_chains_of_a_stream_follow_each_other),
      STAGE_TEST(test_bad_chains_are_refused),
      STAGE_TEST(test_kernels_launch_kernels_or_are_refused),
  };
  return RUN_STAGE_TESTS(tests);
}
