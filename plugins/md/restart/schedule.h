// The restart command: restart files in the course of a run, each with a checkpoint of the job.
#ifndef MD_RESTART_SCHEDULE_H
#define MD_RESTART_SCHEDULE_H

#include "script/command.h"

#include <limits.h>

typedef struct md_restart_series {
  int64_t every;           // 0 for none, unless there is a variable
  char variable[128];      // if not empty, it gives the next step instead
  int64_t next_step;       // in a run
  char names[2][PATH_MAX]; // as the script has them; they take turns
  int turn;
} md_restart_series;

// Zero at first. As in LAMMPS, numbered files and a pair that takes turns may be written together.
typedef struct md_restart_schedule {
  md_restart_series numbered, pair;
} md_restart_schedule;

yoke_status md_command_restart(md_simulation *simulation, md_words *words);

// The first step after model.step at which a file is due, or INT64_MAX.
int64_t md_restart_next_step(const md_simulation *simulation);
// Collective. Call it at a run's first step and at each `next_step`; other steps do no harm.
yoke_status md_restart_write_due(md_simulation *simulation, const md_words *words);
// Collective.
yoke_status md_restart_schedule_keep(md_simulation *simulation, yoke_checkpoint *checkpoint);

#endif
