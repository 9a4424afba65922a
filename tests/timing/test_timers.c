// The timers on a pretended device, whose clock the tests set. Its table has no way to wait for an
// event, and it counts waits for the queue.
#include "support/fixture.h"
#include "timing/regions.h"

#include <math.h>
#include <string.h>

struct yoke_device {
  yoke_error *error;
  double queued, reached; // the time at which the queued work will end, and the time now
  int events, records, waits, ranges;
  const char *range;
  bool broken;
};

struct yoke_event {
  double time;
};

typedef struct rig {
  yoke_session session;
  yoke_backend backend;
  yoke_device device;
  yoke_region_totals *totals;
  int count;
} rig;

static yoke_status create_event(yoke_device *device, bool timed, yoke_event **event) {
  assert_true(timed);
  device->events++;
  *event = calloc(1, sizeof **event);
  return YOKE_OK;
}

static void destroy_event(yoke_device *device, yoke_event *event) {
  device->events--;
  free(event);
}

static yoke_status record_event(yoke_device *device, yoke_event *event, yoke_queue *queue) {
  assert_non_null(queue);
  if (device->broken) return yoke_fail(device->error, YOKE_FAILED, "the device is broken");
  device->records++;
  event->time = device->queued;
  return YOKE_OK;
}

static bool read_events(yoke_device *device, yoke_event *begin, yoke_event *end, double *seconds) {
  *seconds = end->time - begin->time;
  return end->time <= device->reached;
}

static yoke_status wait_for_queue(yoke_device *device, yoke_queue *queue) {
  assert_non_null(queue);
  device->waits++;
  device->reached = device->queued;
  return YOKE_OK;
}

static yoke_queue *queue_of(rig *test) { return (yoke_queue *)&test->device; }

static int set_up(void **state) {
  rig *test = *state = calloc(1, sizeof *test);
  test->backend = (yoke_backend){.event_create = create_event,
                                 .event_destroy = destroy_event,
                                 .event_record = record_event,
                                 .event_seconds = read_events,
                                 .queue_wait = wait_for_queue};
  test->device.error = &test->session.error;
  test->session.backend = &test->backend;
  test->session.device = &test->device;
  if (yoke_timers_create(&test->session) != YOKE_OK) return 1;
  yoke_timers_attach(test->session.timers, queue_of(test));
  return 0;
}

static int tear_down(void **state) {
  rig *test = *state;
  yoke_timers_detach(test->session.timers);
  assert_int_equal(test->device.events, 0);
  yoke_timers_destroy(test->session.timers);
  free(test->totals);
  free(test);
  return 0;
}

static void work(rig *test, const char *name, double seconds) {
  yoke_timers_begin(test->session.timers, name);
  test->device.queued += seconds;
  yoke_timers_end(test->session.timers);
}

static const yoke_region_totals *read_totals(rig *test) {
  assert_int_equal(test->device.waits, 0);
  assert_int_equal(yoke_timers_read(test->session.timers, &test->totals, &test->count), YOKE_OK);
  return test->totals;
}

static void a_name_under_a_parent_is_one_region(void **state) {
  rig *test = *state;
  for (int round = 0; round < 3; round++) {
    char name[] = "outer"; // names are compared, not their addresses
    yoke_timers_begin(test->session.timers, name);
    name[0] = 0;
    work(test, "a", 1);
    work(test, "b", 2);
    work(test, "a", 4);
    yoke_timers_end(test->session.timers);
    work(test, "a", 8);
  }
  yoke_timers_end(test->session.timers); // one too many does no harm
  const yoke_region_totals *totals = read_totals(test);
  const yoke_region_totals expected[] = {{.name = "total", .depth = 0, .calls = 1},
                                         {"outer", 1, 3, .device_seconds = 21},
                                         {"a", 2, 6, .device_seconds = 15},
                                         {"b", 2, 3, .device_seconds = 6},
                                         {"a", 1, 3, .device_seconds = 24}};
  assert_int_equal(test->count, YOKE_COUNT(expected));
  for (int k = 0; k < test->count; k++) {
    assert_string_equal(totals[k].name, expected[k].name);
    assert_int_equal(totals[k].depth, expected[k].depth);
    assert_int_equal(totals[k].calls, expected[k].calls);
    assert_true(totals[k].device_seconds == expected[k].device_seconds);
  }
  assert_true(totals[2].host_seconds + totals[3].host_seconds <= totals[1].host_seconds);
  assert_true(totals[1].host_seconds + totals[4].host_seconds <= totals[0].host_seconds);
  assert_true(totals[0].host_seconds <= yoke_timers_now(test->session.timers));
}

static void frequent_regions_are_sampled_and_scaled(void **state) {
  rig *test = *state;
  enum { STEPS = 200000 };
  for (int step = 0; step < STEPS; step++) {
    work(test, "steady", 1);
    work(test, "alternating", step % 2 ? 1 : 2);
    test->device.reached = test->device.queued - 100; // the device lags behind
  }
  assert_true(test->device.records < STEPS / 10);
  const yoke_region_totals *totals = read_totals(test);
  assert_true(fabs(totals[1].device_seconds / STEPS - 1) < 1e-12);
  assert_true(fabs(totals[2].device_seconds / STEPS - 1.5) < 0.35);
}

static void a_device_that_never_answers_costs_few_events(void **state) {
  rig *test = *state;
  for (int k = 0; k < 1000; k++) {
    char name[16];
    snprintf(name, sizeof name, "%d", k % 100);
    work(test, name, 1);
  }
  assert_in_range(test->device.events, 1, 512);
  assert_true(read_totals(test)[100].device_seconds == 10);
}

static void copies_are_scaled_by_their_bytes(void **state) {
  rig *test = *state;
  yoke_timers *timers = test->session.timers;
  uint64_t sum = 0;
  yoke_timers_begin(timers, "copies");
  for (uint64_t bytes = 1; bytes < 10000; sum += bytes++) {
    yoke_timers_begin_copy(timers, YOKE_COST_DOWNLOAD, queue_of(test), bytes);
    test->device.reached = test->device.queued += 0.25 * (double)bytes;
    yoke_timers_end_copy(timers);
  }
  yoke_timers_charge(timers, YOKE_COST_IO, yoke_timers_now(timers) - 5, 7);
  yoke_timers_end(timers);
  const yoke_region_totals *copies = &read_totals(test)[1];
  assert_int_equal(copies->cost_bytes[YOKE_COST_DOWNLOAD], sum);
  assert_true(fabs(copies->cost_seconds[YOKE_COST_DOWNLOAD] / (double)sum - 0.25) < 1e-12);
  assert_int_equal(copies->cost_bytes[YOKE_COST_IO], 7);
  assert_true(copies->cost_seconds[YOKE_COST_IO] >= 5);
  assert_int_equal(test->totals[0].cost_bytes[YOKE_COST_DOWNLOAD], 0);
}

static void shared_memory_needs_no_events(void **state) {
  rig *test = *state;
  yoke_timers_detach(test->session.timers);
  test->backend.shares_host_memory = true;
  yoke_timers_attach(test->session.timers, queue_of(test));
  work(test, "a", 1);
  assert_int_equal(test->device.events + test->device.records, 0);
}

static void a_broken_device_keeps_the_first_message(void **state) {
  rig *test = *state;
  yoke_timers_begin(test->session.timers, "a");
  test->device.broken = true;
  yoke_error_set(&test->session.error, "the cause");
  yoke_timers_end(test->session.timers);
  assert_string_equal(test->session.error.message, "the cause");
}

static void begin_range(yoke_device *device, const char *name) {
  device->ranges++;
  device->range = name;
}

static void end_range(yoke_device *device) { assert_true(device->ranges-- > 0); }

static void ranges_are_balanced_whatever_is_open(void **state) {
  rig *test = *state;
  yoke_timers *timers = test->session.timers;
  test->backend.range_begin = begin_range;
  test->backend.range_end = end_range;
  yoke_timers_detach(timers);
  yoke_timers_begin(timers, "before");
  yoke_timers_attach(timers, queue_of(test));
  work(test, "whole", 1);
  assert_string_equal(test->device.range, "whole");
  yoke_timers_end(timers);
  yoke_timers_begin(timers, "left open");
  assert_int_equal(test->device.ranges, 1);
  yoke_timers_detach(timers);
  yoke_timers_end(timers);
  assert_int_equal(test->device.ranges, 0);
}

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {RIG_TEST(a_name_under_a_parent_is_one_region),
                                     RIG_TEST(frequent_regions_are_sampled_and_scaled),
                                     RIG_TEST(a_device_that_never_answers_costs_few_events),
                                     RIG_TEST(copies_are_scaled_by_their_bytes),
                                     RIG_TEST(shared_memory_needs_no_events),
                                     RIG_TEST(ranges_are_balanced_whatever_is_open),
                                     RIG_TEST(a_broken_device_keeps_the_first_message)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
