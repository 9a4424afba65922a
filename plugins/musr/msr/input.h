// An .msr file as plain data. Every reference in it has been checked, except those to data files.
// Lines count from 1, and a `line` of 0 means that the file does not give the thing.
#ifndef MUSR_MSR_INPUT_H
#define MUSR_MSR_INPUT_H

#include "readers/data.h"
#include "theory/theory.h"

enum {
  MUSR_MAX_INPUT_BYTES = 4 << 20,
  MUSR_MAX_LINE_BYTES = 8192,
  MUSR_MAX_PARAMETERS = 4096,
  MUSR_MAX_RUNS = 1024,
  MUSR_MAX_ADDRUNS = 256, // of a run
  MUSR_MAX_TERMS = 256,   // lines of THEORY
  MUSR_MAX_FUNCTIONS = 256,
  MUSR_MAX_COMMANDS = 1024,
  MUSR_MAX_GROUP = 1024 // histograms in `forward` or `backward`
};

typedef struct musr_parameter {
  int line;
  const char *name;
  double value;
  double step;         // as written; 0 fixes the parameter
  double lower, upper; // infinite for `none`
  bool used;           // by some run; otherwise it is held fixed
  bool is_phase;       // is a phase argument, or a summand of one
} musr_parameter;

static inline bool musr_parameter_is_free(const musr_parameter *parameter) {
  return parameter->used && parameter->step != 0;
}

typedef enum musr_reference_kind {
  MUSR_ABSENT,
  MUSR_PARAMETER, // `index` is into the input's parameters
  MUSR_MAP,       // into a run's map
  MUSR_FUNCTION   // into the input's functions
} musr_reference_kind;

typedef struct musr_reference {
  musr_reference_kind kind;
  int index; // from 0
  int line;
} musr_reference;

// A line of THEORY.
typedef struct musr_term {
  int line;
  int summand; // from 0, rising; the terms of a summand multiply
  const musr_theory *theory;
  int argument_count; // with the time shift, if there is one
  musr_reference *arguments;
} musr_term;

// A line of FUNCTIONS; see functions.h.
typedef struct musr_function {
  int line;
  int number; // the K of funK
  int token_count;
  struct musr_token *tokens;
} musr_function;

// A limit of a fit range: `value`, or with `from_good_bin` fgb + `bins` or lgb - `bins`.
typedef struct musr_limit {
  bool from_good_bin;
  double value;
  int64_t bins;
} musr_limit;

typedef struct musr_range {
  int line;
  musr_limit start, end;
} musr_range;

typedef struct musr_numbers {
  int line, count;
  double *values;
} musr_numbers;

typedef struct musr_integers {
  int line, count;
  int *values;
} musr_integers;

// A RUN or ADDRUN line.
typedef struct musr_run_file {
  musr_source source;
  musr_numbers t0; // from `t0` or `addt0`; may be shorter than the lists of histograms
} musr_run_file;

typedef enum musr_fit_type {
  MUSR_SINGLE_HISTOGRAM = 0,
  MUSR_ASYMMETRY = 2,
  MUSR_MU_MINUS = 4,
  MUSR_XY = 8
} musr_fit_type;

// A RUN block, completed from GLOBAL. Keys that its fit type has no use for are absent.
typedef struct musr_run {
  int line, last_line; // the RUN line and the last key
  int file_count;
  musr_run_file *files; // the RUN, then each ADDRUN
  musr_fit_type type;
  int type_line;
  musr_integers forward, backward; // histogram numbers, as written
  musr_integers map;               // parameter numbers from 1, as written; 0 for none
  musr_reference norm, alpha;      // a parameter or a function
  musr_reference beta, lifetime, fitted_background;
  musr_numbers fixed_background;       // 1 value, or 2 for an asymmetry
  musr_integers background, good_bins; // 2 values, or 4 for an asymmetry
  musr_range range;
  int packing, packing_line;
  const char *x_column, *y_column; // numbers from 1, or names
  int columns_line;
} musr_run;

typedef enum musr_command_kind {
  MUSR_MINIMIZE, // also MIGRAD and SIMPLEX
  MUSR_HESSE,
  MUSR_MINOS,
  MUSR_FIX,
  MUSR_RELEASE,
  MUSR_RESTORE,
  MUSR_FIT_RANGE,
  MUSR_SAVE,
  MUSR_DIAGNOSTIC // SCAN, CONTOURS, MNPLOT and SECTOR, which leave the result as it is
} musr_command_kind;

typedef struct musr_command {
  int line;
  musr_command_kind kind;
  const char *name;
  int count;          // of `parameters` or `ranges`
  int *parameters;    // for FIX and RELEASE: indices from 0
  musr_range *ranges; // for FIT_RANGE; see musr_command_range
} musr_command;

typedef struct musr_input {
  const char *path;
  const char *text; // the whole file, PLOT and FOURIER included
  size_t size;
  const char *title;
  int parameter_count, term_count, function_count, run_count, command_count;
  musr_parameter *parameters;
  musr_term *terms;
  musr_function *functions;
  musr_run *runs;
  musr_command *commands;              // without settings and those that have no effect
  bool likelihood;                     // asked for, and possible for all runs
  int likelihood_line;                 // of MAX_LIKELIHOOD, even where it is not possible
  bool per_nanosecond;                 // SCALE_N0_BKG
  int statistic_line, statistic_end;   // the STATISTIC block, up to and including its last line
  struct musr_allocation *allocations; // all of the above
} musr_input;

// `path` starts the messages. On failure there is nothing to free.
yoke_status musr_input_parse(yoke_stage *stage, const char *path, const char *text, size_t size,
                             musr_input **input);
yoke_status musr_input_read(yoke_stage *stage, const char *path, musr_input **input);
void musr_input_free(musr_input *input);

// The parameter or function that a theory's argument stands for in this run.
static inline musr_reference musr_resolve(const musr_run *run, musr_reference reference) {
  if (reference.kind != MUSR_MAP) return reference;
  return (musr_reference){MUSR_PARAMETER, run->map.values[reference.index] - 1, reference.line};
}

// The range of a run after a FIT_RANGE command.
static inline const musr_range *musr_command_range(const musr_input *input,
                                                   const musr_command *command, int run) {
  if (command->count == 0) return &input->runs[run].range;
  return &command->ranges[command->count == 1 ? 0 : run];
}

#endif
