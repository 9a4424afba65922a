// Runs, and their clocks. run.c has the command, run_parts.c what it shares with rerun and
// minimize, and run_report.c prints what surrounds the rows.
#ifndef MD_SCRIPT_RUN_H
#define MD_SCRIPT_RUN_H

#include "script/command.h"

// Formulas hold steps as doubles, which are exact up to here.
#define MD_LAST_STEP (INT64_C(1) << 53)

typedef struct md_clock {
  int64_t step;
  double seconds, cpu_seconds;
} md_clock;

// Of the run in hand, or else the latest.
typedef struct md_run {
  int64_t count; // of runs so far, this one included
  bool active, minimising;
  bool pausing;   // for the commands after `every`
  bool resumable; // no command since the latest run could have changed its state
  int64_t first, last;
  int64_t start, stop;  // of the longer stretch that the run is part of
  int64_t atoms_before; // its first list build may lose some
  int64_t atoms;        // at its first step
  bool warned_of_loss;
  md_clock at_first, at_last_row;
  md_statistics before; // what the engine had counted by the first step

  // The simulated time at the step when it was last set.
  double base_time;
  int64_t base_step;
  bool has_minimised;   // since the latest run
  bool step_is_unknown; // to a rehearsal, after a minimisation
} md_run;

extern const md_command md_run_commands[];

static inline int64_t md_earlier(int64_t a, int64_t b) { return a < b ? a : b; }

// The simulated time.
double md_run_time(const md_simulation *simulation);
void md_run_set_time(md_simulation *simulation, double time);

// The parts of a run, for other commands that are runs too. All are collective.
// Makes a run from the step in hand to `last` the active one.
void md_run_open(md_simulation *simulation, int64_t last, bool minimising);
// Turns what the commands have said into a model that the engine can run.
yoke_status md_run_prepare(md_simulation *simulation, const md_words *words);
// All of a run that a rehearsal does, `prepare` included.
yoke_status md_run_rehearse(md_simulation *simulation, const md_words *words);
// Writes all that is due at the step in hand, and runs the children.
yoke_status md_run_observe(md_simulation *simulation, const md_words *words);
// With the first forces: prints the table's head, observes, and starts the clock.
yoke_status md_run_begin(md_simulation *simulation, const md_words *words);
// The next step at which `observe` has something to do.
int64_t md_run_next_due(const md_simulation *simulation);

md_clock md_run_clock(const md_simulation *simulation);
// On this rank's clock, since the run's first step.
double md_run_seconds(const md_simulation *simulation);
md_statistics md_run_statistics(const md_simulation *simulation);

// Collective. The lines before and after a run's thermo table.
yoke_status md_run_report_start(md_simulation *simulation);
yoke_status md_run_report_end(md_simulation *simulation, bool in_full);
// The last part of a full report: the ranks' atoms, and the lists.
yoke_status md_run_report_load(md_simulation *simulation);

#endif
