// A set's columns as the cells of fit/points.h, and all that the host can find out about them.
#ifndef FIT_JOB_CELLS_H
#define FIT_JOB_CELLS_H

#include "job/problem.h"

typedef struct fit_cells {
  yoke_stage *stage;
  const fit_data_set *set;
  fit_recipe recipe;
  const fit_column **columns; // of each cell; NULL where it is computed
  int first_input[2];         // the cells that y and sigma are computed from
} fit_cells;

yoke_status fit_cells_lay_out(yoke_stage *stage, const fit_problem *problem,
                              const fit_data_set *set, fit_cells *cells);

// y or sigma.
static inline const fit_quantity *fit_cells_quantity(const fit_cells *cells, int cell) {
  return cell == FIT_Y_CELL ? &cells->set->y : &cells->set->sigma;
}

// How many rows to handle at a time.
int64_t fit_cells_piece_rows(const fit_cells *cells);

// Reads a cell's column from its file into `values`. Rows outside the range may hold anything.
yoke_status fit_cells_read(const fit_cells *cells, int cell, int64_t first, int64_t rows,
                           double *values);

// Records the message "PLACE: SUBJECT FAULT" about a row of one of the set's columns.
void fit_cells_blame(const fit_cells *cells, const fit_column *column, int64_t row,
                     const char *subject, const char *fault);

// Refuses a set that has a flaw or no points, and says where.
yoke_status fit_cells_accept(const fit_cells *cells, fit_tally tally);

// Judges a set's files without the device, and so without formulas and buffers.
yoke_status fit_cells_check_files(const fit_cells *cells, int64_t rows);

#endif
