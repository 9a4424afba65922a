// The points of one fit: reading them, and the facts that start values and bounds are made of.
#ifndef FIT_BATCH_POINTS_H
#define FIT_BATCH_POINTS_H

#include "fit/batch_formulas.h"

#include <yoke/team.h>

enum { FIT_POINTS = FIT_ROWS * FIT_COLUMNS, FIT_FACTS = FIT_FACT(FIT_CELLS, 0) };

// A thread unrolls its loops over parameters, so that all its arrays are registers.
#if FIT_IN_TEAMS
#define FIT_UNROLL
#define fit_member() yoke_member()
#define fit_members() yoke_team_size()
#define fit_total(value) ((fit_real)yoke_team_sum(value))
#define fit_greatest(value) yoke_team_max(value)
#else
#define FIT_UNROLL YOKE_UNROLL
#define fit_member() 0
#define fit_members() 1
#define fit_total(value) (value)
#define fit_greatest(value) (value)
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): `k` is a name.
#define FIT_FOR(k, count) FIT_UNROLL for (int k = 0; k < (count); k++)
#define FIT_SHARE_OUT(k, count) for (int k = fit_member(); k < (count); k += fit_members())
// NOLINTEND(bugprone-macro-parentheses)

YOKE_FUNCTION void fit_read_at(const fit_data *data, int row, int column, fit_real *cells) {
  cells[FIT_CELL_SIGMA] = 1;
  cells[FIT_CELL_IX] = (fit_real)column;
  cells[FIT_CELL_IY] = (fit_real)row;
  fit_read_inputs(data, row * FIT_COLUMNS + column, cells);
}

YOKE_FUNCTION void fit_read(const fit_data *data, int point, fit_real *cells) {
  fit_read_at(data, point / FIT_COLUMNS, point % FIT_COLUMNS, cells);
}

YOKE_FUNCTION fit_real fit_weight(const fit_real *cells) {
  if (FIT_POISSON || FIT_SCALES_ERRORS) return 1;
  return yoke_fast_reciprocal(cells[FIT_CELL_SIGMA] * cells[FIT_CELL_SIGMA]);
}

YOKE_FUNCTION bool fit_is_usable(const fit_real *cells) {
  const fit_real weight = fit_weight(cells);
  bool usable = (cells[FIT_CELL_SIGMA] > 0) & (weight > 0) & yoke_is_finite(weight);
  FIT_FOR(cell, FIT_DATA_CELLS) usable &= yoke_is_finite(cells[cell]);
  return usable & (!FIT_POISSON || cells[FIT_CELL_Y] >= 0);
}

// Centroids and widths, with the data's height above its minimum as the weight. They are summed
// about the peak, so that a far origin costs no digits. The compiler drops what no formula uses.
YOKE_FUNCTION void fit_find_moments(const fit_data *data, int peak, fit_real *facts) {
  fit_real origin[FIT_CELLS], first[FIT_CELLS] = {0}, second[FIT_CELLS] = {0}, mass = 0;
  fit_read(data, peak, origin);
  const bool is_flat = facts[FIT_DATA_MIN] == facts[FIT_DATA_MAX];
  FIT_SHARE_OUT(point, FIT_POINTS) {
    fit_real cells[FIT_CELLS];
    fit_read(data, point, cells);
    const fit_real height = is_flat ? 1 : cells[FIT_CELL_Y] - facts[FIT_DATA_MIN];
    mass += height;
    FIT_FOR(cell, FIT_CELLS) {
      const fit_real offset = cells[cell] - origin[cell];
      first[cell] += height * offset;
      second[cell] += height * offset * offset;
    }
  }
  mass = fit_total(mass);
  FIT_FOR(cell, FIT_CELLS) {
    const fit_real shift = fit_total(first[cell]) / mass;
    const fit_real variance = fit_total(second[cell]) / mass - shift * shift;
    facts[FIT_FACT(cell, FIT_AT_PEAK)] = origin[cell];
    facts[FIT_FACT(cell, FIT_CENTROID)] = origin[cell] + shift;
    facts[FIT_FACT(cell, FIT_WIDTH)] = yoke_sqrt(yoke_max(variance, (fit_real)0));
  }
}

// Returns whether all points are usable. `power` gets the sum of (y / sigma)^2.
YOKE_FUNCTION bool fit_survey(const fit_data *data, fit_real *facts, fit_real *power) {
  fit_real least = INFINITY, most = -INFINITY, sum = 0, squares = 0;
  int peak = 0;
  bool usable = true;
  FIT_SHARE_OUT(point, FIT_POINTS) {
    fit_real cells[FIT_CELLS];
    fit_read(data, point, cells);
    const fit_real y = cells[FIT_CELL_Y];
    usable &= fit_is_usable(cells);
    if (y > most) peak = point;
    least = yoke_min(least, y);
    most = yoke_max(most, y);
    sum += y;
    squares += FIT_POISSON ? y : fit_weight(cells) * y * y;
  }
  facts[FIT_DATA_MIN] = -fit_greatest(-least);
  facts[FIT_DATA_MAX] = fit_greatest(most);
  facts[FIT_DATA_SUM] = fit_total(sum);
  facts[FIT_DATA_MEAN] = facts[FIT_DATA_SUM] / FIT_POINTS;
  *power = fit_total(squares);
  if (FIT_IN_TEAMS) peak = -(int)fit_greatest(most == facts[FIT_DATA_MAX] ? -peak : 1 - FIT_POINTS);
  fit_find_moments(data, peak, facts);
  return fit_greatest(!usable) == 0;
}

#endif
