// What is minimised, as the minimiser sees it: chi-square, or the Poisson deviance.
// Either rises by 1 at one standard error.
#ifndef FIT_OBJECTIVE_H
#define FIT_OBJECTIVE_H

#include <yoke/yoke.h>

enum { FIT_MAX_PARAMETERS = 4096 };

typedef struct fit_parameter {
  const char *name;
  double start, lower, upper; // a bound that is absent is infinite
  bool fixed;
} fit_parameter;

// The functions are collective, and give every rank the same bits. Matrices are whole, with a row
// and a column for every parameter, fixed or not.
typedef struct fit_objective {
  void *context;
  int parameter_count;
  int64_t point_count;

  // `sum` is not finite where the model is not, or predicts no counts where there are some.
  // `gradient` gets half the gradient, and `normal` the normal matrix, which stands in for half the
  // Hessian; both or neither may be NULL, which costs about two thirds as much.
  yoke_status (*evaluate)(void *context, const double *values, double *sum, double *gradient,
                          double *normal);

  // Half the Hessian, from differences of the gradient between values[k] - below[k] and
  // values[k] + above[k]. A parameter with both zero is left out.
  yoke_status (*curvature)(void *context, const double *values, const double *below,
                           const double *above, double *hessian);
} fit_objective;

#endif
