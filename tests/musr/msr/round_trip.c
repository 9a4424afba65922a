#include "musr/msr/round_trip.h"

#include "msr/functions.h"
#include "runs/points.h"

#include <math.h>
#include <string.h>

enum { BINS = 300, HISTOGRAMS = 4, ROWS = 12 };

typedef struct journey {
  yoke_stage *stage;
  const musr_data *data[1 + MUSR_MAX_ADDRUNS];
  double counts[BINS];
  musr_histogram histograms[HISTOGRAMS];
  musr_column columns[2];
  musr_data files[2]; // of histograms, and of rows
  musr_spectrum spectra[MUSR_MAX_RUNS];
  musr_defaults defaults[MUSR_MAX_RUNS];
  musr_estimate estimates[MUSR_MAX_PARAMETERS];
} journey;

static void make_up_data(journey *j) {
  for (int bin = 0; bin < BINS; bin++) j->counts[bin] = bin < ROWS ? bin + 1 : bin * 7 % 23;
  for (int k = 0; k < HISTOGRAMS; k++)
    j->histograms[k] = (musr_histogram){k + 1, BINS - 9 * k, j->counts + 9 * k, 20.5 + k};
  j->columns[0] = j->columns[1] = (musr_column){"x", NULL, j->counts, j->counts};
  j->files[0] = (musr_data){.path = "bins",
                            .field = -5,
                            .energy = NAN,
                            .temperature_count = 1,
                            .histogram_count = HISTOGRAMS,
                            .histograms = j->histograms,
                            .bin_width = 5};
  j->files[1] = (musr_data){.path = "rows", .column_count = 2, .columns = j->columns, .rows = ROWS};
}

static bool is_named_refusal(yoke_stage *stage, yoke_status status) {
  return status == YOKE_BAD_INPUT && strncmp(yoke_stage_error(stage), "a.msr", 5) == 0;
}

static bool gives_formula(journey *j, const musr_input *input, const musr_function *function) {
  const char *names[MUSR_MAX_PARAMETERS];
  for (int i = 0; i < input->parameter_count; i++) names[i] = "pi";
  char *text;
  const yoke_status status =
      musr_function_formula(j->stage, input, function, input->runs, j->files, names, &text);
  if (status != YOKE_OK) return is_named_refusal(j->stage, status);
  yoke_formula *formula;
  const bool parses =
      yoke_formula_parse(j->stage, YOKE_SPEC(yoke_formula_spec, .text = text), &formula) == YOKE_OK;
  if (parses) yoke_formula_destroy(formula);
  free(text);
  return parses || strstr(yoke_stage_error(j->stage), "split it up"); // past one of its limits
}

static yoke_status prepare(journey *j, const musr_input *input, int index, musr_quirks *quirks,
                           musr_spectrum *spectrum) {
  const musr_run *run = &input->runs[index];
  for (int i = 0; i < run->file_count; i++) j->data[i] = &j->files[run->type == MUSR_XY];
  return musr_spectrum_prepare(j->stage, input, run, j->data, quirks, spectrum);
}

static bool gives_points(journey *j, const musr_input *input, int run, musr_quirks quirks) {
  musr_spectrum *spectrum = &j->spectra[run];
  musr_spectrum_free(spectrum);
  musr_points points;
  yoke_status status = prepare(j, input, run, &quirks, spectrum);
  j->defaults[run] = spectrum->defaults;
  if (status == YOKE_OK)
    status = musr_select_points(j->stage, spectrum, &input->runs[run].range, &quirks, &points);
  if (status != YOKE_OK) return is_named_refusal(j->stage, status);
  return points.first >= 0 && points.count > 0 && points.first + points.count <= spectrum->count;
}

static bool gives_same_points(journey *j, const musr_input *again, int run) {
  const musr_spectrum *before = &j->spectra[run];
  if (before->count == 0) return true;
  musr_spectrum after;
  if (prepare(j, again, run, &(musr_quirks){.reproduced = true}, &after) != YOKE_OK) return false;
  const size_t bytes = before->count * sizeof(double);
  const bool same = after.count == before->count && after.background == before->background &&
                    memcmp(after.x, before->x, bytes) == 0 &&
                    memcmp(after.y, before->y, bytes) == 0;
  musr_spectrum_free(&after);
  return same;
}

static bool is_same_fit(journey *j, const musr_input *input, const musr_input *again) {
  bool same = again->parameter_count == input->parameter_count &&
              again->term_count == input->term_count && again->run_count == input->run_count &&
              again->command_count == input->command_count;
  for (int i = 0; same && i < input->parameter_count; i++) {
    const musr_parameter *a = &input->parameters[i], *b = &again->parameters[i];
    same = strcmp(a->name, b->name) == 0 && a->lower == b->lower && a->upper == b->upper &&
           musr_parameter_is_free(a) == musr_parameter_is_free(b) &&
           fabs(a->value - b->value) <= fabs(a->step);
  }
  for (int run = 0; same && run < input->run_count; run++) same = gives_same_points(j, again, run);
  return same;
}

static bool rewrites(journey *j, const musr_input *input) {
  for (int i = 0; i < input->parameter_count; i++) {
    const musr_parameter *parameter = &input->parameters[i];
    const double error = fabs(parameter->step);
    j->estimates[i] = (musr_estimate){parameter->value, error, -error, error, i % 2, error == 0};
  }
  const musr_outcome outcome = {j->estimates, j->defaults, NULL, input->size % 2, 12.5, 10, 0};
  char *text;
  size_t size;
  if (musr_rewrite(j->stage, input, &outcome, &text, &size) != YOKE_OK) return false;
  musr_input *again;
  const bool same = musr_input_parse(j->stage, "a.msr", text, size, &again) == YOKE_OK &&
                    is_same_fit(j, input, again);
  musr_input_free(again);
  free(text);
  return same;
}

trip round_trip(yoke_stage *stage, const char *text, size_t size) {
  musr_input *input;
  const yoke_status status = musr_input_parse(stage, "a.msr", text, size, &input);
  if (status != YOKE_OK) return is_named_refusal(stage, status) ? TRIP_REFUSED : TRIP_BROKEN;
  journey *j = calloc(1, sizeof *j);
  if (!j) abort();
  j->stage = stage;
  make_up_data(j);
  bool sound = true;
  for (int i = 0; i < input->function_count; i++)
    sound &= gives_formula(j, input, &input->functions[i]);
  for (int run = 0; run < input->run_count; run++) {
    sound &= musr_length_needed(&input->runs[run], 20, 0.005) >= 0;
    sound &= gives_points(j, input, run, (musr_quirks){.reproduced = false});
    sound &= gives_points(j, input, run, (musr_quirks){.reproduced = true});
  }
  sound &= rewrites(j, input);
  for (int run = 0; run < input->run_count; run++) musr_spectrum_free(&j->spectra[run]);
  free(j);
  musr_input_free(input);
  return sound ? TRIP_COMPLETE : TRIP_BROKEN;
}
