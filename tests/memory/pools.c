// What is held from the back end, by whom, and for how long.
#include "spy.h"

enum { MIB = 1 << 20, ROWS_PER_MIB = MIB / 4 };

static uint64_t held_by(const yoke_stage *stage) {
  return yoke_memory_usage(stage->session->memory, stage).current[YOKE_MEMORY_DEVICE];
}

static uint64_t peak_of(const yoke_stage *stage) {
  return yoke_memory_usage(stage->session->memory, stage).peak[YOKE_MEMORY_DEVICE];
}

static uint64_t held_in_all(const yoke_stage *stage) {
  return yoke_memory_usage(stage->session->memory, NULL).current[YOKE_MEMORY_DEVICE];
}

static void take_step(yoke_stage *stage, yoke_buffer *x, yoke_buffer *y, int step) {
  const int64_t rows = 100000 + 37 * (step % 7), halo = 500 - 11 * (step % 5);
  ASSERT_OK(stage, yoke_buffer_reset(y, rows));
  ASSERT_OK(stage, yoke_buffer_zero(y));
  ASSERT_OK(stage, yoke_buffer_swap(x, y));
  ASSERT_OK(stage, yoke_buffer_resize_halo(x, halo));
  count_on_host(x, rows, halo, step);
  yoke_buffer *passing = make(stage, "passing", halo);
  ASSERT_OK(stage, yoke_buffer_copy(passing, 0, x, rows, halo));
  assert_counts(passing, 0, halo, step);
  yoke_buffer_destroy(passing);
}

static void test_a_steady_loop_allocates_nothing(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", 0), *y = make(stage, "y", 0);
  for (int step = 0; step < 2; step++) take_step(stage, x, y, step);
  assert_true(spy_take().allocations > 0);
  for (int step = 2; step < 40; step++) take_step(stage, x, y, step);
  const spy_counts counts = spy_take();
  assert_int_equal(counts.allocations + counts.releases, 0);
}

static void test_large_buffers_have_little_slack_and_do_not_linger(void **state) {
  yoke_stage *stage = *state;
  const uint64_t before = held_in_all(stage);
  yoke_buffer *x = make(stage, "x", 100 * ROWS_PER_MIB);
  assert_in_range(held_by(stage), 100 * MIB, 101 * MIB);
  ASSERT_OK(stage, yoke_buffer_reset(x, 128 * ROWS_PER_MIB));
  assert_in_range(held_by(stage), 129 * MIB, 132 * MIB);
  assert_int_equal(peak_of(stage), held_by(stage));
  assert_int_equal(held_in_all(stage), before + held_by(stage));
  yoke_buffer_destroy(x);
  assert_int_equal(held_by(stage), 0);
  assert_int_equal(held_in_all(stage), before);
}

static void test_a_block_outlasts_the_work_on_it(void **state) {
  yoke_stage *stage = *state;
  yoke_stream *side = NULL;
  ASSERT_OK(stage, yoke_stream_create(stage, &side));
  for (int64_t rows = 100; rows <= 100000; rows *= 1000) { // pooled, then released
    yoke_buffer *x = make(stage, "x", rows), *y = make(stage, "y", rows);
    count_on_device(x, 0, rows, 3);
    ASSERT_OK(stage, yoke_buffer_zero(y));
    ASSERT_OK(stage, mix_in(x, y, side));
    yoke_buffer_destroy(x);
    ASSERT_OK(stage, yoke_buffer_zero(make(stage, "heir", rows)));
    ASSERT_OK(stage, yoke_stream_wait(stage, NULL));
    assert_counts(y, 0, rows, 3);
  }
}

static void test_a_mirror_moves_between_copies(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", 10), *y = make(stage, "y", 1000), *z = make(stage, "z", 1000);
  count_on_device(x, 0, 10, 7);
  ASSERT_OK(stage, yoke_buffer_prefetch(x, YOKE_HOST, 0, 10, NULL));
  count_on_host(y, 0, 1000, 500);
  ASSERT_OK(stage, yoke_buffer_copy(z, 0, y, 0, 1000));
  yoke_buffer_destroy(y);
  // A download into the old mirror is under way, and an upload from the new one, which was y's.
  ASSERT_OK(stage, yoke_buffer_resize(x, 1000));
  assert_counts(x, 0, 10, 7);
  assert_counts(z, 0, 1000, 500);

  // And only the first of the two.
  count_on_device(x, 0, 10, 90);
  ASSERT_OK(stage, yoke_buffer_prefetch(x, YOKE_HOST, 0, 10, NULL));
  ASSERT_OK(stage, yoke_buffer_resize(x, 10000));
  assert_counts(x, 0, 10, 90);
}

static void test_accounts_follow_a_swap_between_stages(void **state) {
  yoke_stage *stage = *state, *guest = fixture_open_stage(stage->session, "guest");
  yoke_buffer *own = make(stage, "own", 256), *other = make(guest, "other", 1024);
  count_on_device(other, 0, 1024, 1);
  ASSERT_OK(stage, yoke_buffer_swap(own, other));
  assert_int_equal(held_by(stage), 4096);
  assert_int_equal(held_by(guest), 1024);
  fixture_close_stage(guest);
  assert_counts(own, 0, 1024, 1);
}

static void test_a_full_card_is_trimmed_and_then_explained(void **state) {
  yoke_stage *stage = *state, *guest = fixture_open_stage(stage->session, "guest");
  make(guest, "table", 8 * ROWS_PER_MIB);
  yoke_buffer *idle = make(stage, "idle", ROWS_PER_MIB / 4), *x = make(stage, "x", 10);
  count_on_device(x, 0, 10, 1);
  yoke_buffer_destroy(idle);
  spy_limit_device_memory(held_in_all(stage));
  ASSERT_OK(stage, yoke_buffer_resize(x, ROWS_PER_MIB / 8));

  ASSERT_FAILS(stage, yoke_buffer_resize(x, 16 * ROWS_PER_MIB),
               "no 17.0 MiB of device memory for the buffer 'test/x'");
  ASSERT_FAILS(stage, YOKE_FAILED, "(the card is full)");
  ASSERT_FAILS(stage, YOKE_FAILED, "guest holds 9.0 MiB, of which 9.0 MiB in 'table'");
  assert_int_equal(yoke_buffer_rows(x), ROWS_PER_MIB / 8);
  assert_counts(x, 0, 10, 1);
  fixture_close_stage(guest);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SPIED_TEST(test_a_steady_loop_allocates_nothing),
      SPIED_TEST(test_large_buffers_have_little_slack_and_do_not_linger),
      SPIED_TEST(test_a_block_outlasts_the_work_on_it),
      SPIED_TEST(test_a_mirror_moves_between_copies),
      SPIED_TEST(test_accounts_follow_a_swap_between_stages),
      SPIED_TEST(test_a_full_card_is_trimmed_and_then_explained),
  };
  return RUN_STAGE_TESTS(tests);
}
