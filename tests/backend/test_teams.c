// Missing and divergent barriers, shared memory, and the shuffled order.
#include "backend/rig.h"

enum { TEAM = 128, TEAMS = 3, MEMBERS = TEAM * TEAMS };

static int count_misplaced(const int32_t *numbers, int count, int period) {
  int misplaced = 0;
  for (int i = 0; i < count; i++) misplaced += numbers[i] != i % period;
  return misplaced;
}

// The partner is in the same wave, and then in another.
static void leaving_out_any_barrier(void **state) {
  rig *r = *state;
  r->team_size = TEAM;
  int32_t *x = rig_allocate(r, YOKE_MEMORY_DEVICE, MEMBERS);
  for (int flip = 1; flip <= r->lanes; flip *= r->lanes) {
    for (int barriers = 0; barriers < 8; barriers++) {
      LAUNCH(r, "trade", TEAMS, VALUE(int32_t, flip), VALUE(int32_t, barriers),
             RANGE(WRITE, x, MEMBERS));
      assert_int_equal(count_misplaced(rig_fetch(r, x, MEMBERS), MEMBERS, TEAM) == 0,
                       barriers == 7);
    }
  }
}

static void returning_before_a_barrier(void **state) {
  rig *r = *state;
  for (int staying = 1; staying <= r->lanes; staying *= r->lanes, rig_reopen(r)) {
    LAUNCH(r, "leave_early", 2, VALUE(int32_t, INT32_MAX));
    CALL(r, queue_wait, r->queue);
    LAUNCH(r, "leave_early", 2, VALUE(int32_t, staying));
    rig_assert_caught(r, "kernel 'leave_early'*member 0 waits at the barrier of *specimens.h:*, "
                         "but member * has returned");
  }
}

static void waiting_at_different_barriers(void **state) {
  rig *r = *state;
  int32_t *x = rig_counting(r, 1);
  LAUNCH(r, "part_ways", 1, VALUE(int32_t, 0), RANGE(WRITE, x, 1));
  CALL(r, queue_wait, r->queue);
  LAUNCH(r, "part_ways", 1, VALUE(int32_t, r->lanes), RANGE(WRITE, x, 1));
  rig_assert_caught(r,
                    "*member 0 waits at the barrier of *, but member * waits at the barrier of *");
}

static void leaving_lanes_out_of_a_lane_operation(void **state) {
  rig *r = *state;
  r->team_size = TEAM - 1; // rounded up
  int32_t *x = rig_allocate(r, YOKE_MEMORY_DEVICE, TEAM);
  LAUNCH(r, "vote", 1, VALUE(int32_t, r->lanes), RANGE(WRITE, x, TEAM));
  const int32_t *next = rig_fetch(r, x, TEAM);
  for (int i = 0; i < TEAM; i++) assert_int_equal(next[i], i - i % r->lanes + (i + 1) % r->lanes);
  LAUNCH(r, "vote", 1, VALUE(int32_t, r->lanes - 1), RANGE(WRITE, x, TEAM));
  rig_assert_caught(r, "kernel 'vote'*waits at the lane operation of *has returned");
}

static void waiting_in_a_flat_kernel(void **state) {
  rig *r = *state;
  LAUNCH(r, "wait_alone", 2, VALUE(int32_t, false));
  CALL(r, queue_wait, r->queue);
  LAUNCH(r, "wait_alone", 2, VALUE(int32_t, true));
  rig_assert_caught(r, "kernel 'wait_alone'*need YOKE_TEAM");
}

static void shared_memory_is_poisoned_and_bounded(void **state) {
  rig *r = *state;
  r->shared_bytes = 4 * sizeof(int32_t);
  int32_t *x = rig_counting(r, 2 * TEAMS);
  LAUNCH(r, "peek_shared", TEAMS, VALUE(int32_t, 3), RANGE(READ_WRITE, x, 2 * TEAMS));
  const int32_t *seen = rig_fetch(r, x, 2 * TEAMS);
  for (int i = 0; i < 2 * TEAMS; i++) assert_int_equal(seen[i], POISON);
  LAUNCH(r, "peek_shared", TEAMS, VALUE(int32_t, 4), RANGE(READ_WRITE, x, 2 * TEAMS));
  rig_assert_caught(r, "kernel 'peek_shared'*beyond the launch's shared_bytes");
}

static void overflowing_the_stack(void **state) {
  rig *r = *state;
  int32_t *x = rig_counting(r, 1);
  LAUNCH(r, "hoard", 1, VALUE(int32_t, 0), RANGE(WRITE, x, 1));
  rig_assert_caught(r, "kernel 'hoard'*");
}

// Checks that each of `count` sites runs once, and gives their order.
static const int32_t *list_order(rig *r, const char *kernel, const int64_t size[3], int count) {
  int32_t *counter = rig_counting(r, 1), *list = rig_allocate(r, YOKE_MEMORY_DEVICE, count);
  rig_launch(r, kernel, size,
             (const yoke_parameter[]){RANGE(READ_WRITE, counter, 1), RANGE(WRITE, list, count)}, 2);
  const int32_t *order = rig_fetch(r, list, count);
  bool seen[MEMBERS] = {false};
  for (int i = 0; i < count; i++) {
    assert_in_range(order[i], 0, count - 1);
    assert_false(seen[order[i]]);
    seen[order[i]] = true;
  }
  return order;
}

static void every_item_of_any_grid_runs_once(void **state) {
  for (unsigned trial = 0, seed = 1; trial < 100; trial++) {
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++) size[axis] = 1 + rand_r(&seed) % 7;
    list_order(*state, "list_items", size, (int)(size[0] * size[1] * size[2]));
  }
}

static void the_seed_alone_decides_the_order(void **state) {
  rig *r = *state;
  for (int teams = 0; teams < 2; teams++) {
    int32_t orders[3][MEMBERS];
    for (int run = 0; run < 3; run++) {
      setenv("YOKE_CHECK_SEED", run < 2 ? "1" : "2", true);
      rig_reopen(r);
      r->team_size = TEAM;
      const int64_t size[3] = {teams ? TEAMS : MEMBERS, 1, 1};
      memcpy(orders[run], list_order(r, teams ? "list_members" : "list_items", size, MEMBERS),
             sizeof *orders);
    }
    assert_true(count_misplaced(orders[0], MEMBERS, MEMBERS) > MEMBERS * 9 / 10);
    assert_memory_equal(orders[0], orders[1], sizeof *orders);
    assert_memory_not_equal(orders[0], orders[2], sizeof *orders);
  }
}

static void bad_settings_are_refused(void **state) {
  rig *r = *state;
  static const char *const settings[][2] = {{"YOKE_CHECK_SEED", "-1"},
                                            {"YOKE_CHECK_SEED", "99999999999999999999"},
                                            {"YOKE_CHECK_LANES", "16"}};
  for (int i = 0; i < YOKE_COUNT(settings); i++) {
    yoke_device *device;
    setenv(settings[i][0], settings[i][1], true);
    assert_int_equal(r->backend->open(&r->error, NULL, 1, &device), YOKE_BAD_INPUT);
    assert_non_null(strstr(r->error.message, settings[i][0]));
    unsetenv(settings[i][0]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      RIG_TEST(leaving_out_any_barrier),
      RIG_TEST(returning_before_a_barrier),
      RIG_TEST(waiting_at_different_barriers),
      RIG_TEST(leaving_lanes_out_of_a_lane_operation),
      RIG_TEST(waiting_in_a_flat_kernel),
      RIG_TEST(shared_memory_is_poisoned_and_bounded),
      RIG_TEST(overflowing_the_stack),
      RIG_TEST(every_item_of_any_grid_runs_once),
      RIG_TEST(the_seed_alone_decides_the_order),
      RIG_TEST(bad_settings_are_refused)}; // last: it unsets the lanes
  return RUN_RIG_TESTS(tests);
}
