// What other plugins can add to the fit plugin, and how they can have it fit for them.
// The conventions of <yoke/base.h> hold here too.
#ifndef YOKE_FIT_H
#define YOKE_FIT_H

#include <yoke/yoke.h>

// A plugin that lists this among its descriptor's `offers` adds functions to every fit formula,
// as soon as it is on the plugin path. It needs no stage in the job.
#define YOKE_FIT_FUNCTIONS "fit functions"
#define YOKE_FIT_FUNCTIONS_VERSION 1

typedef struct yoke_fit_functions {
  size_t struct_size;
  const yoke_function *const *functions; // ends with NULL
} yoke_fit_functions;

// The fit plugin offers a yoke_fit under this name; see yoke_stage_collect_offers.
#define YOKE_FIT_SOLVER "fit solver"
#define YOKE_FIT_SOLVER_VERSION 1

typedef struct yoke_fit_parameter {
  const char *name;           // for the results; formulas call the parameters p1, p2, ...
  double value, lower, upper; // a bound that is absent is infinite
  bool fixed;                 // then the value may lie outside the bounds
} yoke_fit_parameter;

// Sets whose models differ only in which parameters they use share their compiled code.
typedef struct yoke_fit_set {
  const char *name;
  const char *model, *origin;
  const yoke_definition *definitions;
} yoke_fit_set;

// Start it with YOKE_FIT_PROBLEM_HEAD. Whatever it points to must outlive the solver.
typedef struct yoke_fit_problem {
  size_t struct_size;
  size_t parameter_size, set_size, points_size; // so that the elements of arrays can grow too
  int parameter_count, set_count;
  // The caller may change values and fixings between calls; `minimise` leaves the best values here.
  yoke_fit_parameter *parameters;
  const yoke_fit_set *sets;
  const char *const *variables; // ends with NULL; data is plotted against the first
  const char *axis_unit;        // that of the first variable, or NULL
  bool poisson;                 // the objective is the deviance; otherwise chi-square
  double rise;                  // of the objective at one standard error; 0 means 1
  int max_iterations;           // of a minimisation; 0 for the fit plugin's default
} yoke_fit_problem;

// A number for each point or, where `values` is NULL, the same for all.
typedef struct yoke_fit_column {
  const double *values;
  double constant;
} yoke_fit_column;

// All points of one set. It adds `scale` times its chi-square or deviance to the objective.
typedef struct yoke_fit_points {
  int64_t count;
  int64_t counted; // for the degrees of freedom; usually `count`
  double scale;
  const double *y, *sigma;          // a Poisson fit has no sigma
  const yoke_fit_column *variables; // one for each of the problem's
} yoke_fit_points;

#define YOKE_FIT_PROBLEM_HEAD                                                                      \
  .struct_size = sizeof(yoke_fit_problem), .parameter_size = sizeof(yoke_fit_parameter),           \
  .set_size = sizeof(yoke_fit_set), .points_size = sizeof(yoke_fit_points)

// The solver's latest result. The arrays have an entry for each parameter, or are NULL until they
// have been computed; NaN stands where an error does not exist.
typedef struct yoke_fit_result {
  size_t struct_size;
  bool converged; // perhaps with parameters on their bounds
  double objective;
  int64_t degrees_of_freedom;
  const double *errors;        // parabolic, from the full Hessian
  const double *lower, *upper; // from the profiles: negative and positive
} yoke_fit_result;

typedef struct yoke_fit_solver yoke_fit_solver;

// All functions but `result` and `destroy` are collective, and all ranks pass the same data.
typedef struct yoke_fit {
  size_t struct_size;
  // For a stage's `create`: it asks for kernels and launches none. Destroy a solver also if this
  // fails.
  yoke_status (*create)(yoke_stage *stage, const yoke_fit_problem *problem,
                        yoke_fit_solver **solver);
  void (*destroy)(yoke_fit_solver *solver);

  // Replaces the data by `points`, one for each set, and shares it out among the ranks. It forgets
  // the result. The functions below need data.
  yoke_status (*load)(yoke_fit_solver *solver, const yoke_fit_points *points);
  // The model at the points of all sets, one after the other, on every rank.
  yoke_status (*predict)(yoke_fit_solver *solver, double *values);

  // Each of these two replaces the result. A fit that goes badly is a result, not a failure.
  yoke_status (*evaluate)(yoke_fit_solver *solver);
  yoke_status (*minimise)(yoke_fit_solver *solver);
  // Adds profile errors to a result that has converged.
  yoke_status (*profile)(yoke_fit_solver *solver);
  // The solver's own; it holds until the solver is next used.
  const yoke_fit_result *(*result)(const yoke_fit_solver *solver);

  // Once. Prints the result, or else an evaluation, with the parameters' present values, and stores
  // it in the stage's group as the fit plugin does. After a fit that went badly it then fails, with
  // the reason.
  yoke_status (*report)(yoke_fit_solver *solver);
} yoke_fit;

#endif
