// Stores what turns a run's fitted points into an asymmetry, as attributes of its set.
#include "fitting/job.h"

#include <stdio.h>
#include <string.h>

static yoke_status resolve(void *context, const yoke_symbol *symbol, const double *arguments,
                           double *value) {
  (void)arguments;
  const musr_job *job = context;
  *value = job->parameters[strtol(symbol->text + 1, NULL, 10) - 1].value;
  return YOKE_OK;
}

static yoke_status evaluate_function(musr_job *job, const musr_part *part, int index,
                                     double *value) {
  static const yoke_name names[] = {{.text = "p*"}, {0}};
  char name[16];
  snprintf(name, sizeof name, "fun%d", index + 1);
  const yoke_definition *function = part->definitions;
  while (strcmp(function->name, name) != 0) function++;
  yoke_formula *formula;
  YOKE_TRY(yoke_formula_parse(
      job->stage, YOKE_SPEC(yoke_formula_spec, .text = function->text, .names = names), &formula));
  const yoke_status status = yoke_formula_evaluate(formula, resolve, job, value);
  yoke_formula_destroy(formula);
  return status;
}

// `value` is for a run that has no such reference.
static yoke_status store(musr_job *job, int run, const char *name, musr_reference reference,
                         double value) {
  const musr_part *part = &job->parts[run];
  reference = musr_resolve(&job->input->runs[run], reference);
  if (reference.kind == MUSR_PARAMETER) value = job->parameters[reference.index].value;
  if (reference.kind == MUSR_FUNCTION)
    YOKE_TRY(evaluate_function(job, part, reference.index, &value));
  char group[sizeof "sets/" + sizeof part->name];
  snprintf(group, sizeof group, "sets/%s", part->name);
  return yoke_attribute_numbers(job->stage, group, name, YOKE_DOUBLE, &value, YOKE_AS_SCALAR);
}

yoke_status musr_describe_runs(musr_job *job) {
  const musr_reference none = {.kind = MUSR_ABSENT};
  for (int r = 0; r < job->input->run_count; r++) {
    const musr_run *run = &job->input->runs[r];
    const musr_spectrum *spectrum = &job->parts[r].spectrum;
    YOKE_TRY(store(job, r, "scale", none, spectrum->scale));
    if (run->type == MUSR_SINGLE_HISTOGRAM) {
      YOKE_TRY(store(job, r, "norm", run->norm, 1));
      YOKE_TRY(store(job, r, "lifetime", run->lifetime, strtod(MUSR_MUON_LIFETIME, NULL)));
      YOKE_TRY(store(job, r, "background", run->fitted_background, spectrum->background));
    } else if (run->type == MUSR_ASYMMETRY) {
      YOKE_TRY(store(job, r, "alpha", run->alpha, 1));
      YOKE_TRY(store(job, r, "beta", run->beta, 1));
    }
  }
  return YOKE_OK;
}
