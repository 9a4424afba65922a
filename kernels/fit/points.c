// Turns columns into the points of a fit: see points.h.
#include <yoke/kernel.h>

#include "fit/points.h"

#define FIT_WIDEN(name, type)                                                                      \
  YOKE_FLAT(name, (const type *, from), (double *, cells)) {                                       \
    cells[yoke_item(0)] = (double)from[yoke_item(0)];                                              \
  }

FIT_WIDEN(fit_widen_byte, uint8_t)
FIT_WIDEN(fit_widen_int32, int32_t)
FIT_WIDEN(fit_widen_uint32, uint32_t)
FIT_WIDEN(fit_widen_int64, int64_t)
FIT_WIDEN(fit_widen_uint64, uint64_t)
FIT_WIDEN(fit_widen_float, float)

YOKE_FLAT(fit_fill, (double, value), (double *, cells)) { cells[yoke_item(0)] = value; }

// A point has the layout of the first cells, with the weight in sigma's place.
YOKE_FLAT(fit_make_points, (fit_recipe, recipe), (int64_t, first_row), (int32_t, width),
          (const double *, cells), (double *, points), (fit_tally *, tally)) {
  const int64_t item = yoke_item(0), rows = yoke_item_count(0);
  const double *row = cells + item;
  const int verdict = fit_judge_row(&recipe, row, rows);
  if (verdict == FIT_ROW_USED) yoke_atomic_add_int64(&tally->used, 1);
  if (verdict >= 0)
    yoke_atomic_min_int64(&tally->flaw, fit_flaw_key(&recipe, first_row + item, verdict));

  double *point = points + item * width;
  for (int cell = 0; cell < width; cell++)
    point[cell] = cell < FIT_FIRST_VARIABLE_CELL + recipe.variable_count ? row[cell * rows] : 0;
  const double sigma = point[FIT_SIGMA_CELL];
  point[FIT_SIGMA_CELL] = verdict == FIT_ROW_USED ? 1 / (sigma * sigma) : 0;
}
