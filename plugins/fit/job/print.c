#include "job/results.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { FEWEST_DIGITS = 7, MOST_DIGITS = 15, ERROR_DIGITS = 4 };

static const char *fit_outcome_name(fit_outcome outcome) {
  static const char *const names[] = {
      [FIT_CONVERGED] = "converged",   [FIT_AT_BOUND] = "at a bound",
      [FIT_SINGULAR] = "singular",     [FIT_NOT_CONVERGED] = "not converged",
      [FIT_NOT_FINITE] = "not finite", [FIT_NOT_POSITIVE] = "not a minimum"};
  return names[outcome];
}

const char *fit_results_outcome(const fit_results *results) {
  return results->is_unfitted ? "evaluated" : fit_outcome_name(results->fit.outcome);
}

const char *fit_state_name(fit_state state) {
  static const char *const names[] = {[FIT_FREE] = "free",
                                      [FIT_FIXED] = "fixed",
                                      [FIT_AT_LOWER] = "at min",
                                      [FIT_AT_UPPER] = "at max",
                                      [FIT_UNDETERMINED] = "undetermined"};
  return names[state];
}

const char *fit_crossing_name(fit_crossing crossing) {
  static const char *const names[] = {[FIT_CROSSED] = "crossed",
                                      [FIT_REACHED_BOUND] = "reached the bound",
                                      [FIT_NOT_FOUND] = "not found",
                                      [FIT_LOWER_MINIMUM] = "found a lower minimum"};
  return names[crossing];
}

// Enough for the value to end where the third digit of its error does.
static int count_digits(double value, double error) {
  if (!(error > 0) || value == 0 || !isfinite(value / error)) return FEWEST_DIGITS;
  const double digits = floor(log10(fabs(value))) - floor(log10(error)) + 3;
  return (int)fmin(fmax(digits, FEWEST_DIGITS), MOST_DIGITS);
}

static void print_error(double error, bool is_signed) {
  if (isnan(error))
    printf(" %11s", "-");
  else
    printf(is_signed ? " %+11.*g" : " %11.*g", ERROR_DIGITS, error);
}

static void print_row(const fit_results *results, int k, int width) {
  const fit_result *fit = &results->fit;
  const double value = fit->values[k], error = fit->states[k] == FIT_FIXED ? NAN : fit->errors[k];
  printf("%-*s %21.*g", width, results->problem->parameters[k].name, count_digits(value, error),
         value);
  print_error(error, false);
  if (results->intervals) {
    print_error(results->intervals[k].lower, true);
    print_error(results->intervals[k].upper, true);
  }
  if (fit->states[k] != FIT_FREE) printf("  %s", fit_state_name(fit->states[k]));
  putchar('\n');
}

static void print_table(const fit_results *results) {
  const fit_problem *problem = results->problem;
  int width = (int)strlen("parameter");
  for (int k = 0; k < problem->parameter_count; k++) {
    const int length = (int)strlen(problem->parameters[k].name);
    if (length > width) width = length;
  }
  printf("%-*s %21s %11s", width, "parameter", "value", "error");
  if (results->intervals) printf(" %11s %11s", "lower", "upper");
  putchar('\n');
  for (int k = 0; k < problem->parameter_count; k++) print_row(results, k, width);
}

const char *fit_results_objective(const fit_results *results) {
  if (results->problem->poisson) return "deviance";
  return results->problem->settings.scales_errors ? "sum of squares" : "chi-square";
}

static void print_summary(const fit_results *results) {
  const fit_result *fit = &results->fit;
  const bool scales = results->problem->settings.scales_errors;
  const char *objective = fit_results_objective(results);
  printf("minimum %.10g (%s), ndf %" PRId64, fit->minimum, objective, fit->ndf);
  if (fit->ndf > 0) printf(", minimum/ndf %.5g", fit->minimum / (double)fit->ndf);
  puts(scales ? "\nwithout sigma, the errors are scaled by sqrt(minimum/ndf)" : "");
}

static void say_end(yoke_stage *stage, const char *name, const char *side, fit_crossing end) {
  if (end != FIT_CROSSED)
    yoke_stage_say(stage, "the %s end of the profile of %s: %s", side, name,
                   fit_crossing_name(end));
}

static void say_notices(yoke_stage *stage, const fit_results *results) {
  for (int k = 0; k < results->problem->parameter_count; k++) {
    const char *name = results->problem->parameters[k].name;
    const fit_state state = results->fit.states[k];
    if (state == FIT_AT_LOWER || state == FIT_AT_UPPER)
      yoke_stage_say(stage,
                     "%s is at its bound %.15g, so it has no parabolic error, and the others' "
                     "errors take it as fixed",
                     name, results->fit.values[k]);
    if (!results->intervals || !results->problem->profiled[k]) continue;
    say_end(stage, name, "lower", results->intervals[k].lower_end);
    say_end(stage, name, "upper", results->intervals[k].upper_end);
  }
}

void fit_results_print(yoke_stage *stage, const fit_results *results) {
  if (yoke_comm_rank(yoke_stage_comm(stage)) != 0) return;
  const fit_result *fit = &results->fit;
  printf("%s: %s", yoke_stage_name(stage), fit_results_outcome(results));
  if (!results->is_unfitted)
    printf(", after %d iteration%s", fit->iterations, fit->iterations == 1 ? "" : "s");
  printf(" on %" PRId64 " points\n", results->point_count);
  print_table(results);
  print_summary(results);
  fflush(stdout);
  say_notices(stage, results);
}

yoke_status fit_results_judge(yoke_stage *stage, const fit_results *results) {
  static const char *const remedies[] = {
      [FIT_SINGULAR] =
          "the fit is singular: the data do not determine the parameters marked in "
          "the table; fix or remove some, or start elsewhere. If a variable is far "
          "from zero, as dates are, subtract its middle value in the model: a*(t - 2010) + b",
      [FIT_NOT_CONVERGED] = "the fit did not converge; try other start values, bounds, or a larger "
                            "`max_iterations`",
      [FIT_NOT_FINITE] =
          "at the start values the objective or its gradient is not finite; try other start values",
      [FIT_NOT_POSITIVE] =
          "the Hessian is not positive definite, so this is no minimum; try other start values"};
  if (results->fit.outcome <= FIT_AT_BOUND) return YOKE_OK;
  const bool may_be_zero = results->problem->poisson && results->fit.outcome <= FIT_NOT_CONVERGED;
  return yoke_stage_fail(
      stage, YOKE_FAILED, "%s: %s%s", yoke_stage_name(stage), remedies[results->fit.outcome],
      may_be_zero ? ". Empty bins can draw the model down to 0, so bound a background below by 0"
                  : "");
}
