// The numbers of a text table. The latest block of rows is in memory, and all before it in a
// temporary file without a name, so a table of any length needs the same memory.
#ifndef YOKE_TABLE_SPOOL_H
#define YOKE_TABLE_SPOOL_H

#include "base/error.h"

typedef struct yoke_spool {
  yoke_error *error;
  int width;
  int64_t block_rows, filed_rows;
  double *block; // column after column, as each block of the file
  int file;      // negative while there is none
} yoke_spool;

// Call `close` whatever the outcome; it also takes a spool of zeros.
yoke_status yoke_spool_open(yoke_spool *spool, yoke_error *error, int width);
void yoke_spool_close(yoke_spool *spool);

// Rows are filled one after the other.
yoke_status yoke_spool_put(yoke_spool *spool, int column, int64_t row, double value);
yoke_status yoke_spool_get(const yoke_spool *spool, int column, int64_t first, int64_t rows,
                           double *values);

#endif
