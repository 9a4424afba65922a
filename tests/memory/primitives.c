// Scan, reduce and multiply against plain loops.
#include "random.h"
#include "spy.h"

#include <math.h>

static yoke_buffer *make_table(yoke_stage *stage, yoke_type type, int64_t rows, int64_t width) {
  yoke_buffer *buffer = NULL;
  ASSERT_OK(stage, yoke_buffer_create(stage,
                                      YOKE_SPEC(yoke_buffer_spec, .name = "table", .type = type,
                                                .row_shape = {width}, .rows = rows),
                                      &buffer));
  return buffer;
}

static void check_scan(yoke_stage *stage, int64_t rows) {
  yoke_buffer *counts = make_table(stage, YOKE_INT32, rows, 0);
  yoke_buffer *sums = make_table(stage, YOKE_INT32, 3, 0);
  uint64_t seed = (uint64_t)rows;
  int32_t *count = yoke_buffer_host(counts, YOKE_WRITE);
  for (int64_t i = 0; i < rows; i++) count[i] = (int32_t)draw(&seed, 100) - 10;
  ASSERT_OK(stage, yoke_buffer_resize_halo(counts, 2)); // unwritten, and not to be read
  ASSERT_OK(stage, yoke_buffer_scan(counts, sums));

  spy_take();
  ASSERT_OK(stage, yoke_buffer_scan(counts, sums));
  const spy_counts again = spy_take();
  assert_int_equal(again.allocations + again.event_waits + again.queue_waits, 0);

  assert_int_equal(yoke_buffer_rows(sums), rows);
  count = yoke_buffer_host_rows(counts, YOKE_READ, 0, rows);
  const int32_t *sum = yoke_buffer_host(sums, YOKE_READ);
  for (int32_t i = 0, expected = 0; i < rows; expected += count[i++])
    assert_int_equal(sum[i], expected);
}

static void test_scan(void **state) {
  yoke_stage *stage = *state;
  const int64_t lengths[] = {0, 1, 5, 1023, 1025, 4096, 4097, 8192, 30001};
  for (int k = 0; k < YOKE_COUNT(lengths); k++) check_scan(stage, lengths[k]);
  stage->team_size = 192; // does not divide a chunk
  check_scan(stage, 10000);
  stage->team_size = 0;
  // Chunks grow beyond four million rows, which `check` would take minutes over.
  if (!fixture_runs_on(stage, "check")) check_scan(stage, 5000003);
}

static const double *reduced(yoke_buffer *values, yoke_operation operation) {
  yoke_stage *stage = yoke_memory_stage_of(values);
  yoke_buffer *result =
      make_table(stage, YOKE_DOUBLE, 0, (int64_t)(yoke_buffer_row_bytes(values) / sizeof(double)));
  ASSERT_OK(stage, yoke_buffer_reduce(values, operation, result));
  assert_int_equal(yoke_buffer_rows(result), 1);
  return yoke_buffer_host(result, YOKE_READ);
}

// Small whole numbers, whose sums and products are exact in any order.
static double *fill(yoke_buffer *table, int64_t count, uint64_t seed) {
  double *values = yoke_buffer_host(table, YOKE_WRITE);
  for (int64_t i = 0; i < count; i++) values[i] = (double)draw(&seed, 2000001) - 1500000;
  return values;
}

static void check_reduce(yoke_stage *stage, int64_t rows, int64_t width) {
  yoke_buffer *table = make_table(stage, YOKE_DOUBLE, rows, width);
  fill(table, rows * width, (uint64_t)rows);
  const double *sums = reduced(table, YOKE_SUM), *minima = reduced(table, YOKE_MINIMUM),
               *maxima = reduced(table, YOKE_MAXIMUM), *values = yoke_buffer_host(table, YOKE_READ);
  for (int64_t column = 0; column < width; column++) {
    double sum = 0, minimum = INFINITY, maximum = -INFINITY;
    for (int64_t i = column; i < rows * width; i += width) {
      sum += values[i];
      minimum = fmin(minimum, values[i]);
      maximum = fmax(maximum, values[i]);
    }
    assert_true(sums[column] == sum && minima[column] == minimum && maxima[column] == maximum);
  }
}

static void test_reduce(void **state) {
  const int64_t shapes[][2] = {{0, 2}, {1, 1}, {300, 9}, {4096, 1}, {4097, 3}, {20000, 2}};
  for (int k = 0; k < YOKE_COUNT(shapes); k++) check_reduce(*state, shapes[k][0], shapes[k][1]);
}

static void test_reduce_repeats_its_bits_and_keeps_a_nan(void **state) {
  enum { ROWS = 20000 };
  yoke_buffer *table = make_table(*state, YOKE_DOUBLE, ROWS, 1);
  double *values = fill(table, ROWS, 1);
  for (int i = 0; i < ROWS; i++) values[i] /= 1 + i;
  assert_memory_equal(reduced(table, YOKE_SUM), reduced(table, YOKE_SUM), sizeof(double));
  *(double *)yoke_buffer_host_rows(table, YOKE_WRITE, 9001, 1) = NAN;
  for (yoke_operation operation = YOKE_SUM; operation <= YOKE_MAXIMUM; operation++)
    assert_true(isnan(*reduced(table, operation)));
}

static void check_product(yoke_stage *stage, int k, bool flip_a, bool flip_b, double beta) {
  enum { M = 5, N = 3 };
  yoke_buffer *a = make_table(stage, YOKE_DOUBLE, flip_a ? k : M, flip_a ? M : k);
  yoke_buffer *b = make_table(stage, YOKE_DOUBLE, flip_b ? N : k, flip_b ? k : N);
  yoke_buffer *c = make_table(stage, YOKE_DOUBLE, M, N);
  const double *x = fill(a, M * k, 1), *y = fill(b, k * N, 2);
  const double *old = beta != 0 ? fill(c, M * N, 3) : NULL;
  double expected[M * N];
  for (int at = 0; at < M * N; at++) {
    const int i = at / N, j = at % N;
    expected[at] = old ? beta * old[at] : 0;
    for (int l = 0; l < k; l++)
      expected[at] += 2 * x[flip_a ? l * M + i : i * k + l] * y[flip_b ? j * k + l : l * N + j];
  }
  ASSERT_OK(stage,
            yoke_buffer_multiply(c, YOKE_SPEC(yoke_product, .a = a, .b = b, .transpose_a = flip_a,
                                              .transpose_b = flip_b, .alpha = 2, .beta = beta)));
  const double *product = yoke_buffer_host(c, YOKE_READ);
  for (int at = 0; at < M * N; at++) assert_true(product[at] == expected[at]);
}

static void test_multiply(void **state) {
  for (int way = 0; way < 8; way++) check_product(*state, 7, way & 1, way & 2, way & 4 ? -3 : 0);
  // The normal equations of a rank without rows.
  check_product(*state, 0, true, false, 0);
  check_product(*state, 0, true, false, -3);
}

static void test_multiply_floats(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *a = make_table(stage, YOKE_FLOAT, 3, 1), *c = make_table(stage, YOKE_FLOAT, 1, 1);
  float *values = yoke_buffer_host(a, YOKE_WRITE);
  for (int i = 0; i < 3; i++) values[i] = (float)i + 1;
  ASSERT_OK(stage, yoke_buffer_multiply(c, YOKE_SPEC(yoke_product, .a = a, .b = a,
                                                     .transpose_a = true, .alpha = 1)));
  assert_true(*(const float *)yoke_buffer_host(c, YOKE_READ) == 14);
}

static void test_mismatches_are_refused(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *integers = make_table(stage, YOKE_INT32, 4, 0);
  yoke_buffer *pairs = make_table(stage, YOKE_DOUBLE, 4, 2);
  yoke_buffer *triples = make_table(stage, YOKE_DOUBLE, 4, 3);
  ASSERT_FAILS(stage, yoke_buffer_scan(integers, integers), "into itself");
  ASSERT_FAILS(stage, yoke_buffer_scan(integers, pairs), "YOKE_INT32");
  ASSERT_FAILS(stage, yoke_buffer_reduce(pairs, YOKE_SUM, triples), "rows of one size");
  ASSERT_FAILS(stage,
               yoke_buffer_multiply(triples, YOKE_SPEC(yoke_product, .a = pairs, .b = pairs)),
               "is 4 x 3, which is not the product of 4 x 2 and 4 x 2");
  ASSERT_FAILS(stage,
               yoke_buffer_multiply(pairs, YOKE_SPEC(yoke_product, .a = pairs, .b = integers)),
               "all YOKE_DOUBLE");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SPIED_TEST(test_scan),
      STAGE_TEST(test_reduce),
      STAGE_TEST(test_reduce_repeats_its_bits_and_keeps_a_nan),
      STAGE_TEST(test_multiply),
      STAGE_TEST(test_multiply_floats),
      STAGE_TEST(test_mismatches_are_refused),
  };
  return RUN_STAGE_TESTS(tests);
}
