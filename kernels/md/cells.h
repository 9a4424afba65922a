// Where a position lies in a rank's grid of cells.
#ifndef MD_CELLS_H
#define MD_CELLS_H

#include "md/geometry.h"

typedef struct md_place {
  int32_t cell[3];
  float offset[3]; // within the cell, from 0 to 1
} md_place;

// Rounding may put a position just outside the grid. It then counts to the nearest cell, which may
// lie across a periodic face. The result must not depend on where the rank's window begins.
YOKE_FUNCTION md_place md_place_of(const md_grid *grid, const double position[3]) {
  double at[3];
  md_apply(&grid->to_cells, position, at);
  md_place place;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const int32_t first = grid->first[axis], count = grid->count[axis], rim = grid->wraps[axis];
    const double whole =
        yoke_max((double)(first - rim), yoke_min(yoke_floor(at[axis]), first + count + rim - 1.0));
    const int32_t cell = (int32_t)whole - first;
    place.cell[axis] = cell < 0 ? count - 1 : cell == count ? 0 : cell;
    place.offset[axis] = (float)(at[axis] - whole);
  }
  return place;
}

// A small step away from the faces of its cell, after which every periodic image of a position is
// in the same cell of its own box, whatever the rounding.
YOKE_FUNCTION void md_step_into_cell(const md_grid *grid, const double position[3],
                                     double step[3]) {
  const double margin = 1e-6;
  double at[3], edges[6];
  md_apply(&grid->to_cells, position, at);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const double part = at[axis] - yoke_floor(at[axis]);
    at[axis] = yoke_max(margin, yoke_min(part, 1 - margin)) - part;
  }
  YOKE_UNROLL
  for (int k = 0; k < 6; k++) edges[k] = grid->cell[k];
  md_multiply(edges, at, step);
}

YOKE_FUNCTION int32_t md_row_start(const md_grid *grid, int32_t y, int32_t z) {
  return (z * grid->count[1] + y) * grid->count[0];
}

#endif
