// The part of a batch's kernel that depends on the job. plugins/fit/batch/source.c writes a file of
// this name for each job, which takes this one's place. This is what it writes, in short, for a
// constant that is fitted to 3 by 4 points.
#include "fit/batch_shared.h"
#include "fit/loss.h"

#define FIT_IN_TEAMS 0 // a team for each fit, and not a thread
#define FIT_SCALES_ERRORS 1
#define FIT_ROWS 3
#define FIT_COLUMNS 4
#define FIT_CELLS 4
#define FIT_DATA_CELLS 4 // the others serve only start values and bounds
#define FIT_PARAMETERS 1
#define FIT_FREE 1   // they come first
#define FIT_PLACES 0 // of each parameter in the results
#define FIT_INPUTS (const float *, input0)
#define FIT_DATA_OF(fit) (input0 + (fit)*12)
#define fit_model_PREPARED 1

typedef struct fit_data {
  const float *input0;
} fit_data;

YOKE_FUNCTION void fit_read_inputs(const fit_data *data, int point, fit_real *cells) {
  cells[FIT_CELL_Y] = data->input0[point];
}

YOKE_FUNCTION void fit_model_prepare(const fit_real *values, fit_real *prepared) {
  prepared[0] = values[0];
}

YOKE_FUNCTION fit_real fit_model_at(const fit_real *cells, const fit_real *prepared,
                                    fit_real *slopes) {
  (void)cells;
  slopes[0] = 1;
  return prepared[0];
}

YOKE_FUNCTION void fit_find_start(const fit_real *facts, fit_real *start, fit_real *lower,
                                  fit_real *upper) {
  start[0] = facts[FIT_DATA_MEAN];
  lower[0] = -INFINITY;
  upper[0] = INFINITY;
}
