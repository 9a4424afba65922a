// What must be the same for a job to continue from a checkpoint: stages, options and input files.
#ifndef YOKE_CHECKPOINT_IDENTITY_H
#define YOKE_CHECKPOINT_IDENTITY_H

#include "job/job.h"

typedef struct yoke_trait yoke_trait;

// Local. Describes the job before its stages are created, in its arena. Only the first rank's
// description counts, and only that rank reads files.
yoke_status yoke_identity_describe(const yoke_job *job, bool reads_files,
                                   const yoke_trait **traits);

// Collective. Saves the traits, or refuses the first that differs from the checkpoint's.
yoke_status yoke_identity_keep(const yoke_trait *traits, yoke_checkpoint *checkpoint);

#endif
