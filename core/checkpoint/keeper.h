// Runs a job's list of stages from its start or from a checkpoint, and takes the checkpoints.
// All but `release` are collective over the world, and come in this order.
#ifndef YOKE_CHECKPOINT_KEEPER_H
#define YOKE_CHECKPOINT_KEEPER_H

#include "checkpoint/schedule.h"
#include "checkpoint/signals.h"
#include "checkpoint/snapshot.h"

// Starts zeroed but for its open signals, and does not move.
typedef struct yoke_keeper {
  yoke_signals signals;
  yoke_session *session;
  yoke_job *job;
  const yoke_trait *traits;
  yoke_schedule schedule;
  const char *output, *path; // of the output and its checkpoint

  bool was_complete; // the output that was to be continued
  yoke_bookmark bookmark;
  yoke_checkpoint_file origin; // that a restart reads
  yoke_job_node *running;      // the stage of the list that is inside `run`
} yoke_keeper;

// Once the job is described.
yoke_status yoke_keeper_prepare(yoke_keeper *keeper, yoke_session *session, yoke_job *job,
                                const yoke_timetable *timetable);
// For a restart from `file`, a checkpoint or an output: opens the checkpoint, and points
// `destination` at the output that goes on. Sets `was_complete` instead if nothing is left to do.
yoke_status yoke_keeper_recall(yoke_keeper *keeper, const char *file,
                               yoke_destination *destination);
// For a fresh run: refuses to take an output that could be continued, unless by force.
yoke_status yoke_keeper_protect(yoke_keeper *keeper, const yoke_destination *destination);
// Once the stages are created: refuses a timetable that they cannot meet.
yoke_status yoke_keeper_vet(yoke_keeper *keeper);
// Once the output is open. On YOKE_STOPPED, the session's message says why.
yoke_status yoke_keeper_run(yoke_keeper *keeper);
// Once the output is complete: removes the checkpoint.
void yoke_keeper_discard(yoke_keeper *keeper);

// Takes a keeper in any state.
void yoke_keeper_release(yoke_keeper *keeper);

// For this folder's own files. Local. Sets `output` and `path`.
yoke_status yoke_keeper_name_files(yoke_keeper *keeper, const char *output);

#endif
