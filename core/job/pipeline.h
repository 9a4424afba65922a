// The life of a job's stages. All but `destroy` are collective over the world, and return the same
// status on every rank.
#ifndef YOKE_JOB_PIPELINE_H
#define YOKE_JOB_PIPELINE_H

#include "job/job.h"

// Fails unless all ranks hold the same plugin files.
yoke_status yoke_pipeline_compare(const yoke_job *job, yoke_session *session);

yoke_status yoke_pipeline_create(yoke_job *job, yoke_session *session);
yoke_status yoke_pipeline_run(yoke_job *job);
// Takes a job in any state.
void yoke_pipeline_destroy(yoke_job *job);

#endif
