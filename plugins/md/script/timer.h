// The timer command's limit on wall-clock time.
#ifndef MD_SCRIPT_TIMER_H
#define MD_SCRIPT_TIMER_H

#include "script/command.h"

typedef struct md_timer {
  bool limited, expired;
  double deadline; // on rank 0's clock
  int64_t every;   // steps between looks at the clock; 0 is the default
} md_timer;

yoke_status md_command_timer(md_simulation *simulation, md_words *words);

// The first step after model.step at which to call `check`, or INT64_MAX.
int64_t md_timer_next_step(const md_simulation *simulation);
// Collective. Sets `expired` if the time is up, after which a run ends and later ones are passed
// over. A rehearsal has all the time it needs.
yoke_status md_timer_check(md_simulation *simulation);
// Collective. The seconds that are left: 0 if there are none, and also if there is no limit.
yoke_status md_timer_remaining(md_simulation *simulation, double *seconds);

#endif
