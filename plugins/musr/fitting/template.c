// Points a template's RUN lines at another run.
#include "fitting/job.h"

#include <stdio.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

typedef struct number {
  const char *start;
  int length;
} number;

// The longest group of digits in the file's name, and of equals the last: lem08_his_2279,
// EMU5989_v2.
static number find_run_number(const char *path) {
  const char *slash = strrchr(path, '/');
  number found = {0};
  for (const char *at = slash ? slash : path; (at = strpbrk(at, DIGITS));) {
    const int length = (int)strspn(at, DIGITS);
    if (length >= found.length) found = (number){at, length};
    at += length;
  }
  return found;
}

yoke_status musr_check_template(yoke_stage *stage, const musr_input *input) {
  const number first = find_run_number(input->runs[0].files[0].source.name);
  for (const musr_run *run = input->runs; run < input->runs + input->run_count; run++) {
    const number own = find_run_number(run->files[0].source.name);
    if (!own.length || own.length != first.length || run->file_count > 1 ||
        memcmp(own.start, first.start, own.length) != 0)
      return yoke_stage_fail(
          stage, YOKE_BAD_INPUT,
          "%s:%d: in a template, all RUN lines name one run by its number and "
          "none has an ADDRUN; otherwise list a file for each fit under `inputs`",
          input->path, run->line);
  }
  return YOKE_OK;
}

yoke_status musr_fill_template(musr_job *job) {
  musr_input *input = job->input;
  YOKE_TRY(musr_check_template(job->stage, input));
  job->run_names = yoke_stage_allocate(job->stage, input->run_count, sizeof *job->run_names);
  if (!job->run_names) return YOKE_FAILED;
  for (int r = 0; r < input->run_count; r++) {
    const char **name = &input->runs[r].files[0].source.name;
    const number old = find_run_number(*name);
    const size_t size = strlen(*name) + sizeof "2147483647";
    job->run_names[r] = yoke_stage_allocate(job->stage, size, 1);
    if (!job->run_names[r]) return YOKE_FAILED;
    snprintf(job->run_names[r], size, "%.*s%0*d%s", (int)(old.start - *name), *name, old.length,
             job->run, old.start + old.length);
    *name = job->run_names[r];
  }
  return YOKE_OK;
}
