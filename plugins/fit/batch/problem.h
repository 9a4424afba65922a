// A batch as the job describes it: its inputs, parameters and translated formulas.
#ifndef FIT_BATCH_PROBLEM_H
#define FIT_BATCH_PROBLEM_H

#include "fit/batch_shared.h"
#include "job/columns.h"

// Inputs are arguments of the kernel, a fit's matrices must fit a team's shared memory, and a float
// must hold a point's index.
enum { BATCH_MAX_INPUTS = 24, BATCH_MAX_FREE = 64, BATCH_MAX_POINTS = 1 << 24 };

typedef enum batch_layout {
  BATCH_ROW_PER_FIT,    // a number for each point of each fit
  BATCH_NUMBER_PER_FIT, // the same for all its points
  BATCH_SHARED          // a number for each point, the same in all fits
} batch_layout;

typedef struct batch_input {
  const fit_column *column;
  const char *origin; // of the option that first asked for it
  batch_layout layout;
  yoke_type type; // in which the kernel gets it
  int cell;
} batch_input;

// A number, or else a translation with the cell or the fact that stands for each of its variables.
typedef struct batch_formula {
  double number;
  const char *prefix;
  const yoke_translation *translation;
  int *arguments;
} batch_formula;

enum { BATCH_START, BATCH_LOWER, BATCH_UPPER, BATCH_SETTINGS };

typedef struct batch_parameter {
  const fit_parameter_option *option;
  int place; // in the user's order
  batch_formula settings[BATCH_SETTINGS];
} batch_parameter;

typedef struct batch_problem {
  yoke_stage *stage;
  fit_options options;
  fit_columns columns;
  yoke_type real;
  int64_t rows, row_length, points; // of a fit
  bool scales_errors, in_teams;
  int input_count, cell_count;
  int data_cell_count;                  // the later cells serve only start values and bounds
  batch_input inputs[BATCH_MAX_INPUTS]; // y comes first
  int parameter_count, free_count;
  batch_parameter *parameters; // the free ones come first
  batch_formula model, sigma;  // the latter has a translation unless it is a column or absent
} batch_problem;

yoke_status batch_problem_read(yoke_stage *stage, batch_problem *problem);

#endif
