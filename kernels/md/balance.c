// The atoms' weights, and their sums in subdomains and in the bins among which cuts are sought.
#include <yoke/kernel.h>

#include "md/balance_shared.h"
#include "md/geometry.h"
#include "md/totals.h"

YOKE_FLAT(weigh_groups, (md_group_weights, of), (const uint32_t *, groups), (double *, weights)) {
  double weight = 1;
  YOKE_UNROLL
  for (int bit = 0; bit < 32; bit++)
    if (groups[yoke_item(0)] >> bit & 1) weight *= of.factors[bit];
  weights[yoke_item(0)] = weight;
}

YOKE_FLAT(count_work, (const int32_t *, neighbour_count), (double *, work)) {
  work[yoke_item(0)] = 1 + neighbour_count[yoke_item(0)];
}

YOKE_FLAT(multiply_weights, (double, offset), (double, slope), (const double *, values),
          (double *, weights)) {
  weights[yoke_item(0)] *= offset + slope * values[yoke_item(0)];
}

YOKE_FLAT(scale_weights, (double, factor), (double *, weights)) { weights[yoke_item(0)] *= factor; }

// Minus the least, and the greatest. A value that is not finite makes both infinite.
YOKE_TEAM(find_range, (int64_t, stretch), (int64_t, count), (const double *, values),
          (double *, partials)) {
  double range[2] = {-INFINITY, -INFINITY};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    const bool finite = yoke_is_finite(values[i]);
    range[0] = yoke_max(range[0], finite ? -values[i] : INFINITY);
    range[1] = yoke_max(range[1], finite ? values[i] : INFINITY);
  }
  md_store_maxima(range, 2, partials + yoke_team(0) * 2);
}

#define FOR_ITEM_ATOMS(i, census)                                                                  \
  for (int64_t i = yoke_item(0) * MD_ATOMS_PER_ITEM,                                               \
               end = yoke_min((i) + MD_ATOMS_PER_ITEM, (census).atoms);                            \
       (i) < end; (i)++)

// Of the point of the box that stands for a position.
YOKE_FUNCTION void find_fractions(const md_census *census, const double position[3],
                                  double fractions[3]) {
  md_apply(&census->to_fractions, position, fractions);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const double at = fractions[axis] - (census->periodic[axis] ? yoke_floor(fractions[axis]) : 0);
    fractions[axis] = at > 0 ? yoke_min(at, 1 - 0.5 / MD_MARKS_PER_EDGE) : 0;
  }
}

YOKE_FUNCTION int32_t mark_of(const md_census *census, const double position[3], int axis) {
  double at[3];
  find_fractions(census, position, at);
  return (int32_t)((axis == 0 ? at[0] : axis == 1 ? at[1] : at[2]) * MD_MARKS_PER_EDGE);
}

// Load on its way to a bin.
typedef struct heap {
  int32_t bin;
  int64_t load;
} heap;

YOKE_FUNCTION void empty_heap(heap *held, int64_t *bins) {
  if (held->load) yoke_atomic_add_int64(&bins[held->bin], held->load);
  held->load = 0;
}

YOKE_FUNCTION void add_to_heap(heap *held, int64_t *bins, int32_t bin, double units) {
  if (bin != held->bin) empty_heap(held, bins);
  held->bin = bin;
  held->load += (int64_t)yoke_max(1.0, yoke_rint(units));
}

// The boxes tile the unit cube.
YOKE_FLAT(sum_loads, (md_census, census), (const md_bounds *, boxes), (const double *, positions),
          (const double *, weights), (int64_t *, loads)) {
  heap held = {0, 0};
  FOR_ITEM_ATOMS(i, census) {
    double fractions[3];
    find_fractions(&census, positions + 3 * i, fractions);
    int32_t box = held.bin;
    if (!md_within(&boxes[box], fractions))
      for (box = 0; !md_within(&boxes[box], fractions);) box++;
    add_to_heap(&held, loads, box, weights[i] * census.units_per_weight);
  }
  empty_heap(&held, loads);
}

YOKE_FUNCTION void widen(int32_t *extents, int32_t piece, int32_t seen[6]) {
  YOKE_UNROLL
  for (int k = 0; k < 6; k++) {
    if (seen[k] > INT32_MIN) yoke_atomic_max_int32(&extents[6 * piece + k], seen[k]);
    seen[k] = INT32_MIN;
  }
}

// Of each piece: minus the lowest mark along each axis, then the highest.
YOKE_FLAT(find_extents, (md_census, census), (const double *, positions), (const int32_t *, pieces),
          (int32_t *, extents)) {
  int32_t piece = 0, seen[6] = {INT32_MIN, INT32_MIN, INT32_MIN, INT32_MIN, INT32_MIN, INT32_MIN};
  FOR_ITEM_ATOMS(i, census) {
    if (pieces[i] != piece) widen(extents, piece, seen);
    piece = pieces[i];
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      const int32_t mark = mark_of(&census, positions + 3 * i, axis);
      seen[axis] = yoke_max(seen[axis], -mark);
      seen[3 + axis] = yoke_max(seen[3 + axis], mark);
    }
  }
  widen(extents, piece, seen);
}

YOKE_FLAT(fill_bins, (md_census, census), (const md_cut_search *, searches),
          (const double *, positions), (const double *, weights), (const int32_t *, pieces),
          (int64_t *, bins)) {
  heap held = {0, 0};
  FOR_ITEM_ATOMS(i, census) {
    const md_cut_search *search = &searches[pieces[i]];
    if (search->slot == MD_NOWHERE) continue;
    const int32_t mark = mark_of(&census, positions + 3 * i, search->axis);
    if (mark < search->low || mark >= search->end) continue;
    const int32_t bin = search->slot * MD_BALANCE_BINS + (mark - search->low) / search->bin_width;
    add_to_heap(&held, bins, bin, weights[i] * census.units_per_weight);
  }
  empty_heap(&held, bins);
}

YOKE_FLAT(take_sides, (md_census, census), (const md_cut_search *, searches),
          (const double *, positions), (int32_t *, pieces)) {
  const int64_t i = yoke_item(0);
  const md_cut_search *search = &searches[pieces[i]];
  if (search->slot == MD_NOWHERE) return;
  if (mark_of(&census, positions + 3 * i, search->axis) >= search->cut)
    pieces[i] = search->upper_piece;
}
