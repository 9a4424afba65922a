// A missing wait gives wrong data every time, and the wait puts it right.
#include "backend/rig.h"

static void reading_a_download_early(void **state) {
  rig *r = *state;
  int32_t *x = rig_counting(r, 2), *host = rig_allocate(r, YOKE_MEMORY_PINNED, 2);
  CALL(r, copy, r->queue, YOKE_DOWNLOAD, host, x, 2 * sizeof *x);
  assert_int_equal(host[1], POISON);
  CALL(r, queue_wait, r->queue);
  assert_int_equal(host[1], 1);
}

static void reading_mapped_memory_early(void **state) {
  rig *r = *state;
  int32_t *x = rig_allocate(r, YOKE_MEMORY_MAPPED, 1);
  LAUNCH(r, "fill", 1, VALUE(int32_t, 7), RANGE(WRITE, x, 1));
  assert_int_equal(*x, POISON);
  CALL(r, queue_wait, r->queue);
  assert_int_equal(*x, 7);
}

static void reusing_pinned_memory_early(void **state) {
  rig *r = *state;
  int32_t *x = rig_counting(r, 1), *host = rig_allocate(r, YOKE_MEMORY_PINNED, 1);
  for (int waits = 0; waits < 2; waits++) {
    *host = 7;
    CALL(r, copy, r->queue, YOKE_UPLOAD, x, host, sizeof *x);
    if (waits) CALL(r, queue_wait, r->queue);
    *host = 8;
    assert_int_equal(*rig_fetch(r, x, 1), waits ? 7 : 8);
  }
}

static void forgetting_an_event_between_streams(void **state) {
  rig *r = *state;
  yoke_queue *other;
  yoke_event *zeroed;
  CALL(r, queue_create, &other);
  CALL(r, event_create, false, &zeroed);
  for (int follows = 0; follows < 2; follows++) {
    int32_t *x = rig_counting(r, 2);
    CALL(r, zero, other, x, 2 * sizeof *x);
    CALL(r, event_record, zeroed, other);
    if (follows) CALL(r, queue_follow, r->queue, zeroed);
    LAUNCH(r, "add", 2, VALUE(int32_t, 10), RANGE(READ_WRITE, x, 2));
    assert_int_equal(rig_fetch(r, x, 2)[1], follows ? 10 : 11);
  }
  r->backend->event_destroy(r->device, zeroed);
}

static void a_wait_runs_no_more_than_it_must(void **state) {
  rig *r = *state;
  int32_t *x = rig_allocate(r, YOKE_MEMORY_MAPPED, 1);
  yoke_queue *other;
  yoke_event *first, *moved;
  CALL(r, queue_create, &other);
  CALL(r, event_create, true, &first);
  CALL(r, event_create, true, &moved);
  LAUNCH(r, "fill", 1, VALUE(int32_t, 1), RANGE(WRITE, x, 1));
  CALL(r, event_record, first, r->queue);
  LAUNCH(r, "fill", 1, VALUE(int32_t, 2), RANGE(WRITE, x, 1));
  CALL(r, event_record, moved, r->queue);
  CALL(r, queue_follow, other, moved);
  LAUNCH(r, "fill", 1, VALUE(int32_t, 3), RANGE(WRITE, x, 1));
  CALL(r, event_record, moved, r->queue);

  double seconds;
  CALL(r, event_wait, first);
  assert_int_equal(*x, 1);
  CALL(r, queue_wait, other);
  assert_int_equal(*x, 2);
  assert_false(r->backend->event_seconds(r->device, first, moved, &seconds));
  CALL(r, event_wait, moved);
  assert_int_equal(*x, 3);
  assert_true(r->backend->event_seconds(r->device, first, moved, &seconds) && seconds >= 0);

  CALL(r, event_record, first, r->queue);
  r->backend->event_destroy(r->device, first);
  r->backend->event_destroy(r->device, moved);
  CALL(r, queue_wait, r->queue);
}

static void releasing_memory_early(void **state) {
  rig *r = *state;
  int32_t *x = rig_counting(r, 1);
  LAUNCH(r, "fill", 1, VALUE(int32_t, 7), RANGE(WRITE, x, 1));
  r->backend->release(r->device, YOKE_MEMORY_DEVICE, x);
  rig_assert_caught(r, "kernel 'fill'*(buffer 'x') is not within live device memory");
}

static void copying_from_memory_that_is_not_pinned(void **state) {
  rig *r = *state;
  const int32_t plain = 0;
  CALL(r, copy, r->queue, YOKE_UPLOAD, rig_counting(r, 1), &plain, sizeof plain);
  rig_assert_caught(r, "the source of a copy*live pinned memory");
}

static void tables_are_filled_in_order(void **state) {
  rig *r = *state;
  int32_t *x = rig_counting(r, 2);
  for (int32_t i = 0, setting = 10; i < 2; i++, setting += 10) {
    CALL(r, module_table, r->queue, r->module, "setting", &setting, sizeof setting);
    LAUNCH(r, "fill", 1, VALUE(int32_t, 1), RANGE(WRITE, x + i, 1));
  }
  assert_memory_equal(rig_fetch(r, x, 2), ((const int32_t[]){11, 21}), 2 * sizeof *x);
}

static void a_product_is_queued_like_other_work(void **state) {
  rig *r = *state;
  float *a = (float *)rig_allocate(r, YOKE_MEMORY_MAPPED, 10), *c = a + 6;
  for (int i = 0; i < 6; i++) a[i] = (float)i + 1;
  CALL(r, gemm, r->queue, &(const yoke_gemm){YOKE_FLOAT, false, true, 2, 2, 3, 1, 0, a, a, c});
  assert_true(c[0] != c[0]);
  CALL(r, queue_wait, r->queue);
  assert_true(c[0] == 14 && c[1] == 32 && c[2] == 32 && c[3] == 77);
  CALL(r, gemm, r->queue, &(const yoke_gemm){YOKE_FLOAT, true, false, 2, 2, 3, 2, -1, a, a, c});
  CALL(r, queue_wait, r->queue);
  assert_true(c[0] == 56 && c[1] == 56 && c[2] == 56 && c[3] == 35);
}

int main(void) {
  const struct CMUnitTest tests[] = {RIG_TEST(reading_a_download_early),
                                     RIG_TEST(reading_mapped_memory_early),
                                     RIG_TEST(reusing_pinned_memory_early),
                                     RIG_TEST(forgetting_an_event_between_streams),
                                     RIG_TEST(a_wait_runs_no_more_than_it_must),
                                     RIG_TEST(releasing_memory_early),
                                     RIG_TEST(copying_from_memory_that_is_not_pinned),
                                     RIG_TEST(tables_are_filled_in_order),
                                     RIG_TEST(a_product_is_queued_like_other_work)};
  return RUN_RIG_TESTS(tests);
}
