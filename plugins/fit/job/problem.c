#include "job/reader.h"

static void read_settings(yoke_stage *stage, fit_problem *problem) {
  const yoke_value *iterations = yoke_stage_option(stage, "max_iterations");
  const char *covariance = yoke_option_text(stage, "covariance");
  problem->settings.max_iterations =
      iterations ? (int)yoke_value_integer(iterations) : FIT_DEFAULT_MAX_ITERATIONS;
  problem->settings.from_hessian = strcmp(covariance, "hessian") == 0;
  problem->stores_curves = yoke_option_flag(stage, "curves");
}

static yoke_status refuse_options_of_batches(yoke_stage *stage) {
  static const char *const names[] = {"tolerance", "chunk", "keep_mb"};
  for (int k = 0; k < YOKE_COUNT(names); k++) {
    const yoke_value *value = yoke_stage_option(stage, names[k]);
    if (value)
      return FIT_REFUSE(stage, yoke_value_origin(value),
                        "a single fit has no '%s'; leave it out, or add `mode: batch`", names[k]);
  }
  return YOKE_OK;
}

yoke_status fit_problem_read(yoke_stage *stage, fit_problem *problem) {
  fit_reader reader = {
      .stage = stage, .problem = problem, .sets = yoke_stage_option(stage, "sets")};
  YOKE_TRY(refuse_options_of_batches(stage));
  YOKE_TRY(fit_options_read(stage, &reader.options));
  *problem = (fit_problem){.poisson = reader.options.poisson};
  read_settings(stage, problem);
  YOKE_TRY(fit_read_set_names(&reader));
  YOKE_TRY(fit_read_parameter_names(&reader));
  YOKE_TRY(fit_read_sets(&reader));
  YOKE_TRY(fit_read_parameters(&reader));
  YOKE_TRY(fit_read_profiles(&reader));
  return fit_read_scans(&reader);
}
