#include "job/cells.h"

#include <inttypes.h>
#include <math.h>

enum { PIECE_CELLS = 1 << 22 };

yoke_status fit_cells_lay_out(yoke_stage *stage, const fit_problem *problem,
                              const fit_data_set *set, fit_cells *cells) {
  const int variables = problem->models[set->model]->variable_count;
  *cells = (fit_cells){.stage = stage,
                       .set = set,
                       .recipe = {.variable_count = variables,
                                  .range_count = set->range_count,
                                  .poisson = problem->poisson}};
  int count = FIT_FIRST_VARIABLE_CELL;
  FIT_ALLOCATE(stage, cells->columns,
               count + variables + set->range_count + set->y.column_count +
                   set->sigma.column_count);
  for (int k = 0; k < variables; k++) cells->columns[count++] = set->variables[k];
  for (int k = 0; k < set->range_count; k++) {
    cells->columns[count++] = set->ranges[k].column;
    cells->recipe.low[k] = set->ranges[k].low;
    cells->recipe.high[k] = set->ranges[k].high;
  }
  for (int cell = FIT_Y_CELL; cell <= FIT_SIGMA_CELL; cell++) {
    const fit_quantity *quantity = fit_cells_quantity(cells, cell);
    cells->first_input[cell] = count;
    for (int k = 0; k < quantity->column_count; k++)
      cells->columns[quantity->formula ? count++ : cell] = quantity->columns[k];
  }
  cells->recipe.cell_count = count;
  return YOKE_OK;
}

int64_t fit_cells_piece_rows(const fit_cells *cells) {
  return PIECE_CELLS / cells->recipe.cell_count + 1;
}

static yoke_status read_rows(const fit_column *column, int64_t first, int64_t rows,
                             double *values) {
  return yoke_table_read(column->table, column->column, first, rows, YOKE_DOUBLE, values);
}

static bool is_outside(const fit_data_set *set, int64_t row) {
  for (const fit_range *range = set->ranges; range < set->ranges + set->range_count; range++) {
    double value;
    if (range->column->table && read_rows(range->column, row, 1, &value) == YOKE_OK &&
        (value < range->low || value > range->high))
      return true;
  }
  return false;
}

yoke_status fit_cells_read(const fit_cells *cells, int cell, int64_t first, int64_t rows,
                           double *values) {
  const fit_column *column = cells->columns[cell];
  if (read_rows(column, first, rows, values) == YOKE_OK) return YOKE_OK;
  for (int64_t i = 0; i < rows; i++) {
    if (is_outside(cells->set, first + i))
      values[i] = NAN;
    else
      YOKE_TRY(read_rows(column, first + i, 1, &values[i]));
  }
  return YOKE_OK;
}

void fit_cells_blame(const fit_cells *cells, const fit_column *column, int64_t row,
                     const char *subject, const char *fault) {
  if (column->table)
    yoke_stage_set_error(cells->stage, "%s: %.80s %s",
                         yoke_table_place(column->table, column->column, row), subject, fault);
  else
    yoke_stage_set_error(cells->stage, "%s: row %" PRId64 " of %s: %.80s %s", cells->set->origin,
                         row, column->source, subject, fault);
}

static yoke_status refuse_flaw(const fit_cells *cells, int64_t row, int cell, int flaw) {
  static const char *const flaws[] = {
      [FIT_NO_NUMBER] = "is not a finite number; mend it, or leave it out with `range`",
      [FIT_BAD_SIGMA] = "must be positive, as it is the point's sigma",
      [FIT_EXTREME_SIGMA] = "must lie between 1e-150 and 1e150, as it is the point's sigma",
      [FIT_NEGATIVE_COUNT] = "is negative, but `objective: poisson` fits counts"};
  const fit_column *column = cells->columns[cell];
  const char *subject = "the value";
  if (!column) {
    const fit_quantity *quantity = fit_cells_quantity(cells, cell);
    subject = quantity->text.text;
    if (!quantity->column_count)
      return FIT_REFUSE(cells->stage, quantity->text.origin, "%.80s %s", subject, flaws[flaw]);
    column = quantity->columns[0];
  }
  fit_cells_blame(cells, column, row, subject, flaws[flaw]);
  return YOKE_BAD_INPUT;
}

yoke_status fit_cells_accept(const fit_cells *cells, fit_tally tally) {
  const fit_data_set *set = cells->set;
  if (tally.flaw != INT64_MAX) {
    const int64_t place = tally.flaw / FIT_FLAWS;
    return refuse_flaw(cells, place / cells->recipe.cell_count,
                       (int)(place % cells->recipe.cell_count), (int)(tally.flaw % FIT_FLAWS));
  }
  if (tally.used) return YOKE_OK;
  return FIT_REFUSE(cells->stage, set->origin, "%s has no points%s", set->y.columns[0]->source,
                    set->range_count ? " within the range" : "");
}

static yoke_status judge_piece(const fit_cells *cells, int64_t first, int64_t rows, double *piece,
                               fit_tally *tally) {
  const fit_recipe *recipe = &cells->recipe;
  for (int cell = 0; cell < recipe->cell_count; cell++) {
    if (cells->columns[cell] && cells->columns[cell]->table)
      YOKE_TRY(fit_cells_read(cells, cell, first, rows, piece + cell * rows));
    else
      for (int64_t i = 0; i < rows; i++) piece[cell * rows + i] = 1; // which passes
  }
  for (int64_t i = 0; i < rows && tally->flaw == INT64_MAX; i++) {
    const int verdict = fit_judge_row(recipe, piece + i, rows);
    if (verdict >= 0) tally->flaw = fit_flaw_key(recipe, first + i, verdict);
    tally->used += verdict == FIT_ROW_USED;
  }
  return YOKE_OK;
}

yoke_status fit_cells_check_files(const fit_cells *cells, int64_t rows) {
  // Which rows count is not known yet.
  for (int k = 0; k < cells->set->range_count; k++)
    if (cells->set->ranges[k].column->buffer) return YOKE_OK;
  const int64_t most = fit_cells_piece_rows(cells);
  double *piece = yoke_stage_allocate(cells->stage, rows < most ? rows : most,
                                      cells->recipe.cell_count * sizeof *piece);
  if (!piece) return YOKE_FAILED;
  fit_tally tally = {0, INT64_MAX};
  yoke_status status = YOKE_OK;
  for (int64_t first = 0; first < rows && status == YOKE_OK; first += most)
    status = judge_piece(cells, first, rows - first < most ? rows - first : most, piece, &tally);
  free(piece);
  return status == YOKE_OK ? fit_cells_accept(cells, tally) : status;
}
