// How a data set's columns become points. The host and the kernels both include this file.
//
// A piece of a set is a matrix of cells, stored by columns: y, sigma, the model's variables, the
// columns that have a range, and then those that y and sigma are computed from.
#ifndef FIT_POINTS_H
#define FIT_POINTS_H

#ifdef YOKE_FUNCTION
#define FIT_ON_BOTH_SIDES YOKE_FUNCTION
#else
#include <stdbool.h>
#include <stdint.h>
#define FIT_ON_BOTH_SIDES static inline
#endif

enum { FIT_Y_CELL, FIT_SIGMA_CELL, FIT_FIRST_VARIABLE_CELL };
enum { FIT_MAX_RANGES = 8 };

typedef struct fit_recipe {
  double low[FIT_MAX_RANGES], high[FIT_MAX_RANGES];
  int32_t cell_count, variable_count, range_count, poisson;
} fit_recipe;

// A verdict on a row is one of the first two, or cell * FIT_FLAWS + flaw.
enum { FIT_ROW_USED = -2, FIT_ROW_OUTSIDE = -1 };
enum { FIT_NO_NUMBER, FIT_BAD_SIGMA, FIT_EXTREME_SIGMA, FIT_NEGATIVE_COUNT, FIT_FLAWS };

// Of a set. `flaw` is the least row * cell_count * FIT_FLAWS + verdict, or INT64_MAX.
typedef struct fit_tally {
  int64_t used, flaw;
} fit_tally;

FIT_ON_BOTH_SIDES bool fit_is_number(double value) {
  const double largest = 1.7976931348623157e308;
  return value >= -largest && value <= largest;
}

// `row` points to the first cell of a row, in a piece of `rows` rows.
FIT_ON_BOTH_SIDES int fit_judge_range(const fit_recipe *recipe, const double *row, int64_t rows) {
  int verdict = FIT_ROW_USED;
  for (int k = 0; k < recipe->range_count; k++) {
    const int cell = FIT_FIRST_VARIABLE_CELL + recipe->variable_count + k;
    const double value = row[cell * rows];
    if (value < recipe->low[k] || value > recipe->high[k]) return FIT_ROW_OUTSIDE;
    if (!fit_is_number(value)) verdict = cell * FIT_FLAWS + FIT_NO_NUMBER;
  }
  return verdict;
}

FIT_ON_BOTH_SIDES int fit_judge_row(const fit_recipe *recipe, const double *row, int64_t rows) {
  const int verdict = fit_judge_range(recipe, row, rows);
  if (verdict != FIT_ROW_USED) return verdict;
  // Backwards, so that a column gets the blame rather than what was computed from it.
  for (int cell = recipe->cell_count - 1; cell >= 0; cell--)
    if (!fit_is_number(row[cell * rows])) return cell * FIT_FLAWS + FIT_NO_NUMBER;
  const double sigma = row[FIT_SIGMA_CELL * rows];
  if (sigma <= 0) return FIT_SIGMA_CELL * FIT_FLAWS + FIT_BAD_SIGMA;
  if (sigma < 1e-150 || sigma > 1e150) return FIT_SIGMA_CELL * FIT_FLAWS + FIT_EXTREME_SIGMA;
  if (recipe->poisson && row[FIT_Y_CELL * rows] < 0)
    return FIT_Y_CELL * FIT_FLAWS + FIT_NEGATIVE_COUNT;
  return FIT_ROW_USED;
}

FIT_ON_BOTH_SIDES int64_t fit_flaw_key(const fit_recipe *recipe, int64_t row, int verdict) {
  return row * recipe->cell_count * FIT_FLAWS + verdict;
}

#endif
