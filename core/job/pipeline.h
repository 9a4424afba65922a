// The life of a job's stages. All but the last two are collective over the world, and return the
// same status on every rank.
#ifndef YOKE_JOB_PIPELINE_H
#define YOKE_JOB_PIPELINE_H

#include "job/job.h"

// Fails unless all ranks hold the same plugin files.
yoke_status yoke_pipeline_compare(const yoke_job *job, yoke_session *session);

yoke_status yoke_pipeline_create(yoke_job *job, yoke_session *session);
// For each stage of the list in turn. A stop at a checkpoint shows only in the job's `has_stopped`.
yoke_status yoke_pipeline_run(yoke_job_node *node);
yoke_status yoke_pipeline_finish(yoke_job_node *node);
// Takes a job in any state.
void yoke_pipeline_destroy(yoke_job *job);

// Local. Makes what a plugin's callback returned a status of the job, with a message if it failed.
yoke_status yoke_node_blame(const yoke_job_node *node, const char *callback, yoke_status status);

#endif
