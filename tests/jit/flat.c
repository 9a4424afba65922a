// Flat kernels, their arguments, tables, atomics and maths.
#include "counting.h"
#include "kernels/types.h"

#include <math.h>

#define FLAT "flat.c"

static void test_axpy(void **state) {
  yoke_stage *stage = *state;
  enum { COUNT = 5003 };
  double values[COUNT];
  for (int i = 0; i < COUNT; i++) values[i] = i;
  yoke_buffer *x = make_buffer(stage, YOKE_DOUBLE, COUNT, values),
              *y = make_buffer(stage, YOKE_DOUBLE, COUNT, values);
  ASSERT_OK(stage, YOKE_LAUNCH(build_file(stage, FLAT), "axpy", YOKE_GRID(COUNT - 1),
                               YOKE_VALUE(double, 0.5), YOKE_IN(x), YOKE_INOUT(y)));
  const double *result = read_buffer(y);
  for (int i = 0; i < COUNT; i++) assert_true(result[i] == (i < COUNT - 1 ? 1.5 * i : i));
}

// The last two exceed CUDA's 65535 blocks along axes 1 and 2.
static void test_every_item_runs_once(void **state) {
  yoke_stage *stage = *state;
  const int64_t sizes[][3] = {{1, 1, 1},   {129, 1, 1},   {37, 41, 1},  {5, 7, 67},
                              {300, 3, 2}, {2, 65540, 1}, {1, 2, 65537}};
  for (int s = 0; s < YOKE_COUNT(sizes); s++) {
    const int64_t *size = sizes[s], count = size[0] * size[1] * size[2];
    const yoke_grid *grid =
        YOKE_SPEC(yoke_grid, .dimensions = 3, .size = {size[0], size[1], size[2]});
    yoke_buffer *numbers = make_buffer(stage, YOKE_INT64, count, NULL);
    ASSERT_OK(stage,
              YOKE_LAUNCH(build_file(stage, FLAT), "number_items", grid, YOKE_INOUT(numbers)));
    const int64_t *result = read_buffer(numbers);
    for (int64_t i = 0; i < count; i++) assert_int_equal(result[i], i + size[2]);
  }
}

static void test_struct_values(void **state) {
  yoke_stage *stage = *state;
  typedef struct quad {
    float parts[4];
  } quad;
  const mixture mix = {100, {1, 2, 3}, 0.5F};
  const quad offsets = {{10, 20, 30, 40}};
  yoke_buffer *out = make_buffer(stage, YOKE_DOUBLE, 3, NULL);
  ASSERT_OK(stage, YOKE_LAUNCH(build_file(stage, FLAT), "take_structs", YOKE_GRID(3),
                               YOKE_VALUE(int8_t, -1), YOKE_VALUE(mixture, mix),
                               YOKE_VALUE(quad, offsets), YOKE_OUT(out)));
  const double expected[] = {-110.5, -121, -131.5};
  assert_memory_equal(read_buffer(out), expected, sizeof expected);
}

static void test_32_arguments(void **state) {
  yoke_stage *stage = *state;
  int32_t values[31];
  yoke_buffer *out = make_buffer(stage, YOKE_INT32, 31, NULL);
  yoke_argument arguments[32] = {[31] = YOKE_OUT(out)};
  for (int i = 0; i < 31; i++) {
    values[i] = i * i + 1;
    arguments[i] =
        (yoke_argument){.access = YOKE_READ, .value = &values[i], .value_bytes = sizeof *values};
  }
  ASSERT_OK(stage,
            yoke_program_launch(build_file(stage, FLAT), "take_32", YOKE_GRID(31), arguments, 32));
  assert_memory_equal(read_buffer(out), values, sizeof values);
}

static void test_wrong_launches_are_named(void **state) {
  yoke_stage *stage = *state;
  yoke_program *program = build_file(stage, FLAT);
  yoke_buffer *x = make_buffer(stage, YOKE_DOUBLE, 1, NULL),
              *y = make_buffer(stage, YOKE_DOUBLE, 1, NULL);
  const yoke_grid *one = YOKE_GRID(1);
  ASSERT_FAILS(stage, YOKE_LAUNCH(program, "apxy", one, YOKE_IN(x)),
               FLAT ": there is no kernel 'apxy'");
  ASSERT_FAILS(stage, YOKE_LAUNCH(program, "axpy", one, YOKE_IN(x)),
               "takes 3 arguments, but was given 1");
  ASSERT_FAILS(stage,
               YOKE_LAUNCH(program, "axpy", one, YOKE_VALUE(float, 1), YOKE_IN(x), YOKE_INOUT(y)),
               "has 4 bytes, but 'a' has 8");
  ASSERT_FAILS(stage,
               YOKE_LAUNCH(program, "axpy", one, YOKE_VALUE(int64_t, 1), YOKE_IN(x), YOKE_INOUT(y)),
               "is of type 64-bit integer, but 'a' of type double");
  yoke_buffer *narrow = make_buffer(stage, YOKE_FLOAT, 2, NULL);
  ASSERT_FAILS(
      stage,
      YOKE_LAUNCH(program, "axpy", one, YOKE_VALUE(double, 1), YOKE_IN(narrow), YOKE_INOUT(y)),
      "is of type float, but 'x' of type double");
  ASSERT_FAILS(stage, YOKE_LAUNCH(program, "axpy", one, YOKE_IN(x), YOKE_IN(x), YOKE_INOUT(y)),
               "argument 1 of kernel 'axpy' is a buffer");
  ASSERT_FAILS(stage,
               YOKE_LAUNCH(program, "axpy", one, YOKE_VALUE(double, 1), YOKE_VALUE(double, 1),
                           YOKE_INOUT(y)),
               "'x' is a pointer");
}

static void test_tables_change_in_order_with_launches(void **state) {
  yoke_stage *stage = *state;
  yoke_program *program = build_file(stage, FLAT);
  double values[TABLE_LENGTH + 1] = {0};
  enum { ROUNDS = 3 };
  yoke_buffer *out[ROUNDS];
  for (int i = 0; i < ROUNDS; i++) {
    out[i] = make_buffer(stage, YOKE_DOUBLE, TABLE_LENGTH, NULL);
    values[TABLE_LENGTH - 1] = i + 1;
    ASSERT_OK(stage, yoke_program_set_table(program, "coefficients", values,
                                            TABLE_LENGTH * sizeof *values));
    values[TABLE_LENGTH - 1] = -1;
    ASSERT_OK(stage, YOKE_LAUNCH(program, "read_table", YOKE_GRID(TABLE_LENGTH), YOKE_OUT(out[i])));
  }
  for (int i = 0; i < ROUNDS; i++)
    assert_true(((const double *)read_buffer(out[i]))[TABLE_LENGTH - 1] == i + 1);
  ASSERT_FAILS(stage, yoke_program_set_table(program, "coefficients", values, sizeof values),
               "holds 64 bytes, but was given 72");
  ASSERT_FAILS(stage, yoke_program_set_table(program, "signgam", values, 4),
               "no YOKE_TABLE 'signgam'");
}

static void test_sum_loop(void **state) {
  yoke_stage *stage = *state;
  enum { LENGTH = 101 };
  float values[2 * LENGTH];
  for (int i = 0; i < 2 * LENGTH; i++) values[i] = i < LENGTH ? (float)i : -2;
  yoke_buffer *rows = make_buffer(stage, YOKE_FLOAT, YOKE_COUNT(values), values),
              *out = make_buffer(stage, YOKE_DOUBLE, 4, NULL);
  ASSERT_OK(stage, YOKE_LAUNCH(build_file(stage, FLAT), "sum_rows", YOKE_GRID(2),
                               YOKE_VALUE(int32_t, LENGTH), YOKE_IN(rows), YOKE_OUT(out)));
  const double expected[] = {5050, 338350, -202, 404};
  assert_memory_equal(read_buffer(out), expected, sizeof expected);
}

// The CPU runs the small grid on one thread, without locked instructions.
static void test_atomics(void **state) {
  yoke_stage *stage = *state;
  for (int64_t count = 20; count <= 20000; count *= 1000) {
    yoke_buffer *narrow = make_buffer(stage, YOKE_INT32, 3, NULL),
                *wide = make_buffer(stage, YOKE_INT64, 3, NULL),
                *tickets = make_buffer(stage, YOKE_INT32, count, NULL);
    ASSERT_OK(stage, YOKE_LAUNCH(build_file(stage, FLAT), "tally", YOKE_GRID(count),
                                 YOKE_INOUT(narrow), YOKE_INOUT(wide), YOKE_INOUT(tickets)));
    const int64_t unit = 5000000000;
    const int32_t expected_narrow[] = {(int32_t)count, -7, (int32_t)count - 8};
    const int64_t expected_wide[] = {count * (count - 15) / 2 * unit, -7 * unit,
                                     (count - 8) * unit};
    assert_memory_equal(read_buffer(narrow), expected_narrow, sizeof expected_narrow);
    assert_memory_equal(read_buffer(wide), expected_wide, sizeof expected_wide);
    const int32_t *drawn = read_buffer(tickets);
    for (int64_t i = 0; i < count; i++) assert_int_equal(drawn[i], 1);
  }
}

static void test_maths_follows_the_c_library(void **state) {
  yoke_stage *stage = *state;
  const double x = 2.5, y = -1.25;
  const double expected[MATHS_RESULTS] = {sqrt(x),   x,       -3,     2,         y,      x,
                                          x * y + x, exp(x),  log(x), pow(x, y), sin(x), cos(x),
                                          1 / x,     sqrt(x), 3,      x * x};
  yoke_buffer *wide = make_buffer(stage, YOKE_DOUBLE, MATHS_RESULTS, NULL),
              *narrow = make_buffer(stage, YOKE_FLOAT, MATHS_RESULTS, NULL);
  ASSERT_OK(stage, YOKE_LAUNCH(build_file(stage, FLAT), "do_maths", YOKE_GRID(MATHS_RESULTS),
                               YOKE_VALUE(double, x), YOKE_VALUE(double, y), YOKE_OUT(wide),
                               YOKE_OUT(narrow)));
  const double *of_double = read_buffer(wide);
  const float *of_float = read_buffer(narrow);
  for (int i = 0; i < MATHS_RESULTS; i++) {
    assert_true(fabs(of_double[i] / expected[i] - 1) < 1e-15);
    assert_true(fabs(of_float[i] / expected[i] - 1) < 5e-7);
  }
}

static void test_maths_keeps_types(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *out = make_buffer(stage, YOKE_INT32, 1, NULL);
  ASSERT_OK(stage, YOKE_LAUNCH(build_file(stage, FLAT), "check_facts", YOKE_GRID(1),
                               YOKE_VALUE(int32_t, -1), YOKE_VALUE(int64_t, INT64_MAX),
                               YOKE_VALUE(double, 0), YOKE_OUT(out)));
  assert_int_equal(*(const int32_t *)read_buffer(out), 0xff);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(test_axpy),
      STAGE_TEST(test_every_item_runs_once),
      STAGE_TEST(test_struct_values),
      STAGE_TEST(test_32_arguments),
      STAGE_TEST(test_wrong_launches_are_named),
      STAGE_TEST(test_tables_change_in_order_with_launches),
      STAGE_TEST(test_sum_loop),
      STAGE_TEST(test_atomics),
      STAGE_TEST(test_maths_follows_the_c_library),
      STAGE_TEST(test_maths_keeps_types),
  };
  return RUN_STAGE_TESTS(tests);
}
