// Sets of spans against an array of flags.
#include "memory/spans.h"
#include "random.h"
#include "support/fixture.h"

enum { ROWS = 40 };

static yoke_span draw_span(uint64_t *seed) {
  const int64_t first = draw(seed, ROWS + 1), room = ROWS - first;
  return (yoke_span){first, first + draw(seed, 1 + (draw(seed, 4) && room > 3 ? 3 : room))};
}

static void assert_gap(const yoke_spans *set, const bool *holds, yoke_span span) {
  int64_t first = span.first;
  while (first < span.end && holds[first]) first++;
  int64_t end = first;
  while (end < span.end && !holds[end]) end++;
  const yoke_span gap = yoke_spans_gap(set, span);
  assert_int_equal(yoke_span_is_empty(gap), first == end);
  if (first < end) assert_true(gap.first == first && gap.end == end);
}

static void test_spans_match_flags(void **state) {
  (void)state;
  yoke_error error;
  yoke_spans set = {0};
  bool holds[ROWS] = {0};
  uint64_t seed = 1;
  for (int round = 0; round < 20000; round++) {
    yoke_span span = draw_span(&seed);
    const bool adds = draw(&seed, 2);
    if (!adds && draw(&seed, 20) == 0) {
      span.end = ROWS;
      yoke_spans_truncate(&set, span.first);
    } else {
      assert_int_equal((adds ? yoke_spans_add : yoke_spans_remove)(&set, span, &error), YOKE_OK);
    }
    for (int64_t row = span.first; row < span.end; row++) holds[row] = adds;

    int runs = 0;
    for (int row = 0; row < ROWS; row++) {
      runs += holds[row] && (row == 0 || !holds[row - 1]);
      assert_gap(&set, holds, (yoke_span){row, ROWS});
    }
    assert_int_equal(set.count, runs);
    assert_gap(&set, holds, draw_span(&seed));
  }
  free(set.items);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(test_spans_match_flags)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
