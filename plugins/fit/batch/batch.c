#include "batch/batch.h"

#include "batch/chunks.h"
#include "job/shares.h"

enum { USUAL_KEPT_MB = 256 };

struct fit_batch {
  batch_problem problem;
  batch_results results; // for later stages
  batch_chunks chunks;
  batch_output output;
  bool keeps;   // its results, rather than storing them chunk by chunk
  bool resumes; // the next run goes on from a checkpoint
  double start; // on the stage's clock
};

// Of the inputs with rows for each fit.
static bool all_come_from_a_file(const batch_problem *problem) {
  for (int k = 0; k < problem->input_count; k++)
    if (problem->inputs[k].layout != BATCH_SHARED && problem->inputs[k].column->buffer)
      return false;
  return true;
}

yoke_status fit_batch_create(yoke_stage *stage, fit_batch **batch) {
  fit_batch *self = *batch = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  batch_problem *problem = &self->problem;
  YOKE_TRY(batch_problem_read(stage, problem));
  bool has_buffers = false;
  for (int k = 0; k < problem->input_count; k++) has_buffers |= !!problem->inputs[k].column->buffer;
  batch_share share;
  if (!has_buffers) YOKE_TRY(batch_inputs_share_out(problem, &share)); // for its checks
  YOKE_TRY(batch_results_create(problem, "", &self->results));
  YOKE_TRY(batch_summary_create(problem, &self->output.summary));
  return batch_chunks_create(problem, &self->chunks);
}

// A buffer's fits are in memory already, but a file can be of any size.
static bool keeps_results(const fit_batch *batch, int64_t total) {
  yoke_stage *stage = batch->problem.stage;
  const yoke_value *keep = yoke_stage_option(stage, "keep_mb");
  const double room =
      1e6 * (keep ? yoke_value_real(keep) : USUAL_KEPT_MB) * yoke_comm_size(yoke_stage_comm(stage));
  return !all_come_from_a_file(&batch->problem) ||
         (double)total * (double)batch_results_fit_bytes(&batch->results) <= room;
}

// On other ranks than before, it is the checkpoint that has shared the fits out.
static yoke_status follow_results(const fit_batch *batch, batch_share *share) {
  const int64_t own = yoke_buffer_rows(batch->results.buffers[BATCH_STATUS]);
  fit_share part = {0};
  YOKE_TRY(fit_locate_part(batch->problem.stage, own, &part));
  *share = (batch_share){part.rows, part.first, part.count};
  return YOKE_OK;
}

yoke_status fit_batch_run(fit_batch *batch) {
  yoke_stage *stage = batch->problem.stage;
  batch_output *output = &batch->output;
  batch_share share;
  YOKE_TRY(batch_inputs_share_out(&batch->problem, &share));
  if (!output->stage) YOKE_TRY(batch_output_open(&batch->problem, &batch->results, output));
  if (!batch->resumes) batch->keeps = keeps_results(batch, share.total);
  const bool keeps = batch->keeps;
  if (batch->resumes && keeps) YOKE_TRY(follow_results(batch, &share));
  if (!keeps)
    yoke_stage_say(stage, "the results are larger than 'keep_mb', so later stages get none");

  if (!batch->resumes) batch->start = yoke_stage_seconds(stage);
  YOKE_TIMED(stage, "minimise",
             keeps ? batch_chunks_keep(&batch->chunks, share, batch->resumes, &batch->results)
                   : batch_chunks_pass_on(&batch->chunks, share.total, output));
  double seconds = yoke_stage_seconds(stage) - batch->start;
  YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(stage), YOKE_MAXIMUM, YOKE_DOUBLE, &seconds, 1));
  YOKE_TRY(yoke_dataset_append(output->seconds, &seconds, 1));

  if (keeps) YOKE_TIMED(stage, "store", batch_output_add(output, &batch->results));
  return batch_summary_print(&output->summary);
}

// Under `each` checkpoints come between runs, and only the latest results matter.
yoke_status fit_batch_keep(fit_batch *batch, yoke_checkpoint *checkpoint) {
  yoke_stage *stage = batch->problem.stage;
  if (yoke_stage_is_child(stage)) return batch_results_keep(&batch->results, checkpoint);
  double seconds = yoke_stage_seconds(stage) - batch->start;
  YOKE_TRY(YOKE_KEEP(checkpoint, "seconds", YOKE_DOUBLE, seconds));
  YOKE_TRY(YOKE_KEEP(checkpoint, "keeps", YOKE_BYTE, batch->keeps));
  if (yoke_checkpoint_restores(checkpoint)) {
    batch->resumes = true;
    batch->start = yoke_stage_seconds(stage) - seconds;
  }
  if (batch->keeps) return batch_results_keep(&batch->results, checkpoint);
  YOKE_TRY(YOKE_KEEP(checkpoint, "stored", YOKE_INT64, batch->chunks.stored));
  return batch_summary_keep(&batch->output.summary, checkpoint);
}

void fit_batch_destroy(fit_batch *batch) { free(batch); }
