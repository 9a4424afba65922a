// Copies, events and waits happen when they are needed, and only then.
#include "spy.h"

static void assert_moved(int64_t rows_up, int64_t rows_down) {
  const spy_counts counts = spy_take();
  assert_int_equal(counts.bytes[YOKE_UPLOAD], if_apart(4 * rows_up));
  assert_int_equal(counts.bytes[YOKE_DOWNLOAD], if_apart(4 * rows_down));
}

static void assert_waited(int64_t for_events, int64_t for_queues) {
  const spy_counts counts = spy_take();
  assert_int_equal(counts.event_waits, if_apart(for_events));
  assert_int_equal(counts.queue_waits, if_apart(for_queues));
}

static void test_only_missing_rows_are_copied(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", 100), *y = make(stage, "y", 100);
  count_on_host(x, 0, 100, 0);
  count_on_host(y, 0, 100, 9);
  ASSERT_OK(stage, yoke_buffer_zero(y));
  assert_moved(0, 0);
  ASSERT_OK(stage, mix_in(x, y, NULL));
  assert_moved(100, 0);
  assert_counts(x, 0, 100, 0);
  assert_counts(y, 40, 10, 40);
  assert_moved(0, 10);
  assert_counts(y, 0, 100, 0);
  assert_moved(0, 90);
  count_on_host(x, 10, 5, 0);
  count_on_host(x, 80, 2, 0);
  ASSERT_OK(stage, mix_in(x, y, NULL));
  ASSERT_OK(stage, mix_in(x, y, NULL));
  assert_moved(7, 0);
  count_on_host(y, 0, 100, 0);
  ASSERT_OK(stage, yoke_buffer_swap(x, y));
  ASSERT_OK(stage, yoke_buffer_resize(x, 5000));
  assert_counts(x, 0, 100, 0);
  assert_moved(0, 0);
}

static void test_a_mirror_comes_when_the_host_asks(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", 1024);
  count_on_device(x, 0, 1024, 0);
  ASSERT_OK(stage, touch(x, YOKE_READ, 0, 0));
  assert_int_equal(yoke_memory_usage(stage->session->memory, stage).peak[YOKE_MEMORY_PINNED], 0);
  assert_int_equal(row_of(x, 3), 3);
  assert_int_equal(yoke_memory_usage(stage->session->memory, stage).peak[YOKE_MEMORY_PINNED],
                   if_apart(4096));
}

static void test_mapped_rows_are_waited_for_and_never_copied(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make_stored(stage, "x", 10, YOKE_MAPPED), *y = make(stage, "y", 10);
  count_on_device(x, 0, 10, 4);
  assert_counts(x, 0, 10, 4);
  assert_moved(0, 0);

  count_on_device(x, 0, 10, 8);
  ASSERT_OK(stage, yoke_buffer_prefetch(x, YOKE_HOST, 0, 10, NULL));
  ASSERT_OK(stage, yoke_buffer_zero(y));
  assert_counts(x, 0, 10, 8);
  assert_waited(1, 0);
}

static void test_the_main_stream_alone_needs_no_events(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", 10), *y = make(stage, "y", 10);
  ASSERT_OK(stage, yoke_buffer_zero(x));
  ASSERT_OK(stage, yoke_buffer_zero(y));
  for (int step = 0; step < 5; step++) {
    ASSERT_OK(stage, mix_in(x, y, NULL));
    ASSERT_OK(stage, yoke_buffer_swap(x, y));
  }
  const spy_counts counts = spy_take();
  assert_int_equal(counts.events + counts.follows + counts.event_waits + counts.queue_waits, 0);
}

static void test_the_host_waits_for_a_copy_and_no_longer(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", 10), *y = make(stage, "y", 10), *z = make(stage, "z", 10);
  ASSERT_OK(stage, yoke_buffer_zero(y));
  count_on_host(x, 0, 10, 20);
  ASSERT_OK(stage, mix_in(x, y, NULL));
  assert_counts(x, 0, 10, 20);
  assert_waited(0, 0);
  count_on_host(x, 0, 10, 70);
  assert_waited(1, 0);

  ASSERT_OK(stage, yoke_buffer_prefetch(y, YOKE_HOST, 0, YOKE_ALL_ROWS, NULL));
  ASSERT_OK(stage, yoke_buffer_zero(z));
  assert_moved(0, 10);
  assert_counts(y, 0, 10, 20);
  assert_counts(y, 0, 10, 20);
  assert_waited(1, 0);
}

static void test_streams_follow_each_other_only_on_conflict(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", 10), *y = make(stage, "y", 10), *z = make(stage, "z", 10);
  yoke_stream *side = NULL;
  ASSERT_OK(stage, yoke_stream_create(stage, &side));
  ASSERT_OK(stage, yoke_buffer_zero(y));
  ASSERT_OK(stage, yoke_buffer_zero(z));
  count_on_device(x, 0, 10, 1);
  ASSERT_OK(stage, mix_in(x, y, side));
  assert_in_range(spy_take().follows, if_apart(1), if_apart(2));
  ASSERT_OK(stage, mix_in(x, z, NULL));
  ASSERT_OK(stage, mix_in(x, y, side));
  assert_int_equal(spy_take().follows, 0);
  ASSERT_OK(stage, yoke_buffer_zero(x));
  assert_int_equal(spy_take().follows, if_apart(1));
  assert_int_equal(row_of(y, 2), 12);
  assert_counts(z, 0, 10, 1);
}

static void test_pieces_pass_through_small_buffers_side_by_side(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", 100), *y = make(stage, "y", 100);
  yoke_buffer *pieces[] = {make(stage, "a", 50), make(stage, "b", 50)};
  yoke_stream *streams[2] = {NULL};
  ASSERT_OK(stage, yoke_stream_create(stage, &streams[1]));
  count_on_host(x, 0, 100, 0);
  for (int k = 0; k < 2; k++)
    ASSERT_OK(stage, yoke_buffer_transfer(pieces[k], YOKE_DEVICE, 0, x, 50 * k, 50, streams[k]));
  const spy_counts uploads = spy_take();
  assert_int_equal(uploads.bytes[YOKE_UPLOAD], if_apart(400));
  assert_int_equal(uploads.follows, 0);
  assert_int_equal(!yoke_buffer_is_valid(x, YOKE_DEVICE, 0, 1), if_apart(1));

  for (int k = 0; k < 2; k++)
    ASSERT_OK(stage, yoke_buffer_transfer(y, YOKE_HOST, 50 * k, pieces[k], 0, 50, streams[k]));
  assert_true(yoke_buffer_is_valid(y, YOKE_HOST, 0, YOKE_ALL_ROWS));
  assert_counts(y, 0, 100, 0);
  assert_moved(0, 100);
}

static void test_a_transfer_takes_rows_from_either_side(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", 30), *y = make(stage, "y", 30);
  count_on_host(x, 0, 10, 0);
  count_on_device(x, 10, 10, 10);
  count_on_host(y, 0, 30, 0);
  ASSERT_OK(stage, yoke_buffer_transfer(y, YOKE_DEVICE, 5, x, 0, 20, NULL));
  assert_counts(y, 0, 5, 0);
  assert_counts(y, 5, 20, 0);
  assert_counts(y, 25, 5, 25);
  assert_int_equal(yoke_buffer_transfer(y, YOKE_DEVICE, 0, x, 0, 21, NULL), YOKE_FAILED);
  assert_int_equal(yoke_buffer_transfer(y, YOKE_HOST, 11, x, 0, 20, NULL), YOKE_FAILED);
  assert_int_equal(yoke_buffer_transfer(x, YOKE_HOST, 20, x, 0, 5, NULL), YOKE_FAILED);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SPIED_TEST(test_only_missing_rows_are_copied),
      SPIED_TEST(test_a_mirror_comes_when_the_host_asks),
      SPIED_TEST(test_mapped_rows_are_waited_for_and_never_copied),
      SPIED_TEST(test_the_main_stream_alone_needs_no_events),
      SPIED_TEST(test_the_host_waits_for_a_copy_and_no_longer),
      SPIED_TEST(test_streams_follow_each_other_only_on_conflict),
      SPIED_TEST(test_pieces_pass_through_small_buffers_side_by_side),
      SPIED_TEST(test_a_transfer_takes_rows_from_either_side),
  };
  return RUN_STAGE_TESTS(tests);
}
