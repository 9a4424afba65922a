#include "job/shares.h"

#include <inttypes.h>

// The first column's, which all others must have.
typedef struct length {
  const fit_column *column;
  int64_t rows;
} length;

static yoke_status compare(const fit_cells *cells, length *known, length next, const char *where) {
  if (!known->column) *known = next;
  if (known->rows == next.rows) return YOKE_OK;
  return FIT_REFUSE(cells->stage, cells->set->origin,
                    "columns must be equally long, but%s %s has %" PRId64
                    " rows and %s has %" PRId64,
                    where, known->column->source, known->rows, next.column->source, next.rows);
}

static yoke_status measure_files(const fit_cells *cells, length *whole) {
  for (int cell = 0; cell < cells->recipe.cell_count; cell++) {
    const fit_column *column = cells->columns[cell];
    if (column && column->table)
      YOKE_TRY(compare(cells, whole, (length){column, column->column->rows}, ""));
  }
  return YOKE_OK;
}

yoke_status fit_measure_files(const fit_cells *cells, int64_t *rows) {
  length whole = {NULL, -1};
  YOKE_TRY(measure_files(cells, &whole));
  *rows = whole.rows;
  return YOKE_OK;
}

static yoke_status measure_buffers(const fit_cells *cells, length *whole, length *part) {
  for (int cell = 0; cell < cells->recipe.cell_count; cell++) {
    length next = {cells->columns[cell], 0};
    if (!next.column || !next.column->buffer) continue;
    YOKE_TRY(yoke_buffer_settle(next.column->buffer, &next.rows));
    YOKE_TRY(yoke_buffer_describe(next.column->buffer)->replicated
                 ? compare(cells, whole, next, "")
                 : compare(cells, part, next, " on one rank"));
  }
  return YOKE_OK;
}

yoke_status fit_locate_part(yoke_stage *stage, int64_t count, fit_share *share) {
  yoke_comm *comm = yoke_stage_comm(stage);
  int64_t *counts = yoke_stage_allocate(stage, yoke_comm_size(comm), sizeof *counts);
  if (!counts) return YOKE_FAILED;
  const yoke_status status = yoke_comm_gather(comm, &count, counts, sizeof count);
  *share = (fit_share){.count = count, .is_given = true};
  for (int rank = 0; rank < yoke_comm_size(comm); rank++) {
    if (rank == yoke_comm_rank(comm)) share->first = share->rows;
    share->rows += counts[rank];
  }
  free(counts);
  return status;
}

static yoke_status measure(const fit_cells *cells, fit_share *share) {
  length whole = {0}, part = {0};
  YOKE_TRY(measure_files(cells, &whole));
  YOKE_TRY(yoke_comm_agree(yoke_stage_comm(cells->stage), measure_buffers(cells, &whole, &part)));
  *share = (fit_share){.rows = whole.rows};
  if (!part.column) return YOKE_OK;
  YOKE_TRY(fit_locate_part(cells->stage, part.rows, share));
  return compare(cells, &whole, (length){part.column, share->rows}, "");
}

static int64_t clamp(int64_t row, int64_t rows) { return row < 0 ? 0 : row > rows ? rows : row; }

yoke_status fit_deal_rows(yoke_stage *stage, const fit_cells *sets, int set_count,
                          fit_share *shares) {
  int64_t total = 0;
  for (int i = 0; i < set_count; i++) {
    YOKE_TRY(measure(&sets[i], &shares[i]));
    if (!shares[i].is_given) total += shares[i].rows;
  }
  const int rank = yoke_comm_rank(yoke_stage_comm(stage));
  const int ranks = yoke_comm_size(yoke_stage_comm(stage));
  int64_t begin = total * rank / ranks, end = total * (rank + 1) / ranks;
  for (fit_share *share = shares; share < shares + set_count; share++) {
    if (share->is_given) continue;
    share->first = clamp(begin, share->rows);
    share->count = clamp(end, share->rows) - share->first;
    begin -= share->rows;
    end -= share->rows;
  }
  return YOKE_OK;
}
