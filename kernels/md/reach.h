// The cells that a sphere around an atom may reach. A row along x is cut to the sphere's chord.
#ifndef MD_REACH_H
#define MD_REACH_H

#include "md/cells.h"

typedef struct interval {
  float low, high;
} interval;

// Where a cell lies along its axis, seen from the atom, times `length`.
YOKE_FUNCTION interval stretch(float cells_away, float length) {
  const float from = cells_away * length, to = from + length;
  const interval scaled = {yoke_min(from, to), yoke_max(from, to)};
  return scaled;
}

YOKE_FUNCTION interval plus(interval a, interval b) {
  const interval sum = {a.low + b.low, a.high + b.high};
  return sum;
}

YOKE_FUNCTION float gap2(interval span) {
  const float gap = yoke_max(0.0f, yoke_max(span.low, -span.high));
  return gap * gap;
}

typedef struct cell_range {
  int32_t first, last;
} cell_range;

// The cells along x that the sphere may reach in the row (dy, dz) away; they may lie off the grid.
YOKE_FUNCTION cell_range cut_row(const md_grid *grid, const md_place *place, float radius2,
                                 float cells_per_length, int dy, int dz) {
  const float b = (float)dy - place->offset[1], c = (float)dz - place->offset[2];
  interval x = {0, 0}, y = stretch(b, grid->cell[MD_YY]);
  if (MD_TRICLINIC) {
    x = plus(stretch(b, grid->cell[MD_XY]), stretch(c, grid->cell[MD_XZ]));
    y = plus(y, stretch(c, grid->cell[MD_YZ]));
  }
  const float chord2 = radius2 - gap2(y) - gap2(stretch(c, grid->cell[MD_ZZ]));
  cell_range range = {0, -1};
  if (chord2 < 0) return range;
  const float chord = yoke_fast_sqrt(chord2), reach = (float)grid->reach[0];
  const float low = place->offset[0] - (chord + x.high) * cells_per_length;
  const float high = place->offset[0] + (chord - x.low) * cells_per_length;
  // An atom whose loss is yet to be heeded may be more cells away than an integer holds.
  range.first = place->cell[0] + (int32_t)yoke_floor(yoke_min(yoke_max(low, -reach), reach + 1));
  range.last = place->cell[0] + (int32_t)yoke_floor(yoke_max(yoke_min(high, reach), -reach - 1));
  return range;
}

// The cell `away` from the atom's along an axis, or MD_NOWHERE.
YOKE_FUNCTION int32_t step_aside(const md_grid *grid, const md_place *place, int axis, int away) {
  const int32_t cell = place->cell[axis] + away, count = grid->count[axis];
  if (cell >= 0 && cell < count) return cell;
  if (!grid->wraps[axis]) return MD_NOWHERE;
  return cell < 0 ? cell + count : cell - count;
}

#endif
