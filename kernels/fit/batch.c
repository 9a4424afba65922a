// Many small fits, each from its start values to its errors in one kernel.
// An iteration is one pass over the points, which sums the objective and its derivatives together.
#include "fit/batch_search.h"

#define FIT_SIGNATURE                                                                              \
  (double, tolerance), (int32_t, max_iterations), (fit_real *, values), (fit_real *, errors),      \
      (fit_real *, minima), (int32_t *, statuses), (int32_t *, iterations), FIT_INPUTS

// Counts need one more pass, for the errors. Their stiffness, 1 / model, would mislead the search:
// empty bins where the model is nearly 0 make it so large that a fit seems to have converged. So
// below one count the search takes the curvature that the data show, y / model^2, within limits.
YOKE_FUNCTION fit_loss fit_loss_of(const fit_real *cells, const fit_real *prepared, bool for_errors,
                                   fit_real *slopes) {
  const fit_real y = cells[FIT_CELL_Y], model = fit_model_at(cells, prepared, slopes);
  fit_loss loss = fit_loss_at(model, y, fit_weight(cells));
  if (FIT_POISSON && !for_errors && model < 1) {
    const fit_real ratio = yoke_min(y * loss.stiffness, (fit_real)1e4);
    loss.stiffness = yoke_max(ratio * loss.stiffness, (fit_real)1);
  }
  return loss;
}

#if !FIT_IN_TEAMS

YOKE_FUNCTION void fit_add_point(const fit_real *cells, const fit_real *prepared, bool for_errors,
                                 fit_sums *sums) {
  fit_real slopes[FIT_PARAMETERS];
  const fit_loss loss = fit_loss_of(cells, prepared, for_errors, slopes);
  sums->sum += loss.sum;
  FIT_FOR(i, FIT_FREE) {
    const fit_real stiff = loss.stiffness * slopes[i];
    sums->gradient[i] += loss.pull * slopes[i];
    FIT_FOR(j, i + 1) sums->normal[FIT_AT(i, j)] += stiff * slopes[j];
  }
}

// A thread walks along its own row of the data, so one cache line serves it for many points.
YOKE_FUNCTION fit_sums fit_pass(const fit_data *data, const fit_real *values, bool for_errors) {
  fit_real prepared[fit_model_PREPARED];
  fit_model_prepare(values, prepared);
  fit_sums sums = {0, {0}, {0}};
  for (int row = 0; row < FIT_ROWS; row++)
    for (int column = 0; column < FIT_COLUMNS; column++) {
      fit_real cells[FIT_CELLS];
      fit_read_at(data, row, column, cells);
      fit_add_point(cells, prepared, for_errors, &sums);
    }
  return sums;
}

YOKE_FLAT(fit_batch, FIT_SIGNATURE) {
  const int64_t fit = yoke_item(0);
  const fit_data data = {FIT_DATA_OF(fit)};
  fit_real facts[FIT_FACTS], power;
  const bool usable = fit_survey(&data, facts, &power);
  fit_search search;
  fit_begin(&search, usable, facts, power);
  while (search.status == FIT_BATCH_RUNNING) {
    search.found = fit_pass(&data, search.trial, false);
    fit_advance(&search, (fit_real)tolerance, max_iterations);
  }
  if (FIT_POISSON && search.status == FIT_BATCH_CONVERGED)
    search.best = fit_pass(&data, search.trial, true);
  fit_report(&search, values + fit * FIT_PARAMETERS, errors + fit * FIT_PARAMETERS, minima + fit,
             statuses + fit, iterations + fit);
}

#else

// Each of the sums is the dot product of two rows of a tile.
typedef struct fit_tile {
  fit_real slopes[FIT_FREE][FIT_TILE_ROW]; // times the root of the stiffness
  fit_real pull[FIT_TILE_ROW];             // over that root
  fit_real sum[FIT_TILE_ROW], one[FIT_TILE_ROW];
} fit_tile;

YOKE_FUNCTION void fit_fill_tile(const fit_data *data, const fit_real *prepared, bool for_errors,
                                 int first, int count, fit_tile *tile) {
  FIT_SHARE_OUT(k, count) {
    fit_real cells[FIT_CELLS], slopes[FIT_PARAMETERS];
    fit_read(data, first + k, cells);
    const fit_loss loss = fit_loss_of(cells, prepared, for_errors, slopes);
    const fit_real root = yoke_fast_sqrt(yoke_max(loss.stiffness, FIT_TINY));
    YOKE_UNROLL
    for (int i = 0; i < FIT_FREE; i++) tile->slopes[i][k] = root * slopes[i];
    tile->pull[k] = loss.pull * yoke_fast_reciprocal(root);
    tile->sum[k] = loss.sum;
    tile->one[k] = 1;
  }
}

YOKE_FUNCTION fit_real fit_dot(const fit_real *a, const fit_real *b, int count) {
  fit_real sum = 0;
  YOKE_SUM_LOOP(sum)
  for (int k = 0; k < count; k++) sum += a[k] * b[k];
  return sum;
}

// The gradient follows the triangle as one more row of it, which the objective ends.
YOKE_FUNCTION void fit_add_tile(const fit_tile *tile, int count, bool is_first, fit_sums *sums) {
  int row = 0;
  FIT_SHARE_OUT(entry, FIT_TRIANGLE + FIT_FREE + 1) {
    while (entry >= FIT_AT(row + 1, 0)) row++;
    const int column = entry - FIT_AT(row, 0);
    const fit_real *a = tile->sum, *b = tile->one;
    fit_real *sum = &sums->sum;
    if (column < FIT_FREE) {
      a = row < FIT_FREE ? tile->slopes[row] : tile->pull;
      b = tile->slopes[column];
      sum = row < FIT_FREE ? &sums->normal[entry] : &sums->gradient[column];
    }
    *sum = (is_first ? 0 : *sum) + fit_dot(a, b, count);
  }
}

YOKE_FUNCTION void fit_pass(const fit_data *data, const fit_real *values, bool for_errors,
                            fit_tile *tile, fit_sums *sums) {
  fit_real prepared[fit_model_PREPARED];
  fit_model_prepare(values, prepared);
  for (int first = 0; first < FIT_POINTS; first += FIT_TILE) {
    const int count = yoke_min(FIT_POINTS - first, (int)FIT_TILE);
    fit_fill_tile(data, prepared, for_errors, first, count, tile);
    yoke_barrier();
    fit_add_tile(tile, count, first == 0, sums);
    yoke_barrier();
  }
}

// For many points or many parameters. The team makes the passes, and its first member the steps.
YOKE_TEAM(fit_batch, FIT_SIGNATURE) {
  YOKE_SHARED fit_search search;
  const int64_t fit = yoke_team(0);
  fit_tile *tile = (fit_tile *)yoke_shared_memory();
  const bool leads = yoke_member() == 0;
  const fit_data data = {FIT_DATA_OF(fit)};
  fit_real facts[FIT_FACTS], power;
  const bool usable = fit_survey(&data, facts, &power);
  if (leads) fit_begin(&search, usable, facts, power);
  yoke_barrier();
  while (search.status == FIT_BATCH_RUNNING) {
    fit_pass(&data, search.trial, false, tile, &search.found);
    if (leads) fit_advance(&search, (fit_real)tolerance, max_iterations);
    yoke_barrier();
  }
  if (FIT_POISSON && search.status == FIT_BATCH_CONVERGED)
    fit_pass(&data, search.trial, true, tile, &search.best);
  yoke_barrier(); // the report changes the status
  if (leads)
    fit_report(&search, values + fit * FIT_PARAMETERS, errors + fit * FIT_PARAMETERS, minima + fit,
               statuses + fit, iterations + fit);
}

#endif
