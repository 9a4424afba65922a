// Each kind of wrong declaration, after the right one.
#include "backend/rig.h"

#include <signal.h>
#include <unistd.h>

// Whole pages are guarded by the processor, and parts of pages by comparison.
enum { FEW = 100, PAGES = 16384 };
static const int counts[] = {FEW, PAGES};

static void writing_what_is_declared_for_reading(void **state) {
  rig *r = *state;
  for (int i = 0; i < 4; i++, rig_reopen(r)) {
    const int n = counts[i % 2];
    int32_t *x = rig_allocate(r, i < 2 ? YOKE_MEMORY_DEVICE : YOKE_MEMORY_MAPPED, n);
    LAUNCH(r, "fill", n, VALUE(int32_t, 7), RANGE(WRITE, x, n));
    assert_int_equal(rig_fetch(r, x, n)[n - 1], 7);
    LAUNCH(r, "fill", n, VALUE(int32_t, 8), RANGE(READ, x, n));
    rig_assert_caught(r, "kernel 'fill'*writes*'to' (buffer 'x'), which is declared for reading");
  }
}

static void writing_it_on_a_page_shared_with_a_written_range(void **state) {
  rig *r = *state;
  int32_t *x = rig_counting(r, 2 * FEW), *halo = x + FEW;
  LAUNCH(r, "move", FEW, RANGE(READ, x, FEW), VALUE(int64_t, 0), RANGE(WRITE, halo, FEW),
         VALUE(int64_t, 0));
  assert_memory_equal(rig_fetch(r, halo, FEW), rig_fetch(r, x, FEW), FEW * sizeof *x);
  LAUNCH(r, "move", 1, RANGE(READ, x, FEW), VALUE(int64_t, 0), RANGE(WRITE, halo, FEW),
         VALUE(int64_t, -1));
  rig_assert_caught(r, "*writes byte 396 of 'from' (buffer 'x'), which is declared for reading");
}

static void reading_what_is_declared_for_writing(void **state) {
  rig *r = *state;
  int32_t *x = rig_counting(r, FEW);
  LAUNCH(r, "add", FEW, VALUE(int32_t, 1), RANGE(READ_WRITE, x, FEW));
  assert_int_equal(rig_fetch(r, x, FEW)[5], 6);
  LAUNCH(r, "add", FEW, VALUE(int32_t, 1), RANGE(WRITE, x, FEW));
  assert_int_equal(rig_fetch(r, x, FEW)[5], POISON + 1);
}

static void writing_outside_the_range(void **state) {
  rig *r = *state;
  for (int i = 0; i < 8; i++, rig_reopen(r)) {
    const int n = counts[i % 2], margin = i & 2 ? n : 0, shift = i & 4 ? -1 : 1;
    int32_t *x = rig_counting(r, n), *y = rig_counting(r, n + 2 * margin) + margin;
    LAUNCH(r, "move", n, RANGE(READ, x, n), VALUE(int64_t, 0), RANGE(WRITE, y, n),
           VALUE(int64_t, 0));
    assert_int_equal(rig_fetch(r, y, n)[n - 1], n - 1);
    LAUNCH(r, "move", n, RANGE(READ, x, n), VALUE(int64_t, 0), RANGE(WRITE, y, n),
           VALUE(int64_t, shift));
    char pattern[96];
    snprintf(pattern, sizeof pattern,
             "kernel 'move'*byte %d of 'to' (buffer 'y'), outside the %d *", shift < 0 ? -4 : 4 * n,
             4 * n);
    rig_assert_caught(r, pattern);
  }
}

static void reading_outside_the_range(void **state) {
  rig *r = *state;
  int32_t *x = rig_counting(r, 2 * PAGES), *y = rig_counting(r, 1);
  LAUNCH(r, "move", 1, RANGE(READ, x, FEW), VALUE(int64_t, FEW), RANGE(WRITE, y, 1),
         VALUE(int64_t, 0));
  assert_int_equal(*rig_fetch(r, y, 1), POISON);
  LAUNCH(r, "move", 1, RANGE(READ, x, FEW + 1), VALUE(int64_t, FEW), RANGE(WRITE, y, 1),
         VALUE(int64_t, 0));
  assert_int_equal(*rig_fetch(r, y, 1), FEW);
  LAUNCH(r, "move", 1, RANGE(READ, x, FEW), VALUE(int64_t, PAGES), RANGE(WRITE, y, 1),
         VALUE(int64_t, 0));
  rig_assert_caught(r, "*item (0, 0, 0)*byte 65536 of 'from' (buffer 'x'), outside the 400 *");
}

static void using_an_undeclared_buffer(void **state) {
  rig *r = *state;
  for (int i = 0; i < 2; i++, rig_reopen(r)) {
    int32_t *x = rig_allocate(r, i ? YOKE_MEMORY_MAPPED : YOKE_MEMORY_DEVICE, 1);
    int32_t *y = rig_counting(r, 1);
    LAUNCH(r, "fill", 1, VALUE(int32_t, 7), RANGE(WRITE, x, 1));
    LAUNCH(r, "smuggle", 1, VALUE(int64_t, (int64_t)y), RANGE(READ_WRITE, y, 1));
    CALL(r, queue_wait, r->queue);
    LAUNCH(r, "smuggle", 1, VALUE(int64_t, (int64_t)x), RANGE(READ_WRITE, y, 1));
    rig_assert_caught(r, "kernel 'smuggle'*in no buffer that it declares*");
  }
}

static void overlapping_a_written_range(void **state) {
  rig *r = *state;
  int32_t *x = rig_counting(r, FEW), *tail = x + 1;
  LAUNCH(r, "move", 2, RANGE(READ, x, 2), VALUE(int64_t, 0), RANGE(WRITE, tail, 2),
         VALUE(int64_t, 0));
  rig_assert_caught(r, "*'from' (buffer 'x') overlaps 'to' (buffer 'tail')*");
}

static void random_ranges_change_only_themselves(void **state) {
  rig *r = *state;
  enum { N = 5000 };
  int32_t *x = rig_counting(r, N), model[N];
  for (int i = 0; i < N; i++) model[i] = i;
  for (unsigned trial = 0, seed = 1; trial < 300; trial++) {
    const int n = 1 + rand_r(&seed) % 1500, from = rand_r(&seed) % (N - n),
              to = rand_r(&seed) % (N - n);
    if (abs(from - to) < n) continue;
    LAUNCH(r, "move", n, RANGE(READ, x + from, n), VALUE(int64_t, 0), RANGE(WRITE, x + to, n),
           VALUE(int64_t, 0));
    LAUNCH(r, "add", n, VALUE(int32_t, 1), RANGE(READ_WRITE, x + from, n));
    for (int i = 0; i < n; i++) model[to + i] = model[from + i]++;
  }
  assert_memory_equal(rig_fetch(r, x, N), model, sizeof model);
}

static void the_host_cannot_touch_device_memory(void **state) {
  rig *r = *state;
  int32_t *x = rig_allocate(r, YOKE_MEMORY_DEVICE, 1);
  assert_int_equal(*rig_fetch(r, x, 1), POISON);
  LAUNCH(r, "fill", 1, VALUE(int32_t, 0), RANGE(WRITE, x, 1));
  CALL(r, queue_wait, r->queue);
  // A system call reports a bad address instead of faulting.
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  assert_int_equal(write(ends[1], rig_fetch(r, x, 1), sizeof *x), sizeof *x);
  assert_int_equal(write(ends[1], x, sizeof *x), -1);
  close(ends[0]);
  close(ends[1]);
}

static void a_fault_lasts_and_leaves_the_handlers_alone(void **state) {
  rig *r = *state;
  struct sigaction before, after;
  sigaction(SIGSEGV, NULL, &before);
  int32_t *x = rig_counting(r, 1);
  LAUNCH(r, "list_members", 1, RANGE(READ, x, 1), RANGE(READ, x, 1));
  rig_assert_caught(r, "kernel 'list_members'*team (0, 0, 0)*declared for reading");
  yoke_error_set(&r->error, "something else");
  rig_assert_caught(r, "kernel 'list_members'*");
  sigaction(SIGSEGV, NULL, &after);
  assert_true(before.sa_handler == after.sa_handler);
}

static void dividing_an_integer_by_zero(void **state) {
#ifndef __x86_64__
  skip(); // other processors do not trap
#endif
  rig *r = *state;
  int32_t *x = rig_counting(r, 1);
  LAUNCH(r, "divide", 1, VALUE(int32_t, 0), RANGE(READ_WRITE, x, 1));
  rig_assert_caught(r, "kernel 'divide'*by zero?");
}

int main(void) {
  const struct CMUnitTest tests[] = {RIG_TEST(writing_what_is_declared_for_reading),
                                     RIG_TEST(writing_it_on_a_page_shared_with_a_written_range),
                                     RIG_TEST(reading_what_is_declared_for_writing),
                                     RIG_TEST(writing_outside_the_range),
                                     RIG_TEST(reading_outside_the_range),
                                     RIG_TEST(using_an_undeclared_buffer),
                                     RIG_TEST(overlapping_a_written_range),
                                     RIG_TEST(random_ranges_change_only_themselves),
                                     RIG_TEST(the_host_cannot_touch_device_memory),
                                     RIG_TEST(a_fault_lasts_and_leaves_the_handlers_alone),
                                     RIG_TEST(dividing_an_integer_by_zero)};
  return RUN_RIG_TESTS(tests);
}
