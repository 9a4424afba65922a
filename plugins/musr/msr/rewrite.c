// Copies the file line by line, and changes only the lines that hold results.
#include "msr/rewrite.h"

#include "msr/text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#define SPAN(span) (span).length, (span).start // for "%.*s"

enum { NUMBER_BYTES = 32 };

typedef struct writer {
  FILE *out;
  const musr_input *input;
  const musr_outcome *outcome;
  musr_span newline; // as in the file's first line
} writer;

static void end_line(const writer *to) { fprintf(to->out, "%.*s", SPAN(to->newline)); }

// In few digits, but so that it reads back exactly.
static const char *exactly(double value, char text[NUMBER_BYTES]) {
  for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
    snprintf(text, NUMBER_BYTES, "%.*g", digits, value);
    if (strtod(text, NULL) == value) break;
  }
  return text;
}

static bool is_error(double error) { return isnormal(error) && error > 0; }

// Enough to show two digits of an error below 1.
static int decimals_for(double error) {
  int decimals = 0;
  while (error * pow(10, decimals) < 1) decimals++;
  return decimals + 1;
}

// The value, step and pos_error. Rounding must not carry the value across a bound.
static void write_estimate(const writer *to, const musr_parameter *parameter,
                           const musr_estimate *estimate, musr_span old_step) {
  const double value = estimate->value;
  const bool profile =
      estimate->has_profile && is_error(-estimate->lower) && is_error(estimate->upper);
  char text[NUMBER_BYTES];
  if (estimate->fixed || !(profile || is_error(estimate->error))) {
    const musr_span step = estimate->fixed ? (musr_span){"0", 1} : old_step;
    fprintf(to->out, "%-9s %-11.*s %-11s ", exactly(value, text), SPAN(step), "none");
    return;
  }
  const double step = profile ? estimate->lower : estimate->error;
  const int decimals = decimals_for(fabs(step));
  const int length = snprintf(text, sizeof text, "%.*f", decimals, value);
  const double rounded = strtod(text, NULL);
  if (length >= NUMBER_BYTES || rounded < parameter->lower || rounded > parameter->upper)
    exactly(value, text);
  fprintf(to->out, "%-9s %-11.*f ", text, decimals, step);
  if (profile)
    fprintf(to->out, "%-11.*f ", decimals, estimate->upper);
  else
    fprintf(to->out, "%-11s ", "none");
}

static void write_parameter(const writer *to, int index, musr_span line) {
  enum { STEP = 3, LOWER = 5, UPPER, COLUMNS };
  const musr_parameter *parameter = &to->input->parameters[index];
  musr_estimate estimate = to->outcome->estimates[index];
  if (!isfinite(estimate.value)) estimate = (musr_estimate){.value = parameter->value};
  musr_span words[COLUMNS];
  for (int i = 0; i < COLUMNS; i++) words[i] = musr_take_word(&line);
  musr_skip_blanks(&line);
  fprintf(to->out, "%9d %-11s ", index + 1, parameter->name);
  write_estimate(to, parameter, &estimate, words[STEP]);
  if (words[UPPER].length)
    fprintf(to->out, "%-7.*s %-7.*s ", SPAN(words[LOWER]), SPAN(words[UPPER]));
  fprintf(to->out, "%.*s", SPAN(line));
  end_line(to);
}

static void write_line(const writer *to, musr_span line) {
  fprintf(to->out, "%.*s", SPAN(line));
  end_line(to);
}

static void write_renamed(const writer *to, musr_span line, const char *name) {
  musr_span rest = line;
  musr_take_word(&rest);
  line.length = (int)(musr_take_word(&rest).start - line.start);
  fprintf(to->out, "%.*s%s", SPAN(line), name);
  write_line(to, rest);
}

static void write_bins(const writer *to, const char *key, const int64_t *bins, int count) {
  if (count == 0) return;
  fprintf(to->out, "%-16s", key);
  for (int i = 0; i < count; i++) fprintf(to->out, "%-7" PRId64 " ", bins[i]);
  end_line(to);
}

static void write_defaults(const writer *to, const musr_defaults *defaults) {
  write_bins(to, "background", defaults->background, defaults->background_count);
  if (defaults->t0_count > 0) {
    fprintf(to->out, "%-16s", "t0");
    for (int i = 0; i < defaults->t0_count; i++) {
      char text[NUMBER_BYTES];
      if (defaults->t0[i] == trunc(defaults->t0[i]))
        fprintf(to->out, "%-7.1f ", defaults->t0[i]);
      else
        fprintf(to->out, "%-7s ", exactly(defaults->t0[i], text));
    }
    end_line(to);
  }
  write_bins(to, "data", defaults->good_bins, defaults->good_bin_count);
}

// The defaults follow the lists of histograms, and replace keys that gave only some of the values.
static void write_run_line(const writer *to, int index, int number, musr_span line) {
  const musr_run *run = &to->input->runs[index];
  const musr_outcome *outcome = to->outcome;
  const musr_defaults found = outcome->defaults ? outcome->defaults[index] : (musr_defaults){0};
  if ((found.t0_count && number == run->files[0].t0.line) ||
      (found.good_bin_count && number == run->good_bins.line) ||
      (found.background_count && number == run->background.line))
    return;
  if (number == run->line && outcome->run_names && outcome->run_names[index])
    write_renamed(to, line, outcome->run_names[index]);
  else
    write_line(to, line);
  if (number == (run->backward.line > run->forward.line ? run->backward : run->forward).line)
    write_defaults(to, &found);
}

static void write_statistic(const writer *to) {
  const musr_outcome *outcome = to->outcome;
  struct tm local = {0};
  char when[NUMBER_BYTES] = "";
  localtime_r(&outcome->time, &local);
  strftime(when, sizeof when, "%Y-%m-%d %H:%M:%S", &local);
  fprintf(to->out, "STATISTIC --- %s", when);
  end_line(to);
  const char *name = to->input->likelihood ? "maxLH" : "chisq";
  if (outcome->converged)
    fprintf(to->out, "  %s = %.1f, NDF = %" PRId64 ", %s/NDF = %f", name, outcome->objective,
            outcome->degrees_of_freedom, name,
            outcome->objective / (double)outcome->degrees_of_freedom);
  else
    fputs("*** FIT DID NOT CONVERGE ***", to->out);
  end_line(to);
}

static void write_file(const writer *to) {
  const musr_input *input = to->input;
  musr_span rest = {input->text, (int)input->size}, ending;
  for (int number = 1, parameter = 0, run = 0; rest.length > 0; number++) {
    const musr_span line = musr_take_line(&rest, &ending);
    if (run < input->run_count && number > input->runs[run].last_line) run++;
    if (parameter < input->parameter_count && number == input->parameters[parameter].line)
      write_parameter(to, parameter++, line);
    else if (run < input->run_count && number >= input->runs[run].line)
      write_run_line(to, run, number, line);
    else if (number == input->statistic_line)
      write_statistic(to);
    else if (number < input->statistic_line || number > input->statistic_end ||
             musr_is_remark(line))
      write_line(to, line);
  }
  if (input->statistic_line) return;
  end_line(to);
  write_statistic(to);
}

yoke_status musr_rewrite(yoke_stage *stage, const musr_input *input, const musr_outcome *outcome,
                         char **text, size_t *size) {
  *text = NULL;
  writer to = {.out = open_memstream(text, size), .input = input, .outcome = outcome};
  musr_take_line(&(musr_span){input->text, (int)input->size}, &to.newline);
  if (to.out) write_file(&to);
  return musr_close_text(stage, to.out, text);
}
