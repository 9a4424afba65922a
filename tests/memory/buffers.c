// What buffers and launches promise, and how they refuse misuse.
#include "tools.h"

static yoke_status try_spec(yoke_stage *stage, const yoke_buffer_spec *spec) {
  yoke_buffer *buffer = NULL;
  return yoke_buffer_create(stage, spec, &buffer);
}

static void test_a_buffer_keeps_its_description(void **state) {
  yoke_stage *stage = *state;
  char name[] = "stress", unit[] = "Pa";
  ASSERT_OK(stage, try_spec(stage, YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_DOUBLE,
                                             .row_shape = {3, 2}, .unit = unit, .rows = 5)));
  name[0] = unit[0] = '?';
  yoke_buffer *buffer = yoke_memory_find(stage, "stress");
  assert_non_null(buffer);
  assert_string_equal(yoke_buffer_describe(buffer)->unit, "Pa");
  assert_int_equal(yoke_buffer_row_bytes(buffer), 48);
  assert_int_equal(yoke_buffer_rows(buffer), 5);
  yoke_buffer_destroy(buffer);
  assert_null(yoke_memory_find(stage, "stress"));
}

static void test_bad_specs_are_refused(void **state) {
  yoke_stage *stage = *state;
#define BYTES(...) YOKE_SPEC(yoke_buffer_spec, .name = "x", .type = YOKE_BYTE, __VA_ARGS__)
  ASSERT_FAILS(stage, try_spec(stage, YOKE_SPEC(yoke_buffer_spec, .type = YOKE_BYTE)), "no name");
  ASSERT_FAILS(stage, try_spec(stage, YOKE_SPEC(yoke_buffer_spec, .name = "x")), "needs a type");
  ASSERT_FAILS(stage, try_spec(stage, BYTES(.rows = -2)), "'test/x' cannot have -2 rows");
  ASSERT_FAILS(stage, try_spec(stage, BYTES(.rows = INT64_MAX)), "cannot have");
  ASSERT_FAILS(stage, try_spec(stage, BYTES(.row_shape = {0, 3})), "shape {0, 3}");
  ASSERT_FAILS(stage, try_spec(stage, BYTES(.row_shape = {INT32_MAX, INT32_MAX})), "shape");
#ifndef __SANITIZE_ADDRESS__ // whose allocator aborts at such a request
  ASSERT_FAILS(stage, try_spec(stage, BYTES(.rows = INT64_C(1) << 55)), "memory for the buffer");
#endif
#undef BYTES
  assert_null(yoke_memory_find(stage, "x"));
}

static void test_unwritten_rows_cannot_be_read(void **state) {
  yoke_stage *stage = *state;
  for (yoke_storage storage = YOKE_MIRRORED; storage <= YOKE_MAPPED; storage += YOKE_MAPPED) {
    yoke_buffer *x = make_stored(stage, "x", 10, storage), *y = make(stage, "y", 10);
    ASSERT_OK(stage, yoke_buffer_zero(y));
    count_on_host(x, 0, 3, 0);
    count_on_device(x, 7, 3, 0);
    ASSERT_FAILS(stage, touch(x, YOKE_READ_WRITE, 0, 10), "'test/x' is read in rows 3 to 6");
    ASSERT_FAILS(stage, mix_in(x, y, NULL), "mix_in: the buffer 'test/x' is read in rows 3 to 6");
    ASSERT_OK(stage, yoke_buffer_reset(y, 10));
    ASSERT_FAILS(stage, touch(y, YOKE_READ, 0, 1), "nobody has written");
  }
}

static void test_a_halo_is_unwritten_until_written(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", 10);
  count_on_device(x, 0, 10, 100);
  for (int round = 0; round < 2; round++) {
    ASSERT_OK(stage, yoke_buffer_resize_halo(x, 4));
    assert_int_equal(yoke_buffer_rows(x), 10);
    ASSERT_FAILS(stage, touch(x, YOKE_READ, 0, YOKE_ALL_ROWS), "rows 10 to 13");
    ASSERT_OK(stage, yoke_buffer_copy(x, 10, x, 2, 4));
    assert_counts(x, 10, 4, 102);
    ASSERT_OK(stage, yoke_buffer_resize(x, 10));
    assert_int_equal(yoke_buffer_halo_rows(x), 0);
  }
}

static void test_ranges_are_checked(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", 10), *y = make(stage, "y", 4);
  ASSERT_OK(stage, yoke_buffer_zero(x));
  ASSERT_FAILS(stage, touch(x, YOKE_READ, 8, 3), "has 10 rows, so not 3 from row 8");
  ASSERT_FAILS(stage, touch(x, YOKE_READ, 1, INT64_MAX), "has 10 rows");
  ASSERT_FAILS(stage, touch(x, YOKE_READ, 0, -2), "has 10 rows");
  ASSERT_FAILS(stage, touch(x, YOKE_READ, -1, 1), "no range starts at -1");
  ASSERT_FAILS(stage, touch(x, YOKE_READ, 11, YOKE_ALL_ROWS), "no range starts at 11");
  ASSERT_FAILS(stage, touch(x, 0, 0, 1), "without an access");
  ASSERT_FAILS(stage, yoke_buffer_copy(y, 0, x, 0, YOKE_ALL_ROWS), "'test/y' has 4 rows");
  ASSERT_FAILS(stage, yoke_buffer_copy(x, 0, x, 2, 3), "passed twice");
  ASSERT_FAILS(stage, yoke_buffer_resize_halo(x, -1), "-1 halo rows");
  assert_int_equal(row_of(x, 9), 0);
}

static void test_empty_things_are_fine(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *none = make(stage, "none", 0), *other = make(stage, "other", 0);
  yoke_buffer *x = make(stage, "x", 4);
  assert_non_null(yoke_buffer_host(none, YOKE_READ));
  assert_non_null(yoke_buffer_host_rows(x, YOKE_READ, 4, 0));
  assert_non_null(yoke_buffer_native(none, YOKE_READ, NULL));
  ASSERT_OK(stage, yoke_buffer_zero(none));
  ASSERT_OK(stage, yoke_buffer_copy(x, 4, none, 0, YOKE_ALL_ROWS));
  ASSERT_OK(stage, yoke_buffer_prefetch(none, YOKE_HOST, 0, YOKE_ALL_ROWS, NULL));
  ASSERT_OK(stage, mix_in(x, none, NULL));
  ASSERT_OK(stage, yoke_buffer_swap(none, other));

  // An empty grid changes no row, but what it declares to write may be passed on.
  count_on_host(x, 1, 2, 50);
  ASSERT_OK(stage, YOKE_LAUNCH(test_kernels(stage), "count_from", YOKE_GRID(0),
                               YOKE_VALUE(uint32_t, 0), YOKE_OUT(x)));
  ASSERT_OK(stage, touch(x, YOKE_READ, 0, YOKE_ALL_ROWS));
  assert_counts(x, 1, 2, 50);
}

static void test_the_host_only_writes_uploaded_storage(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make_stored(stage, "x", 10, YOKE_UPLOADED), *y = make(stage, "y", 10);
  count_on_host(x, 0, 10, 7);
  ASSERT_OK(stage, yoke_buffer_copy(y, 0, x, 0, 10));
  assert_counts(y, 0, 10, 7);
  ASSERT_FAILS(stage, touch(x, YOKE_READ, 0, 1), "may only write");
  ASSERT_FAILS(stage, yoke_buffer_swap(x, y), "cannot swap with 'y'");
}

static void test_a_counter_settles_the_length(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *hits = make(stage, "hits", 8), *counter = NULL;
  ASSERT_OK(stage,
            yoke_buffer_create(
                stage, YOKE_SPEC(yoke_buffer_spec, .name = "count", .type = YOKE_INT64, .rows = 1),
                &counter));
  ASSERT_FAILS(stage, yoke_buffer_set_counter(counter, hits), "YOKE_INT64");
  ASSERT_OK(stage, yoke_buffer_set_counter(hits, counter));
  int64_t rows = -1;
  ASSERT_OK(stage, yoke_buffer_zero(counter));
  ASSERT_OK(stage, yoke_buffer_settle(hits, &rows));
  assert_int_equal(rows, 0);
  *(int64_t *)yoke_buffer_host(counter, YOKE_WRITE) = 9;
  ASSERT_FAILS(stage, yoke_buffer_settle(hits, &rows), "8 rows, and its counter says 9");
  yoke_buffer_destroy(counter);
  assert_null(yoke_buffer_counter(hits));
  ASSERT_OK(stage, yoke_buffer_settle(hits, &rows));
  assert_int_equal(rows, 8);
}

static void test_native_work_is_ordered(void **state) {
  yoke_stage *stage = *state;
  yoke_session *session = stage->session;
  yoke_buffer *x = make(stage, "x", 10);
  count_on_host(x, 0, 10, 1);
  void *rows = yoke_buffer_native(x, YOKE_READ_WRITE, NULL);
  ASSERT_OK(stage, session->backend->zero(session->device, yoke_memory_queue(session->memory), rows,
                                          sizeof(uint32_t)));
  assert_int_equal(row_of(x, 0), 0);
  assert_counts(x, 1, 9, 2);
}

static void test_grids(void **state) {
  yoke_stage *stage = *state;
  yoke_program *program = test_kernels(stage);
  yoke_buffer *x = make(stage, "x", 60);
#define NUMBER(...)                                                                                \
  YOKE_LAUNCH(program, "number_cells", YOKE_SPEC(yoke_grid, __VA_ARGS__), YOKE_OUT(x))
  ASSERT_OK(stage, NUMBER(.dimensions = 3, .size = {5, 4, 3}));
  ASSERT_OK(stage, NUMBER(.dimensions = 2, .size = {5, 0}));
  assert_counts(x, 0, 60, 0);
  ASSERT_FAILS(stage, NUMBER(.dimensions = 4), "1 to 3 dimensions");
  ASSERT_FAILS(stage, NUMBER(.size = {5, 4}), "`dimensions` of at least 2");
  ASSERT_FAILS(stage, NUMBER(.size = {-5}), "size -5");
#undef NUMBER
  ASSERT_FAILS(stage, YOKE_LAUNCH(program, "number_cells", YOKE_GRID(1), YOKE_OUT(NULL)),
               "argument 1 is neither");
}

static void test_the_user_has_the_last_word_on_teams(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *size = make(stage, "size", 1);
  const yoke_grid *grid = YOKE_SPEC(yoke_grid, .size = {1}, .team_size = 64);
  for (stage->team_size = 0; stage->team_size <= 128; stage->team_size += 128) {
    ASSERT_OK(stage, YOKE_LAUNCH(test_kernels(stage), "tell_team_size", grid, YOKE_OUT(size)));
    const int wanted = stage->team_size ? 128 : 64;
    assert_int_equal(row_of(size, 0), fixture_runs_on(stage, "cpu") ? 1 : wanted);
  }
}

static void test_streams_end_with_their_stage(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *x = make(stage, "x", 10), *y = make(stage, "y", 10);
  count_on_device(x, 0, 10, 5);
  for (int round = 0; round < 2; round++) {
    yoke_stage *guest = fixture_open_stage(stage->session, "guest");
    yoke_stream *stream = NULL;
    for (int k = 0; k < 15; k++) ASSERT_OK(guest, yoke_stream_create(guest, &stream));
    ASSERT_FAILS(guest, yoke_stream_create(guest, &stream), "at most 16 streams");
    ASSERT_OK(stage, yoke_buffer_zero(y));
    ASSERT_OK(stage, mix_in(x, y, stream));
    fixture_close_stage(guest);
    assert_counts(y, 0, 10, 5);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(test_a_buffer_keeps_its_description),
      STAGE_TEST(test_bad_specs_are_refused),
      STAGE_TEST(test_unwritten_rows_cannot_be_read),
      STAGE_TEST(test_a_halo_is_unwritten_until_written),
      STAGE_TEST(test_ranges_are_checked),
      STAGE_TEST(test_empty_things_are_fine),
      STAGE_TEST(test_the_host_only_writes_uploaded_storage),
      STAGE_TEST(test_a_counter_settles_the_length),
      STAGE_TEST(test_native_work_is_ordered),
      STAGE_TEST(test_grids),
      STAGE_TEST(test_the_user_has_the_last_word_on_teams),
      STAGE_TEST(test_streams_end_with_their_stage),
  };
  return RUN_STAGE_TESTS(tests);
}
