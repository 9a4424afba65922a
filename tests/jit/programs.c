// Constants, logs and reuse, with the real compiler of each back end.
#include "counting.h"

#include <float.h>
#include <math.h>
#include <string.h>

static yoke_status build_with(yoke_stage *stage, const yoke_constant *constants, int count,
                              yoke_program **program) {
  return yoke_program_build(stage,
                            YOKE_SPEC(yoke_program_spec, .file = "constants.c",
                                      .sources = jit_test_kernels, .constants = constants,
                                      .constant_count = count),
                            program);
}

static void check_constant(yoke_stage *stage, yoke_constant constant) {
  const bool is_integer = constant.type != YOKE_FLOAT && constant.type != YOKE_DOUBLE;
  const yoke_constant constants[] = {constant, YOKE_INT_CONSTANT("IS_INTEGER", 1)};
  yoke_program *program;
  ASSERT_OK(stage, build_with(stage, constants, 1 + is_integer, &program));
  yoke_buffer *real = make_buffer(stage, YOKE_DOUBLE, 1, NULL),
              *integer = make_buffer(stage, YOKE_INT64, 1, NULL),
              *bytes = make_buffer(stage, YOKE_INT32, 1, NULL);
  ASSERT_OK(stage, YOKE_LAUNCH(program, "show_value", YOKE_GRID(1), YOKE_OUT(real),
                               YOKE_OUT(integer), YOKE_OUT(bytes)));
  const double seen = *(const double *)read_buffer(real);
  assert_true(isnan(constant.real) ? isnan(seen) : seen == constant.real);
  assert_int_equal(*(const int64_t *)read_buffer(integer), constant.integer);
  assert_int_equal(*(const int32_t *)read_buffer(bytes), yoke_type_size(constant.type));
}

// For integers, the last column is the sign that #if sees.
static void test_constants_are_exact(void **state) {
  const yoke_constant constants[] = {
      {"VALUE", YOKE_INT32, INT32_MIN, -1},    {"VALUE", YOKE_UINT32, UINT32_MAX, 1},
      {"VALUE", YOKE_INT64, INT64_MIN, -1},    {"VALUE", YOKE_INT64, 7, 1},
      {"VALUE", YOKE_UINT64, -1, 1},           {"VALUE", YOKE_DOUBLE, 0, -M_PI},
      {"VALUE", YOKE_DOUBLE, 0, DBL_TRUE_MIN}, {"VALUE", YOKE_DOUBLE, 0, -INFINITY},
      {"VALUE", YOKE_FLOAT, 0, 0.1F},          {"VALUE", YOKE_FLOAT, 0, NAN}};
  for (int i = 0; i < YOKE_COUNT(constants); i++) check_constant(*state, constants[i]);
}

static void test_bad_constants_never_reach_the_compiler(void **state) {
  yoke_stage *stage = *state;
  yoke_program *program;
  const char *const names[] = {"", "2X", "A B", "A\n#error", "F(x)", NULL};
  for (int i = 0; i < YOKE_COUNT(names); i++)
    ASSERT_FAILS(stage, build_with(stage, &YOKE_INT_CONSTANT(names[i], 1), 1, &program),
                 "no C identifier");
  const yoke_constant twice[] = {YOKE_INT_CONSTANT("A", 1), YOKE_DOUBLE_CONSTANT("A", 1)};
  ASSERT_FAILS(stage, build_with(stage, twice, 2, &program), "A is given twice");
  ASSERT_FAILS(stage, build_with(stage, &YOKE_INT_CONSTANT("A", INT64_C(1) << 31), 1, &program),
               "cannot hold");
  ASSERT_FAILS(stage, build_with(stage, &(yoke_constant){.name = "A"}, 1, &program),
               "no valid type");
  assert_int_equal(counting_take(), 0);
}

static void test_bad_sources_never_reach_the_compiler(void **state) {
  yoke_stage *stage = *state;
  const char *const cases[][2] = {{"../up.h", "relative name"},
                                  {"/root.h", "relative name"},
                                  {"a\".h", "relative name"},
                                  {"main.c", "two sources"},
                                  {"yoke/kernel.h", "two sources"}};
  yoke_source sources[3] = {{"main.c", ""}};
  yoke_program *program;
  ASSERT_FAILS(
      stage,
      yoke_program_build(stage, YOKE_SPEC(yoke_program_spec, .file = "other.c", .sources = sources),
                         &program),
      "'other.c' is not among");
  for (int i = 0; i < YOKE_COUNT(cases); i++) {
    sources[1] = (yoke_source){cases[i][0], ""};
    ASSERT_FAILS(
        stage,
        yoke_program_build(
            stage, YOKE_SPEC(yoke_program_spec, .file = "main.c", .sources = sources), &program),
        cases[i][1]);
  }
  assert_int_equal(counting_take(), 0);
}

static void test_logs_point_at_file_and_line(void **state) {
  yoke_stage *stage = *state;
  const char *target = stage->session->backend->target(stage->session->device);
  const bool is_nvrtc = strstr(target, "sm_") || strstr(target, "compute_");
  yoke_program *program;
  ASSERT_FAILS(
      stage,
      build_texts(stage, "YOKE_FLAT(k, (int *, out)) {\n\n  *out = missing;\n}\n", "", &program),
      is_nvrtc ? "main.c(3)" : "main.c:3:");
  assert_non_null(strstr(stage->session->error.message, "missing"));
  ASSERT_FAILS(stage,
               build_texts(stage, ANSWER_KERNEL,
                           "\nYOKE_FUNCTION int f(void) { return nowhere(); }\n#define ANSWER 1",
                           &program),
               is_nvrtc ? "part/inner.h(2)" : "part/inner.h:2:");
  assert_null(program);
}

static void test_a_program_is_compiled_once(void **state) {
  yoke_stage *stage = *state;
  yoke_program *first, *again;
  ASSERT_OK(stage, build_texts(stage, ANSWER_KERNEL, "#define ANSWER 1", &first));
  ASSERT_OK(stage, build_texts(stage, ANSWER_KERNEL, "#define ANSWER 1", &again));
  assert_ptr_equal(first, again);
  assert_int_equal(counting_take(), 1);
  ASSERT_OK(stage, counting_restart(stage, NULL, NULL));
  ASSERT_OK(stage, build_texts(stage, ANSWER_KERNEL, "#define ANSWER 1", &again));
  assert_int_equal(ask(stage, again), 1);
  assert_int_equal(counting_take(), 0);
}

static void test_an_edited_header_is_compiled_again(void **state) {
  yoke_stage *stage = *state;
  yoke_program *old, *edited;
  ASSERT_OK(stage, build_texts(stage, ANSWER_KERNEL, "#define ANSWER 1", &old));
  ASSERT_OK(stage, build_texts(stage, ANSWER_KERNEL, "#define ANSWER 2", &edited));
  assert_int_equal(ask(stage, old), 1);
  assert_int_equal(ask(stage, edited), 2);
  // The new library gets the file descriptor, and so the path, that the old one had.
  ASSERT_OK(stage, counting_restart(stage, NULL, NULL));
  ASSERT_OK(stage, build_texts(stage, ANSWER_KERNEL, "#define ANSWER 3", &edited));
  assert_int_equal(ask(stage, edited), 3);
}

static void test_stages_have_their_own_tables(void **state) {
  yoke_stage *stage = *state, *stages[] = {stage, fixture_open_stage(stage->session, "other")};
  yoke_program *programs[2];
  for (int32_t i = 0; i < 2; i++) {
    ASSERT_OK(stage, build_texts(stages[i], ANSWER_KERNEL,
                                 "YOKE_TABLE int32_t t[1];\n#define ANSWER t[0]", &programs[i]));
    ASSERT_OK(stage, yoke_program_set_table(programs[i], "t", &(int32_t){i + 5}, sizeof i));
  }
  assert_int_equal(counting_take(), 1);
  assert_int_equal(ask(stages[1], programs[1]), 6);
  fixture_close_stage(stages[1]);
  assert_int_equal(ask(stage, programs[0]), 5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      COUNTING_TEST(test_constants_are_exact),
      COUNTING_TEST(test_bad_constants_never_reach_the_compiler),
      COUNTING_TEST(test_bad_sources_never_reach_the_compiler),
      COUNTING_TEST(test_logs_point_at_file_and_line),
      COUNTING_TEST(test_a_program_is_compiled_once),
      COUNTING_TEST(test_an_edited_header_is_compiled_again),
      COUNTING_TEST(test_stages_have_their_own_tables),
  };
  return RUN_STAGE_TESTS(tests);
}
