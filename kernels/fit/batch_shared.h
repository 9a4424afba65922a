// What the host and the kernels of batch mode agree on.
#ifndef FIT_BATCH_SHARED_H
#define FIT_BATCH_SHARED_H

// The numbers are stored in output files. The first five are those of a single fit's outcome.
enum {
  FIT_BATCH_CONVERGED,
  FIT_BATCH_AT_BOUND,
  FIT_BATCH_SINGULAR,
  FIT_BATCH_NOT_CONVERGED,
  FIT_BATCH_BAD_START,
  FIT_BATCH_BAD_DATA,
  FIT_BATCH_STATUSES,
  FIT_BATCH_RUNNING = -1
};

// A point is an array of cells: these, and then the columns that the formulas use.
enum { FIT_CELL_Y, FIT_CELL_SIGMA, FIT_CELL_IX, FIT_CELL_IY, FIT_FIRST_COLUMN };

// Start values and bounds come from an array of facts: these, and then a group for each cell.
enum { FIT_DATA_MIN, FIT_DATA_MAX, FIT_DATA_MEAN, FIT_DATA_SUM, FIT_DATA_FACTS };
enum { FIT_AT_PEAK, FIT_CENTROID, FIT_WIDTH, FIT_CELL_FACTS };
#define FIT_FACT(cell, which) (FIT_DATA_FACTS + FIT_CELL_FACTS * (cell) + (which))

// A team takes this many points at a time. In shared memory, it keeps a row for each free parameter
// and three more, whose odd length spreads them over the banks.
enum { FIT_TILE = 64, FIT_TILE_ROW = FIT_TILE + 1, FIT_TILE_EXTRA_ROWS = 3 };

#endif
