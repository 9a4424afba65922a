// The host puts the translated models in this file's place. This one is for reading the kernels.
#include <yoke/kernel.h>

#define FIT_EACH_MODEL(apply) apply(0)

YOKE_FUNCTION void fit_model_0_prepare(const double *parameters, double *prepared) {
  prepared[0] = parameters[0];
}

YOKE_FUNCTION void fit_model_0_tabulate(const double *prepared, const double *tables) {
  (void)prepared, (void)tables;
}

YOKE_FUNCTION double fit_model_0_value(const double *variables, const double *prepared,
                                       const double *tables) {
  (void)tables;
  return prepared[0] * variables[0];
}

YOKE_FUNCTION double fit_model_0_slopes(const double *variables, const double *prepared,
                                        const double *tables, double *slopes) {
  slopes[0] = variables[0];
  return fit_model_0_value(variables, prepared, tables);
}
