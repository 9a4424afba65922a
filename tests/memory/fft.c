// Fourier transforms against the sums that define them.
#include "tools.h"

#include <complex.h>
#include <math.h>

static yoke_buffer *make_numbers(yoke_stage *stage, yoke_type type, int64_t count) {
  yoke_buffer *buffer = NULL;
  ASSERT_OK(stage,
            yoke_buffer_create(
                stage, YOKE_SPEC(yoke_buffer_spec, .name = "numbers", .type = type, .rows = count),
                &buffer));
  return buffer;
}

static double number(yoke_buffer *buffer, int64_t at) {
  const void *all = yoke_buffer_host(buffer, YOKE_READ);
  assert_non_null(all);
  return yoke_buffer_describe(buffer)->type == YOKE_FLOAT ? ((const float *)all)[at]
                                                          : ((const double *)all)[at];
}

static double sample(int64_t at) { return (double)(at * at * 37 % 101) / 64 - 0.75; }

static void fill(yoke_buffer *buffer) {
  void *all = yoke_buffer_host(buffer, YOKE_WRITE);
  for (int64_t at = 0; at < yoke_buffer_rows(buffer); at++)
    if (yoke_buffer_describe(buffer)->type == YOKE_FLOAT)
      ((float *)all)[at] = (float)sample(at);
    else
      ((double *)all)[at] = sample(at);
}

// Sizes beyond the plan's dimensions are 1 here.
static double complex coefficient(const yoke_fft_spec *spec, int64_t array, const int64_t k[3]) {
  const int64_t *n = spec->size, points = n[0] * n[1] * n[2];
  double complex sum = 0;
  for (int64_t j = 0; j < points; j++) {
    const int64_t at = array * points + j, place[3] = {j % n[0], j / n[0] % n[1], j / n[0] / n[1]};
    double turns = 0;
    for (int axis = 0; axis < 3; axis++) turns += (double)(place[axis] * k[axis]) / (double)n[axis];
    sum += (spec->real ? sample(at) : sample(2 * at) + I * sample(2 * at + 1)) *
           cexp(-2 * M_PI * I * turns);
  }
  return sum;
}

static void check_plan(yoke_stage *stage, const yoke_fft_spec *spec, yoke_stream *stream) {
  const int64_t *n = spec->size, points = n[0] * n[1] * n[2];
  const int64_t width = spec->real ? n[0] / 2 + 1 : n[0], waves = width * n[1] * n[2];
  const int64_t count = spec->batch * points * (spec->real ? 1 : 2);
  const double limit = spec->type == YOKE_FLOAT ? 2e-5 : 1e-12;
  yoke_buffer *values = make_numbers(stage, spec->type, count);
  yoke_buffer *again = make_numbers(stage, spec->type, count);
  yoke_buffer *spectrum = make_numbers(stage, spec->type, 2 * spec->batch * waves);
  yoke_fft *fft = NULL;
  ASSERT_OK(stage, yoke_fft_create(stage, spec, &fft));
  fill(values);
  ASSERT_OK(stage, yoke_fft_forward(fft, values, spectrum, stream));
  for (int64_t at = 0; at < spec->batch * waves; at++) {
    const int64_t k[3] = {at % width, at / width % n[1], at / width / n[1] % n[2]};
    const double complex found = number(spectrum, 2 * at) + I * number(spectrum, 2 * at + 1);
    assert_true(cabs(found - coefficient(spec, at / waves, k)) < limit);
  }
  // The other stream has to wait for this one, and the plan's end for both.
  ASSERT_OK(stage, yoke_fft_forward(fft, values, spectrum, stream));
  ASSERT_OK(stage, yoke_fft_backward(fft, spectrum, again, NULL));
  yoke_fft_destroy(fft);
  for (int64_t at = 0; at < count; at++)
    assert_true(fabs(number(again, at) / (double)points - sample(at)) < limit);
}

static void test_transforms(void **state) {
  static const int64_t shapes[][4] = {
      {1, 12, 1, 1}, {1, 11, 1, 1}, {2, 5, 6, 1}, {3, 4, 3, 7}, {3, 9, 2, 4}};
  yoke_stream *stream = NULL;
  ASSERT_OK(*state, yoke_stream_create(*state, &stream));
  for (int k = 0; k < YOKE_COUNT(shapes); k++)
    for (int way = 0; way < 8; way++)
      check_plan(*state,
                 YOKE_SPEC(yoke_fft_spec, .type = way & 1 ? YOKE_FLOAT : YOKE_DOUBLE,
                           .real = way & 2, .dimensions = (int)shapes[k][0],
                           .size = {shapes[k][1], shapes[k][2], shapes[k][3]},
                           .batch = way & 4 ? 3 : 1),
                 k % 2 ? NULL : stream);
}

static void test_mismatches_are_refused(void **state) {
  yoke_stage *stage = *state;
  yoke_fft *fft = NULL;
  ASSERT_FAILS(
      stage,
      yoke_fft_create(stage, YOKE_SPEC(yoke_fft_spec, .type = YOKE_INT32, .size = {4}), &fft),
      "YOKE_FLOAT or YOKE_DOUBLE");
  ASSERT_FAILS(
      stage,
      yoke_fft_create(
          stage, YOKE_SPEC(yoke_fft_spec, .type = YOKE_FLOAT, .dimensions = 2, .size = {4}), &fft),
      "2 points along each axis");
  ASSERT_OK(stage, yoke_fft_create(stage, YOKE_SPEC(yoke_fft_spec, .type = YOKE_FLOAT, .size = {4}),
                                   &fft));
  yoke_buffer *values = make_numbers(stage, YOKE_FLOAT, 8);
  fill(values);
  ASSERT_FAILS(stage, yoke_fft_forward(fft, values, make_numbers(stage, YOKE_FLOAT, 6), NULL),
               "has 6 elements, but its Fourier transform has 8");
  ASSERT_FAILS(stage, yoke_fft_forward(fft, values, make_numbers(stage, YOKE_DOUBLE, 8), NULL),
               "another type");
  ASSERT_FAILS(stage, yoke_fft_forward(fft, values, values, NULL), "passed twice");
}

int main(void) {
  const struct CMUnitTest tests[] = {STAGE_TEST(test_transforms),
                                     STAGE_TEST(test_mismatches_are_refused)};
  return RUN_STAGE_TESTS(tests);
}
