#include "table/spool.h"

#include "base/folders.h"
#include "base/write.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

enum { BLOCK_CELLS = 1 << 21, FIRST_BLOCK_ROWS = 64 };

yoke_status yoke_spool_open(yoke_spool *spool, yoke_error *error, int width) {
  *spool = (yoke_spool){error, width, FIRST_BLOCK_ROWS, .file = -1};
  spool->block = yoke_allocate(error, (size_t)FIRST_BLOCK_ROWS * width, sizeof *spool->block);
  return spool->block ? YOKE_OK : YOKE_FAILED;
}

void yoke_spool_close(yoke_spool *spool) {
  if (spool->block && spool->file >= 0) close(spool->file);
  free(spool->block);
}

static yoke_status complain(const yoke_spool *spool) {
  return yoke_fail(spool->error, YOKE_FAILED,
                   "cannot keep a long table's numbers in %s: %s. Set TMPDIR to a folder with room",
                   yoke_temporary_folder(), strerror(errno));
}

static yoke_status make_file(yoke_spool *spool) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/yoke-XXXXXX", yoke_temporary_folder());
  spool->file = mkostemp(path, O_CLOEXEC);
  return spool->file < 0 || unlink(path) ? complain(spool) : YOKE_OK;
}

static yoke_status file_block(yoke_spool *spool) {
  if (spool->file < 0) YOKE_TRY(make_file(spool));
  const size_t bytes = spool->block_rows * spool->width * sizeof *spool->block;
  if (!yoke_write_all(spool->file, spool->block, bytes)) return complain(spool);
  spool->filed_rows += spool->block_rows;
  return YOKE_OK;
}

// The block doubles up to its limit, as a job may hold thousands of short tables.
static yoke_status make_room(yoke_spool *spool) {
  const int64_t rows = spool->block_rows;
  if (2 * rows * spool->width > BLOCK_CELLS) return file_block(spool);
  double *block = realloc(spool->block, 2 * rows * spool->width * sizeof *block);
  if (!block) return yoke_fail(spool->error, YOKE_FAILED, "out of host memory for a table's rows");
  for (int64_t column = spool->width - 1; column > 0; column--)
    memcpy(block + 2 * column * rows, block + column * rows, rows * sizeof *block);
  spool->block = block;
  spool->block_rows = 2 * rows;
  return YOKE_OK;
}

yoke_status yoke_spool_put(yoke_spool *spool, int column, int64_t row, double value) {
  if (row - spool->filed_rows == spool->block_rows) YOKE_TRY(make_room(spool));
  spool->block[column * spool->block_rows + row - spool->filed_rows] = value;
  return YOKE_OK;
}

yoke_status yoke_spool_get(const yoke_spool *spool, int column, int64_t first, int64_t rows,
                           double *values) {
  for (int64_t row = first, piece; row < first + rows; row += piece, values += piece) {
    const int64_t within = row % spool->block_rows, cell = column * spool->block_rows + within;
    piece = spool->block_rows - within;
    if (piece > first + rows - row) piece = first + rows - row;
    const size_t bytes = piece * sizeof *values;
    const off_t offset = ((row - within) * spool->width + cell) * (off_t)sizeof *values;
    if (row >= spool->filed_rows)
      memcpy(values, spool->block + cell, bytes);
    else if (pread(spool->file, values, bytes, offset) != (ssize_t)bytes)
      return complain(spool);
  }
  return YOKE_OK;
}
