// Collective builds on three ranks, each with an empty cache of its own.
#include "counting.h"

static yoke_status build(yoke_stage *stage, const char *name, int answer, bool is_collective,
                         yoke_program **program) {
  const yoke_source sources[] = {
      {"main.c", ANSWER_KERNEL},
      {"part/inner.h", "#if ANSWER < 0\n#error negative answer\n#endif\n"},
      {NULL, NULL}};
  return yoke_program_build(stage,
                            YOKE_SPEC(yoke_program_spec, .file = "main.c", .sources = sources,
                                      .constants = &YOKE_INT_CONSTANT(name, answer),
                                      .constant_count = 1, .collective = is_collective),
                            program);
}

static void test_one_rank_compiles_for_all(void **state) {
  yoke_stage *stage = *state;
  yoke_program *program, *again;
  assert_int_equal(yoke_comm_size(stage->comm), 3);
  ASSERT_OK(stage, build(stage, "ANSWER", 42, true, &program));
  ASSERT_OK(stage, build(stage, "ANSWER", 42, true, &again));
  assert_ptr_equal(program, again);
  assert_int_equal(counting_take(), yoke_comm_rank(stage->comm) == 0);
  assert_int_equal(ask(stage, program), 42);
}

// A different constant changes the key just as a different card does.
static void test_ranks_group_by_key(void **state) {
  yoke_stage *stage = *state;
  const int rank = yoke_comm_rank(stage->comm);
  for (int loner = 0; loner < 3; loner++) {
    yoke_program *program;
    const int answer = 10 * loner + (rank == loner);
    ASSERT_OK(stage, build(stage, "ANSWER", answer, true, &program));
    assert_int_equal(counting_take(), rank == loner || rank == (loner == 0));
    assert_int_equal(ask(stage, program), answer);
  }
}

static void test_a_rank_that_has_the_program_still_takes_part(void **state) {
  yoke_stage *stage = *state;
  const int rank = yoke_comm_rank(stage->comm);
  yoke_program *program;
  if (rank == 0) ASSERT_OK(stage, build(stage, "ANSWER", 7, false, &program));
  ASSERT_OK(stage, build(stage, "ANSWER", 7, true, &program));
  assert_int_equal(counting_take(), rank < 2);
  assert_int_equal(ask(stage, program), 7);
}

static void test_every_rank_gets_the_error(void **state) {
  yoke_stage *stage = *state;
  const int rank = yoke_comm_rank(stage->comm);
  yoke_program *program;
  ASSERT_FAILS(stage, build(stage, "ANSWER", -1, true, &program), "negative answer");
  assert_int_equal(counting_take(), rank == 0);
  ASSERT_FAILS(stage, build(stage, "ANSWER", rank == 2 ? -1 : 1, true, &program),
               "negative answer");
  ASSERT_FAILS(stage, build(stage, rank == 1 ? "?" : "ANSWER", 1, true, &program),
               "no C identifier");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      COUNTING_TEST(test_one_rank_compiles_for_all),
      COUNTING_TEST(test_ranks_group_by_key),
      COUNTING_TEST(test_a_rank_that_has_the_program_still_takes_part),
      COUNTING_TEST(test_every_rank_gets_the_error),
  };
  return RUN_STAGE_TESTS(tests);
}
