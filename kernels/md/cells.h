// Where a position lies in a rank's grid of cells.
#ifndef MD_CELLS_H
#define MD_CELLS_H

#include "md/geometry.h"

typedef struct md_place {
  int32_t cell[3];
  float offset[3]; // within the cell, from 0 to 1
} md_place;

// Rounding may put a position just outside the grid; it then counts to the nearest cell.
YOKE_FUNCTION md_place md_place_of(const md_grid *grid, const double position[3]) {
  double at[3];
  md_apply(&grid->to_cells, position, at);
  md_place place;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const double local = at[axis] - grid->first[axis];
    place.cell[axis] = (int32_t)yoke_max(0.0, yoke_min(local, grid->count[axis] - 1.0));
    place.offset[axis] = (float)(local - place.cell[axis]);
  }
  return place;
}

YOKE_FUNCTION int32_t md_row_start(const md_grid *grid, int32_t y, int32_t z) {
  return (z * grid->count[1] + y) * grid->count[0];
}

#endif
