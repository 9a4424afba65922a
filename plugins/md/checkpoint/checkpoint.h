// md's part of a checkpoint, which is always taken between two steps of a run, a minimisation or a
// rerun. docs/architecture.md says how a restart gets back there. All of this is collective.
#ifndef MD_CHECKPOINT_CHECKPOINT_H
#define MD_CHECKPOINT_CHECKPOINT_H

#include "checkpoint/journal.h"

// The state of the command that runs, if it has any of its own.
typedef struct md_own_state {
  yoke_status (*keep)(void *context, yoke_checkpoint *checkpoint);
  void *context;
} md_own_state;

// Zero at first.
typedef struct md_checkpoints {
  md_journal journal;
  md_scene prepared; // that the run in hand was prepared in
  bool due;
  bool is_wished;         // by `restart`, at this step
  double affordable_from; // the stage's seconds from which such a wish is granted
  md_own_state own;
} md_checkpoints;

// Between steps: finds out whether one is due. If so, `offer` has to come before the next step.
yoke_status md_checkpoint_look(md_simulation *simulation, bool *due);
// After the output of a step: takes one if it is due, or wished and affordable. YOKE_STOPPED ends
// the job.
yoke_status md_checkpoint_offer(md_simulation *simulation, md_own_state own);
// The plugin's `save`.
yoke_status md_checkpoint_save(md_simulation *simulation, yoke_checkpoint *checkpoint);

// A simulation that is `resuming` takes these three in their order, from the job's checkpoint.
// Before the script: brings back the system, the variables and all definitions.
yoke_status md_resume_definitions(md_simulation *simulation);
// In the command that ran, in place of md_run_open and md_run_prepare.
yoke_status md_resume_preparation(md_simulation *simulation, const md_words *words);
// In place of md_dynamics_start and md_run_begin. It ends `resuming`.
yoke_status md_resume_run(md_simulation *simulation, md_own_state own);

// model.c
extern const md_member md_list_rule_members[];
yoke_status md_keep_model(md_simulation *simulation, yoke_checkpoint *checkpoint);

#endif
