// Brings a problem's data to the device as the points of pass/pass.h. All calls are collective.
#ifndef FIT_JOB_POINTS_H
#define FIT_JOB_POINTS_H

#include "job/shares.h"
#include "pass/pass.h"

typedef struct fit_points {
  // What fit_points_load leaves.
  yoke_buffer *buffer;
  fit_set *sets;
  int64_t used; // over all ranks, without those outside the ranges

  yoke_stage *stage;
  int set_count, width;
  fit_cells *cells; // of each set, as are the next two
  fit_share *shares;
  yoke_program *(*formulas)[2]; // of y and sigma
  yoke_program *program;
  yoke_buffer *piece, *tallies;
} fit_points;

// Compiles the kernels and launches none. Under `yoke check` it also judges the files' cells.
yoke_status fit_points_create(yoke_stage *stage, const fit_problem *problem, fit_points *points);
yoke_status fit_points_load(fit_points *points);

// The first point in use whose residual is not finite, as a row of a set; `set` is NULL if none is.
yoke_status fit_points_find_stray(const fit_points *points, yoke_buffer *residuals,
                                  const fit_cells **set, int64_t *row);

#endif
