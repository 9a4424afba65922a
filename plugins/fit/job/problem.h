// A single or global fit, described without reference to the options that it came from.
#ifndef FIT_JOB_PROBLEM_H
#define FIT_JOB_PROBLEM_H

#include "job/columns.h"
#include "minimiser/minimiser.h"

#include "fit/points.h"

#define FIT_QUANTITY_PREFIX "fit_quantity"

// y or sigma: a formula of columns, else one column as it is, else a constant.
typedef struct fit_quantity {
  fit_text text;                   // for messages
  const yoke_translation *formula; // with FIT_QUANTITY_PREFIX, and no parameters or tables
  int column_count;
  const fit_column **columns;
  double constant;
} fit_quantity;

// Both ends are included.
typedef struct fit_range {
  const fit_column *column;
  double low, high;
} fit_range;

// All its columns have rows of one number.
typedef struct fit_data_set {
  const char *name; // NULL in a fit without sets
  const char *origin;
  int model;
  int *parameters;              // the fit's parameter for each of the model's
  const fit_column **variables; // likewise
  fit_quantity y, sigma;
  int range_count;
  fit_range ranges[FIT_MAX_RANGES];
} fit_data_set;

typedef struct fit_scan_request {
  int parameter, points;
  double from, to; // NaN for three standard errors from the best value
  bool slice;
} fit_scan_request;

typedef struct fit_problem {
  bool poisson, stores_curves;
  fit_settings settings;
  int parameter_count, model_count, set_count, scan_count;
  fit_parameter *parameters;
  const yoke_translation **models; // as fit_pass_create takes them
  fit_data_set *sets;
  bool *profiled; // for each parameter; NULL for none
  fit_scan_request *scans;
} fit_problem;

// Describes the fit that the stage's options ask for. The stage owns the description.
yoke_status fit_problem_read(yoke_stage *stage, fit_problem *problem);

#endif
