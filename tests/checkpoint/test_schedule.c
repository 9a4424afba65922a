// The schedule against a made-up clock, and the reading of times.
#include "checkpoint/schedule.h"
#include "driver/duration.h"

#include <setjmp.h>

#include <cmocka.h>

typedef struct job {
  yoke_schedule schedule;
  double now, cost;
  int meetings, checkpoints;
} job;

// Until the job stops, or for `seconds`.
static void go_on(job *self, double step, double seconds, int stop_signal) {
  for (const double end = self->now + seconds; self->now < end && !self->schedule.stop;) {
    self->now += step;
    if (yoke_schedule_pass_point(&self->schedule)) {
      yoke_schedule_meet(&self->schedule, &(yoke_news){self->now, stop_signal, false});
      self->meetings++;
    }
    if (!self->schedule.is_due) continue;
    self->now += self->cost;
    yoke_schedule_secure(&self->schedule, &(yoke_news){self->now, stop_signal, false}, self->cost);
    self->checkpoints++;
  }
}

static void meets_seldom_and_stops_soon(void **unused) {
  (void)unused;
  job steady = {0};
  go_on(&steady, 0.002, 100, 0);
  assert_in_range(steady.meetings, 1900, 2200);
  assert_int_equal(steady.checkpoints, 0);
  const double signalled = steady.now;
  go_on(&steady, 0.002, 100, 15);
  assert_int_equal(steady.schedule.stop, YOKE_STOP_BY_SIGNAL);
  assert_true(steady.now - signalled < 0.06);
  assert_int_equal(steady.checkpoints, 1);
}

static void counts_intervals_from_the_end_of_a_checkpoint(void **unused) {
  (void)unused;
  job slow = {.schedule.timetable.interval = 10, .cost = 30};
  go_on(&slow, 0.5, 400, 0);
  assert_int_equal(slow.checkpoints, 10);
}

static void ends_within_the_limit_and_uses_most_of_it(void **unused) {
  (void)unused;
  static const double steps[] = {0.01, 0.3, 7, 60}, costs[] = {0.1, 20, 300};
  for (int i = 0; i < YOKE_COUNT(steps) * YOKE_COUNT(costs); i++) {
    job run = {.schedule.timetable.limit = 3600, .cost = costs[i / YOKE_COUNT(steps)]};
    const double step = steps[i % YOKE_COUNT(steps)];
    go_on(&run, step, 7200, 0);
    assert_int_equal(run.schedule.stop, YOKE_STOP_FOR_LIMIT);
    assert_true(run.now < 3600 - 30);
    assert_true(run.now > 3600 - 32 - step - 2 * run.cost);
    assert_in_range(run.checkpoints, 1, 2);
  }
}

static void reads_times(void **unused) {
  (void)unused;
  static const struct {
    const char *text;
    int milliseconds;
  } good[] = {{"90", 5400000},   {"1:30", 90000},       {"2:00:05", 7205000},
              {"1-2", 93600000}, {"1-02:03", 93780000}, {"1-02:03:04", 93784000},
              {"0.25s", 250},    {"30m", 1800000},      {"1.5h", 5400000},
              {"2d", 172800000}, {"08:09", 489000},     {"0", 0}};
  static const char *const bad[] = {"",    "s",     "-5",  "1:",  ":1", "1:2:3:4", "1h30m", "5 m",
                                    "1e3", "1.2.3", "inf", "0x9", ".",  "1-",      "1-2-3", "5ms"};
  double seconds;
  for (int i = 0; i < YOKE_COUNT(good); i++) {
    assert_true(yoke_duration_read(good[i].text, &seconds));
    assert_int_equal(seconds * 1000, good[i].milliseconds);
  }
  for (int i = 0; i < YOKE_COUNT(bad); i++) assert_false(yoke_duration_read(bad[i], &seconds));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(meets_seldom_and_stops_soon),
      cmocka_unit_test(counts_intervals_from_the_end_of_a_checkpoint),
      cmocka_unit_test(ends_within_the_limit_and_uses_most_of_it), cmocka_unit_test(reads_times)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
