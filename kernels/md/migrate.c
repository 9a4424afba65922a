// Wraps atoms into the box and finds the ranks that they belong to.
#include "md/geometry.h"

// False if the atom is lost.
YOKE_FUNCTION bool wrap(const md_walls *walls, double position[3], int32_t image[3],
                        double fractions[3]) {
  md_apply(&walls->to_fractions, position, fractions);
  double turns[3], shift[3];
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    turns[axis] = walls->most_turns[axis] > 0 ? yoke_floor(fractions[axis]) : 0;
    if (!(yoke_abs(turns[axis]) <= walls->most_turns[axis])) return false;
    fractions[axis] -= turns[axis];
  }
  if (turns[0] != 0 || turns[1] != 0 || turns[2] != 0) {
    md_multiply(walls->edges, turns, shift);
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      position[axis] -= shift[axis];
      image[axis] += (int32_t)turns[axis];
    }
  }
  return md_within(&walls->allowed, fractions);
}

// An atom that leaves for another rank gets a ticket: its place among those that go there.
YOKE_FLAT(locate, (md_walls, walls), (int32_t, rank), (md_bounds, home),
          (const md_bounds *, territories), (const int64_t *, ids), (double *, positions),
          (int32_t *, images), (int32_t *, destinations), (int32_t *, tickets),
          (int64_t *, leaving), (md_alarms *, alarms)) {
  const int64_t i = yoke_item(0);
  double fractions[3];
  int32_t destination = rank;
  if (!wrap(&walls, positions + 3 * i, images + 3 * i, fractions)) {
    destination = MD_NOWHERE;
    yoke_atomic_min_int64(&alarms->lost_atom, ids[i]);
    yoke_atomic_add_int64(&alarms->lost_count, 1);
  } else if (!md_within(&home, fractions)) {
    // The territories tile all of space, so the search ends.
    for (destination = 0; !md_within(&territories[destination], fractions);) destination++;
    tickets[i] = (int32_t)yoke_atomic_add_int64(&leaving[destination], 1);
  }
  destinations[i] = destination;
}

YOKE_FLAT(list_leavers, (int32_t, rank), (const int32_t *, destinations),
          (const int32_t *, tickets), (const int64_t *, firsts), (int32_t *, leavers)) {
  const int64_t i = yoke_item(0);
  const int32_t destination = destinations[i];
  if (destination != rank && destination != MD_NOWHERE)
    leavers[firsts[destination] + tickets[i]] = (int32_t)i;
}
