// Writes a run's THEORY, FUNCTIONS and fit type as a formula of t, for the fit plugin.
#include "fitting/job.h"
#include "msr/functions.h"
#include "theory/theory.h"

#include <string.h>

typedef struct symbol {
  char text[16];
} symbol;

static symbol symbol_of(const musr_run *run, musr_reference reference, const char *otherwise) {
  symbol name;
  reference = musr_resolve(run, reference);
  if (reference.kind == MUSR_ABSENT)
    snprintf(name.text, sizeof name.text, "%s", otherwise);
  else
    snprintf(name.text, sizeof name.text, reference.kind == MUSR_PARAMETER ? "p%d" : "fun%d",
             reference.index + 1);
  return name;
}

static void write_theory(FILE *text, musr_job *job, const musr_run *run) {
  const musr_input *input = job->input;
  for (const musr_term *term = input->terms; term < input->terms + input->term_count; term++) {
    symbol names[MUSR_THEORY_MAX_ARGUMENTS];
    const char *arguments[MUSR_THEORY_MAX_ARGUMENTS];
    for (int k = 0; k < term->argument_count; k++) {
      names[k] = symbol_of(run, term->arguments[k], "");
      arguments[k] = names[k].text;
    }
    if (term > input->terms) fputs(term->summand == term[-1].summand ? " * " : " + ", text);
    musr_theory_write_call(text, term->theory, "t", arguments, term->argument_count, &job->quirks);
  }
}

static void write_signal(FILE *text, musr_job *job, const musr_run *run) {
  (void)job;
  if (run->type == MUSR_SINGLE_HISTOGRAM) {
    fprintf(text, "%s * exp(-t / %s) * (1 + theory) + %s", symbol_of(run, run->norm, "1").text,
            symbol_of(run, run->lifetime, MUSR_MUON_LIFETIME).text,
            symbol_of(run, run->fitted_background, "background").text);
  } else if (run->type == MUSR_ASYMMETRY) {
    const symbol a = symbol_of(run, run->alpha, "1"), b = symbol_of(run, run->beta, "1");
    fprintf(text, "((%s * %s + 1) * theory - (%s - 1)) / ((%s + 1) - (%s * %s - 1) * theory)",
            a.text, b.text, a.text, a.text, a.text, b.text);
  } else {
    fputs("theory", text);
  }
}

static yoke_status out_of_memory(const musr_job *job) {
  return yoke_stage_fail(job->stage, YOKE_FAILED, "out of host memory for a run's model");
}

static yoke_status define(musr_job *job, const musr_run *run, const char *name, const char *origin,
                          void (*write)(FILE *, musr_job *, const musr_run *),
                          yoke_definition *definition) {
  char *text = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&text, &size);
  if (!stream) return out_of_memory(job);
  write(stream, job, run);
  const bool written = fclose(stream) == 0;
  *definition = (yoke_definition){strdup(name), text, origin};
  return written && definition->name ? YOKE_OK : out_of_memory(job);
}

static bool refers_to(musr_reference reference, int function) {
  return reference.kind == MUSR_FUNCTION && reference.index == function;
}

// One that a run does not use may speak of maps or metadata which that run lacks.
static bool uses_function(const musr_input *input, const musr_run *run, int function) {
  bool used = refers_to(run->norm, function) || refers_to(run->alpha, function);
  for (const musr_term *term = input->terms; term < input->terms + input->term_count; term++)
    for (int k = 0; k < term->argument_count; k++) used |= refers_to(term->arguments[k], function);
  return used;
}

static yoke_status define_functions(musr_job *job, const musr_run *run, const musr_data *data,
                                    const char *const *names, const char *origin,
                                    yoke_definition *definition) {
  const musr_input *input = job->input;
  for (int k = 0; k < input->function_count; k++) {
    if (!uses_function(input, run, k)) continue;
    char *formula = NULL;
    YOKE_TRY(
        musr_function_formula(job->stage, input, &input->functions[k], run, data, names, &formula));
    const symbol name = symbol_of(run, (musr_reference){.kind = MUSR_FUNCTION, .index = k}, "");
    *definition = (yoke_definition){strdup(name.text), formula, origin};
    if (!definition++->name) return out_of_memory(job);
  }
  return YOKE_OK;
}

yoke_status musr_write_model(musr_job *job, const musr_run *run, const musr_data *data,
                             musr_part *part) {
  const musr_input *input = job->input;
  if (asprintf(&part->origin, "%s:%d", input->path, run->line) < 0) {
    part->origin = NULL;
    return out_of_memory(job);
  }
  // The likelihood leaves out a bin where the signal is not positive: there the data is the model.
  part->model = input->likelihood ? "signal <= 0 ? observed : signal" : "signal";
  part->definitions =
      yoke_stage_allocate(job->stage, input->function_count + 3, sizeof *part->definitions);
  if (!part->definitions) return YOKE_FAILED;
  YOKE_TRY(define(job, run, "theory", part->origin, write_theory, &part->definitions[0]));
  YOKE_TRY(define(job, run, "signal", part->origin, write_signal, &part->definitions[1]));

  symbol *symbols = yoke_stage_allocate(job->stage, input->parameter_count, sizeof *symbols);
  const char **names = yoke_stage_allocate(job->stage, input->parameter_count, sizeof *names);
  yoke_status status = YOKE_FAILED;
  if (symbols && names) {
    for (int k = 0; k < input->parameter_count; k++) {
      symbols[k] = symbol_of(run, (musr_reference){.kind = MUSR_PARAMETER, .index = k}, "");
      names[k] = symbols[k].text;
    }
    status = define_functions(job, run, data, names, part->origin, &part->definitions[2]);
  }
  free(symbols);
  free(names);
  return status;
}
