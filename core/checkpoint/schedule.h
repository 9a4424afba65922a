// When checkpoints are due, and when the job stops. It reads no clock and knows no rank: all that
// it is told is the same on every rank, and so is all that it decides.
#ifndef YOKE_CHECKPOINT_SCHEDULE_H
#define YOKE_CHECKPOINT_SCHEDULE_H

#include <yoke/base.h>

// What the user has asked for. Times are in seconds, and each member is 0 where it is not wanted.
typedef struct yoke_timetable {
  double interval, limit;
  bool at_every_point;
  int64_t last_point;
} yoke_timetable;

// What the ranks have agreed on at a meeting.
typedef struct yoke_news {
  double now; // since the program started
  int stop_signal;
  bool checkpoint_signal;
} yoke_news;

typedef enum yoke_stop {
  YOKE_GO_ON,
  YOKE_STOP_BY_SIGNAL,
  YOKE_STOP_FOR_LIMIT,
  YOKE_STOP_AT_POINT
} yoke_stop;

// Starts zeroed but for the timetable.
typedef struct yoke_schedule {
  yoke_timetable timetable;
  bool is_due;
  yoke_stop stop;
  int stop_signal;
  double cost; // of the slowest checkpoint, in this run or an earlier one

  int64_t points;
  int stride, unmet; // points from one meeting to the next, and since the last
  double met, longest_gap, secured;
} yoke_schedule;

bool yoke_timetable_is_empty(const yoke_timetable *timetable);

// A new stage has its own pace.
void yoke_schedule_change_pace(yoke_schedule *schedule);
// Counts a point. True if the ranks are to meet at it.
bool yoke_schedule_pass_point(yoke_schedule *schedule);
void yoke_schedule_meet(yoke_schedule *schedule, const yoke_news *news);
// After a checkpoint that took `seconds`. It serves for the signals that came meanwhile too.
void yoke_schedule_secure(yoke_schedule *schedule, const yoke_news *news, double seconds);

#endif
