#include "checkpoint/schedule.h"

#include <math.h>

// Open MPI 5 kills ranks a quarter of a second after it has sent them SIGTERM.
static const double seconds_between_meetings = 0.05;
// Points may grow slower at any time, and no rank can call a meeting on its own.
enum { LONGEST_STRIDE = 32 };
// Only a checkpoint tells how long one takes, so one is tried at this share of a time limit.
static const double trial_share = 0.8;

bool yoke_timetable_is_empty(const yoke_timetable *timetable) {
  return !timetable->interval && !timetable->limit && !timetable->at_every_point &&
         !timetable->last_point;
}

void yoke_schedule_change_pace(yoke_schedule *schedule) { schedule->stride = schedule->unmet = 0; }

bool yoke_schedule_pass_point(yoke_schedule *schedule) {
  const yoke_timetable *timetable = &schedule->timetable;
  if (++schedule->points == timetable->last_point && !schedule->stop)
    schedule->stop = YOKE_STOP_AT_POINT;
  if (schedule->stop || timetable->at_every_point) schedule->is_due = true;
  return ++schedule->unmet >= schedule->stride;
}

// For coming to the next meeting, a checkpoint on a busier disk, and the launcher's start and end.
static double reserve(const yoke_schedule *schedule) {
  return schedule->longest_gap + 2 * schedule->cost + 1 + fmin(schedule->timetable.limit / 100, 30);
}

static void consider_stop(yoke_schedule *schedule, const yoke_news *news) {
  const double limit = schedule->timetable.limit;
  schedule->stop_signal = news->stop_signal;
  if (news->stop_signal)
    schedule->stop = YOKE_STOP_BY_SIGNAL;
  else if (limit && news->now + reserve(schedule) >= limit)
    schedule->stop = YOKE_STOP_FOR_LIMIT;
}

static void adapt_stride(yoke_schedule *schedule, double now) {
  if (schedule->stride) {
    const double gap = now - schedule->met;
    const double fitting = schedule->unmet * seconds_between_meetings / fmax(gap, 1e-9);
    schedule->stride = (int)fmax(1, fmin(fitting, fmin(2 * schedule->stride, LONGEST_STRIDE)));
    schedule->longest_gap = fmax(schedule->longest_gap, gap);
  } else {
    schedule->stride = 1;
  }
  schedule->unmet = 0;
  schedule->met = now;
}

void yoke_schedule_meet(yoke_schedule *schedule, const yoke_news *news) {
  const yoke_timetable *timetable = &schedule->timetable;
  adapt_stride(schedule, news->now);
  consider_stop(schedule, news);
  const bool is_periodic =
      timetable->interval && news->now >= schedule->secured + timetable->interval;
  const bool is_trial =
      timetable->limit && !schedule->secured && news->now >= trial_share * timetable->limit;
  if (schedule->stop || news->checkpoint_signal || is_periodic || is_trial) schedule->is_due = true;
}

void yoke_schedule_secure(yoke_schedule *schedule, const yoke_news *news, double seconds) {
  schedule->cost = fmax(schedule->cost, seconds);
  schedule->secured = schedule->met = news->now;
  schedule->unmet = 0;
  schedule->is_due = false;
  consider_stop(schedule, news);
}
