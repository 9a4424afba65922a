// Writes the .msr file with the results in it.
#include "fitting/job.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_first_rank(const musr_job *job) {
  return yoke_comm_rank(yoke_stage_comm(job->stage)) == 0;
}

// `path` with `ending` in place of a final ".msr", for the caller to free; NULL with a message.
static char *with_ending(yoke_stage *stage, const char *path, const char *ending) {
  size_t stem = strlen(path);
  if (stem > 4 && strcasecmp(path + stem - 4, ".msr") == 0) stem -= 4;
  const size_t size = stem + strlen(ending) + 1;
  char *name = yoke_stage_allocate(stage, size, 1);
  if (name) snprintf(name, size, "%.*s%s", (int)stem, path, ending);
  return name;
}

static yoke_status check_writable(const musr_job *job) {
  char folder[PATH_MAX];
  snprintf(folder, sizeof folder, "%s", job->result_path);
  if (!is_first_rank(job)) return YOKE_OK;
  if (yoke_store_reserves(job->stage, job->result_path))
    return yoke_stage_fail(
        job->stage, YOKE_BAD_INPUT,
        "%s belongs to the run's own output; name another file with --set result=PATH",
        job->result_path);
  struct stat found;
  const bool is_folder = stat(job->result_path, &found) == 0 && S_ISDIR(found.st_mode);
  if (!is_folder && access(dirname(folder), W_OK) == 0) return YOKE_OK;
  return yoke_stage_fail(job->stage, YOKE_BAD_INPUT,
                         "%s cannot be written: %s; name another file with --set result=PATH",
                         job->result_path, strerror(is_folder ? EISDIR : errno));
}

// Beside the input by default, where its data files are found from.
yoke_status musr_choose_result_path(musr_job *job) {
  if (job->mode != MUSR_FIT) return YOKE_OK;
  const yoke_value *chosen = yoke_stage_option(job->stage, "result");
  char ending[32] = ".fit.msr";
  if (job->run != MUSR_OWN_RUN) snprintf(ending, sizeof ending, ".%d.fit.msr", job->run);
  job->result_path =
      chosen ? strdup(yoke_value_text(chosen)) : with_ending(job->stage, job->input->path, ending);
  if (!job->result_path) return yoke_stage_fail(job->stage, YOKE_FAILED, "out of host memory");
  return yoke_comm_agree(yoke_stage_comm(job->stage), check_writable(job));
}

// Whole or not at all.
static yoke_status replace_file(yoke_stage *stage, const char *path, const char *text,
                                size_t size) {
  char draft[PATH_MAX];
  snprintf(draft, sizeof draft, "%s.%d", path, (int)getpid());
  FILE *file = fopen(draft, "wx");
  bool written = file && fwrite(text, 1, size, file) == size;
  if (file) written &= fclose(file) == 0;
  if (written && rename(draft, path) == 0) return YOKE_OK;
  const int reason = errno;
  if (file) remove(draft);
  return yoke_stage_fail(stage, YOKE_FAILED, "%s cannot be written: %s", path, strerror(reason));
}

static yoke_status keep_input_if_replaced(const musr_job *job) {
  const musr_input *input = job->input;
  struct stat old, new;
  if (stat(input->path, &old) != 0 || stat(job->result_path, &new) != 0) return YOKE_OK;
  if (old.st_dev != new.st_dev || old.st_ino != new.st_ino) return YOKE_OK;
  char *path = with_ending(job->stage, input->path, ".mlog");
  const yoke_status status =
      path ? replace_file(job->stage, path, input->text, input->size) : YOKE_FAILED;
  free(path);
  return status;
}

static yoke_status write_text(const musr_job *job, musr_estimate *estimates,
                              musr_defaults *defaults) {
  const yoke_fit_result *result = job->fit->result(job->solver);
  for (int k = 0; k < job->input->parameter_count; k++) {
    const bool profiled = result->lower && isfinite(result->lower[k] + result->upper[k]);
    estimates[k] = (musr_estimate){.value = job->parameters[k].value,
                                   .fixed = job->parameters[k].fixed,
                                   .error = result->errors[k],
                                   .has_profile = profiled,
                                   .lower = profiled ? result->lower[k] : 0,
                                   .upper = profiled ? result->upper[k] : 0};
  }
  for (int r = 0; r < job->input->run_count; r++) defaults[r] = job->parts[r].spectrum.defaults;
  const musr_outcome outcome = {.estimates = estimates,
                                .defaults = defaults,
                                .run_names = (const char *const *)job->run_names,
                                .converged = result->converged,
                                .objective = result->objective,
                                .degrees_of_freedom = result->degrees_of_freedom,
                                .time = time(NULL)};
  char *text = NULL;
  size_t size = 0;
  YOKE_TRY(keep_input_if_replaced(job));
  YOKE_TRY(musr_rewrite(job->stage, job->input, &outcome, &text, &size));
  const yoke_status status = replace_file(job->stage, job->result_path, text, size);
  free(text);
  if (status == YOKE_OK) yoke_stage_say(job->stage, "wrote %s", job->result_path);
  return status;
}

yoke_status musr_write_result(musr_job *job) {
  if (!job->result_path || !job->fit->result(job->solver)->errors || !is_first_rank(job))
    return YOKE_OK;
  musr_estimate *estimates =
      yoke_stage_allocate(job->stage, job->input->parameter_count, sizeof *estimates);
  musr_defaults *defaults =
      yoke_stage_allocate(job->stage, job->input->run_count, sizeof *defaults);
  const yoke_status status =
      estimates && defaults ? write_text(job, estimates, defaults) : YOKE_FAILED;
  free(estimates);
  free(defaults);
  return status;
}
