// The timeline's clock and its bounds. Runs on three ranks of one node, which share a true clock.
#include "support/fixture.h"
#include "timing/timeline.h"

#include <math.h>
#include <time.h>

// When this rank's timers started, on the node's clock: between the two.
static void find_origin(const yoke_timers *timers, double origin[2]) {
  const double before = yoke_timers_now(timers);
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  const double seconds = (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
  origin[0] = seconds - yoke_timers_now(timers);
  origin[1] = seconds - before;
}

static void the_true_offset_is_within_the_error(void **state) {
  yoke_stage *stage = *state;
  double own[2], first[2];
  find_origin(stage->session->timers, own);
  find_origin(stage->session->timers, first);
  ASSERT_OK(stage, yoke_comm_broadcast(stage->comm, 0, first, sizeof first));
  yoke_alignment found;
  ASSERT_OK(stage, yoke_alignment_measure(stage->session, &found));
  assert_true(found.offset + found.error >= own[0] - first[1] - 1e-9);
  assert_true(found.offset - found.error <= own[1] - first[0] + 1e-9);
  const yoke_alignment early = {10, 1, 0}, late = {30, 2, 0};
  assert_true(fabs(yoke_alignment_apply(&early, &late, 15) - 16.25) < 1e-12);
}

static void spans_and_names_are_bounded(void **state) {
  yoke_stage *stage = *state;
  yoke_timeline *timeline = NULL;
  ASSERT_OK(stage, yoke_timeline_create(stage->session, &timeline));
  char name[16];
  for (int k = 0; k < timeline->capacity; k++) {
    snprintf(name, sizeof name, "%d", k % 3000);
    const yoke_span_of_time *span = yoke_timeline_add(timeline, name, YOKE_HOST_TRACK, k, 0);
    assert_string_equal(timeline->names[span->name],
                        k % 3000 < YOKE_TIMELINE_NAMES - 1 ? name : "other");
  }
  assert_null(yoke_timeline_add(timeline, "more", YOKE_HOST_TRACK, 0, 0));
  free(timeline);
}

int main(void) {
  const struct CMUnitTest tests[] = {STAGE_TEST(the_true_offset_is_within_the_error),
                                     STAGE_TEST(spans_and_names_are_bounded)};
  return RUN_STAGE_TESTS(tests);
}
