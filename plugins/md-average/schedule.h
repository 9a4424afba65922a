// When a fix takes its samples: `repeat` of them, `every` steps apart, in windows that end at the
// multiples of `frequency`.
#ifndef MD_AVERAGE_SCHEDULE_H
#define MD_AVERAGE_SCHEDULE_H

#include "average.h"

typedef struct schedule {
  int64_t every, repeat, frequency;
  int64_t start;      // no window ends before it
  int64_t taken;      // samples of the window in hand
  int64_t next, seen; // the step of the next sample, and the latest that was asked about
} schedule;

// Takes Nevery, Nrepeat and Nfreq. A window may share up to `shared` samples with the next.
yoke_status schedule_take(md_words *words, int shared, schedule *plan);

// A window that the step has jumped out of, in a minimisation or by `reset_timestep`, is given up.
bool schedule_is_due(schedule *plan, const md_state *state);
// After each sample. Whether it completed a window.
bool schedule_advance(schedule *plan);
// Collective.
yoke_status schedule_keep(schedule *plan, yoke_checkpoint *checkpoint);

#endif
