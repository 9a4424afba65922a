#include "batch/problem.h"

#include "batch/formulas.h"
#include "batch/inputs.h"

#include <inttypes.h>
#include <string.h>

// Beyond these, a thread's matrices outgrow its registers, or its loop gets long for few fits.
enum { MOST_FREE_OF_A_THREAD = 10, MOST_POINTS_OF_A_THREAD = 512 };

static yoke_status refuse_options_of_single_fits(yoke_stage *stage) {
  static const char *const names[] = {"range", "sets", "profile", "scan"};
  for (int k = 0; k < YOKE_COUNT(names); k++) {
    const yoke_value *value = yoke_stage_option(stage, names[k]);
    if (value) return FIT_REFUSE(stage, yoke_value_origin(value), "a batch has no '%s'", names[k]);
  }
  const yoke_value *covariance = yoke_stage_option(stage, "covariance");
  if (strcmp(yoke_value_text(covariance), "normal") == 0) return YOKE_OK;
  return FIT_REFUSE(stage, yoke_value_origin(covariance),
                    "a batch takes its errors from the normal matrix; leave out 'covariance'");
}

static yoke_status read_y(batch_problem *problem) {
  yoke_stage *stage = problem->stage;
  const fit_text y = problem->options.y;
  const fit_column *column;
  YOKE_TRY(fit_columns_find(&problem->columns, y, &column));
  const int64_t *shape = column->row_shape;
  if (!shape[0])
    return FIT_REFUSE(stage, y.origin,
                      "a batch needs a row of points for each fit, as in a dataset of shape "
                      "[fits][points], but %s has single numbers",
                      column->source);
  problem->rows = shape[1] ? shape[0] : 1;
  problem->row_length = shape[1] ? shape[1] : shape[0];
  if (problem->rows > BATCH_MAX_POINTS / problem->row_length)
    return FIT_REFUSE(stage, y.origin, "a fit of a batch has at most %d points, and %s has more",
                      BATCH_MAX_POINTS, column->source);
  problem->points = problem->rows * problem->row_length;
  problem->cell_count = FIT_FIRST_COLUMN;
  return batch_input_add(problem, column, y.origin, FIT_CELL_Y);
}

static yoke_status read_sigma(batch_problem *problem) {
  const fit_text sigma = problem->options.sigma;
  problem->scales_errors = !sigma.text && !problem->options.poisson;
  if (!sigma.text) return YOKE_OK;
  if (problem->options.poisson)
    return FIT_REFUSE(problem->stage, sigma.origin,
                      "counts bring their own errors; leave out 'sigma' or 'objective: poisson'");
  const fit_column *column;
  if (fit_columns_find(&problem->columns, sigma, &column) != YOKE_OK)
    return batch_formulas_translate_sigma(problem);
  return batch_input_add(problem, column, sigma.origin, FIT_CELL_SIGMA);
}

static yoke_status order_parameters(batch_problem *problem) {
  const fit_options *options = &problem->options;
  FIT_ALLOCATE(problem->stage, problem->parameters, options->parameter_count);
  for (int k = 0; k < options->parameter_count; k++)
    problem->free_count += !options->parameters[k].fixed;
  problem->parameter_count = options->parameter_count;
  int next_free = 0, next_fixed = problem->free_count;
  for (int k = 0; k < options->parameter_count; k++) {
    const fit_parameter_option *option = &options->parameters[k];
    if (!option->start.text)
      return FIT_REFUSE(problem->stage, option->origin, "'%s' needs a start value", option->name);
    problem->parameters[option->fixed ? next_fixed++ : next_free++] =
        (batch_parameter){.option = option, .place = k};
  }
  return YOKE_OK;
}

static yoke_status check_counts(const batch_problem *problem) {
  const char *origin = problem->options.model.origin;
  if (problem->free_count < 1 || problem->free_count > BATCH_MAX_FREE)
    return FIT_REFUSE(problem->stage, origin,
                      "a batch needs 1 to %d parameters that are not fixed, and has %d",
                      BATCH_MAX_FREE, problem->free_count);
  if (problem->points < problem->free_count + problem->scales_errors)
    return FIT_REFUSE(problem->stage, origin,
                      "%" PRId64 " points are too few for %d free parameters%s", problem->points,
                      problem->free_count, problem->scales_errors ? " without 'sigma'" : "");
  return YOKE_OK;
}

yoke_status batch_problem_read(yoke_stage *stage, batch_problem *problem) {
  const bool is_double = yoke_stage_precision(stage) == YOKE_PRECISION_DOUBLE;
  *problem = (batch_problem){.stage = stage, .real = is_double ? YOKE_DOUBLE : YOKE_FLOAT};
  YOKE_TRY(fit_options_read(stage, &problem->options));
  YOKE_TRY(refuse_options_of_single_fits(stage));
  const char *origin = yoke_value_origin(yoke_stage_option(stage, "mode"));
  if (!problem->options.model.text) return FIT_REFUSE(stage, origin, "a fit needs a 'model'");
  if (!problem->options.y.text) problem->options.y = (fit_text){"y", origin};
  YOKE_TRY(fit_columns_read(stage, &problem->columns));
  YOKE_TRY(read_y(problem));
  YOKE_TRY(read_sigma(problem));
  YOKE_TRY(order_parameters(problem));
  YOKE_TRY(check_counts(problem));
  problem->in_teams =
      problem->free_count > MOST_FREE_OF_A_THREAD || problem->points > MOST_POINTS_OF_A_THREAD;
  return batch_formulas_translate(problem);
}
