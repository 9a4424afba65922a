// A replay does what repeating the calls would do.
#include "spy.h"

enum { ROWS = 50 };

// y = 3 y + x
static yoke_recording *record_mix(yoke_stage *stage, yoke_buffer *x, yoke_buffer *y) {
  yoke_recording *recording = NULL;
  ASSERT_OK(stage, yoke_recording_begin(stage, &recording));
  ASSERT_OK(stage, mix_in(x, y, NULL));
  ASSERT_OK(stage, yoke_recording_end(recording));
  return recording;
}

static void test_work_runs_at_each_replay_and_not_before(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", ROWS), *y = make(stage, "y", ROWS), *z = make(stage, "z", ROWS);
  yoke_recording *recording = NULL;
  ASSERT_OK(stage, yoke_recording_begin(stage, &recording));
  ASSERT_OK(stage, yoke_buffer_zero(y));
  count_on_device(y, 0, 10, 1000);
  count_on_device(y, 10, 0, 0);
  ASSERT_OK(stage, mix_in(x, y, NULL));
  ASSERT_OK(stage, yoke_buffer_copy(z, 0, y, 0, ROWS));
  ASSERT_OK(stage, yoke_recording_end(recording));
  ASSERT_FAILS(stage, touch(y, YOKE_READ, 0, 1), "nobody has written");

  for (uint32_t start = 1; start <= 3; start++) {
    count_on_host(x, 0, ROWS, start);
    ASSERT_OK(stage, yoke_recording_replay(recording));
    assert_int_equal(row_of(z, 2), 3 * 1002 + start + 2);
    assert_counts(z, 10, ROWS - 10, start + 10);
  }
  const spy_counts counts = spy_take();
  assert_int_equal(counts.bytes[YOKE_UPLOAD], if_apart(3 * 4 * ROWS));
  assert_int_equal(counts.captures, stage->session->backend->graph_begin ? 1 : 0);
}

static void test_swapped_buffers_need_two_graphs(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", ROWS), *y = make(stage, "y", ROWS);
  count_on_device(x, 0, ROWS, 1);
  count_on_device(y, 0, ROWS, 2);
  yoke_recording *recording = record_mix(stage, x, y);
  uint32_t in_x = 1, in_y = 2;
  for (int step = 0; step < 10; step++) {
    ASSERT_OK(stage, yoke_recording_replay(recording));
    ASSERT_OK(stage, yoke_buffer_swap(x, y));
    const uint32_t mixed = 3 * in_y + in_x;
    in_y = in_x;
    in_x = mixed;
  }
  assert_int_equal(row_of(x, 0), in_x);
  assert_int_equal(row_of(y, 0), in_y);
  assert_int_equal(spy_take().captures, stage->session->backend->graph_begin ? 2 : 0);
}

static void test_a_replay_follows_moved_storage(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", ROWS), *y = make(stage, "y", ROWS);
  ASSERT_OK(stage, yoke_buffer_zero(y));
  yoke_recording *recording = record_mix(stage, x, y);
  uint32_t expected = 0;
  for (uint32_t growth = 0; growth < 8; growth++) { // more places than graphs are kept
    ASSERT_OK(stage, yoke_buffer_reset(x, ROWS << growth));
    count_on_device(x, 0, ROWS << growth, growth);
    ASSERT_OK(stage, yoke_recording_replay(recording));
    expected = 3 * expected + growth;
  }
  assert_int_equal(row_of(y, 0), expected);
}

static void test_a_replay_is_ordered_with_other_streams(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", ROWS), *y = make(stage, "y", ROWS);
  yoke_stream *side = NULL;
  ASSERT_OK(stage, yoke_stream_create(stage, &side));
  count_on_device(x, 0, ROWS, 1);
  count_on_device(y, 0, ROWS, 2);
  yoke_recording *recording = record_mix(stage, x, y);
  ASSERT_OK(stage, mix_in(y, x, side));
  ASSERT_OK(stage, yoke_recording_replay(recording));
  ASSERT_OK(stage, mix_in(y, x, side));
  ASSERT_OK(stage, yoke_stream_wait(stage, side));
  assert_int_equal(row_of(x, 0), 3 * 5 + (3 * 2 + 5));
}

static void test_misuse_is_refused(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", ROWS), *y = make(stage, "y", ROWS);
  yoke_stream *side = NULL;
  ASSERT_OK(stage, yoke_stream_create(stage, &side));
  yoke_recording *mix = record_mix(stage, x, y), *open = NULL, *nested = NULL;
  ASSERT_OK(stage, yoke_recording_begin(stage, &open));
  ASSERT_FAILS(stage, yoke_recording_begin(stage, &nested), "cannot begin another");
  ASSERT_FAILS(stage, touch(x, YOKE_WRITE, 0, 1), "cannot use a buffer on the host");
  ASSERT_FAILS(stage, yoke_buffer_resize(x, 1), "resize");
  ASSERT_FAILS(stage, yoke_buffer_swap(x, y), "cannot swap");
  ASSERT_FAILS(stage, mix_in(x, y, side), "second stream");
  ASSERT_FAILS(stage, yoke_program_set_table(test_kernels(stage), "any", "", 0),
               "cannot fill a table");
  ASSERT_FAILS(stage, yoke_recording_replay(mix), "cannot replay");
  ASSERT_OK(stage, yoke_recording_end(open));
  ASSERT_FAILS(stage, yoke_recording_end(open), "ended already");
  ASSERT_OK(stage, yoke_recording_replay(open));
  yoke_recording_destroy(open);

  ASSERT_FAILS(stage, yoke_recording_replay(mix), "mix_in: the buffer 'test/x' is read");
  yoke_buffer_destroy(x);
  ASSERT_FAILS(stage, yoke_recording_replay(mix), "has been destroyed");
}

#define BOTH_WAYS(test) SPIED_TEST(test), GRAPH_TEST(test)

int main(void) {
  const struct CMUnitTest tests[] = {
      BOTH_WAYS(test_work_runs_at_each_replay_and_not_before),
      BOTH_WAYS(test_swapped_buffers_need_two_graphs),
      BOTH_WAYS(test_a_replay_follows_moved_storage),
      BOTH_WAYS(test_a_replay_is_ordered_with_other_streams),
      BOTH_WAYS(test_misuse_is_refused),
  };
  return RUN_STAGE_TESTS(tests);
}
