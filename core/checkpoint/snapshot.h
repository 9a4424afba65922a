// What a checkpoint holds. All but `close` are collective, and return one status on all ranks.
#ifndef YOKE_CHECKPOINT_SNAPSHOT_H
#define YOKE_CHECKPOINT_SNAPSHOT_H

#include "checkpoint/entries.h"
#include "checkpoint/identity.h"
#include "store/file.h"

// How far a job has come.
typedef struct yoke_bookmark {
  int32_t stage;     // the index of the first stage of the list that has not finished
  int32_t has_begun; // whether that one is under way
  yoke_seal seal;
  double cost; // seconds of the slowest checkpoint before this one
} yoke_bookmark;

// Saves the stages, seals the output into `bookmark`, and replaces the file at `path`.
yoke_status yoke_snapshot_write(yoke_job *job, const yoke_trait *traits, const char *path,
                                yoke_bookmark *bookmark);

// Opens a file that has its session and path set, and refuses it unless it is of this job.
yoke_status yoke_snapshot_open(yoke_checkpoint_file *file, const yoke_job *job,
                               const yoke_trait *traits, yoke_bookmark *bookmark);
yoke_status yoke_snapshot_restore(yoke_checkpoint_file *file, yoke_job *job,
                                  const yoke_bookmark *bookmark);
// Takes a file in any state.
void yoke_snapshot_close(yoke_checkpoint_file *file);

#endif
