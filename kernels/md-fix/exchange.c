// Fixes thermal/conductivity and viscosity.
#include "md/totals.h"

#include "md-fix/shared.h"

YOKE_FUNCTION bool lies_in(const slab_search *search, int slab, const double position[3]) {
  double at = position[search->axis] - search->low;
  if (search->periodic) at -= yoke_floor(at / search->length) * search->length;
  at -= slab * 0.5 * search->length;
  return at >= 0 && at < search->width;
}

// The first slab gives up its hottest atom, or its fastest forwards; the middle one the opposite.
YOKE_FUNCTION double merit_of(const slab_search *search, int slab, double mass, const double v[3]) {
  const double sign = slab ? -1 : 1;
  if (search->component == ALL_COMPONENTS)
    return sign * mass * (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
  const double speed = sign * v[search->component];
  if (speed < 0) return -INFINITY;
  return search->speed > 0 ? -yoke_abs(speed - search->speed) : speed;
}

// Gives a slab_pair: the greatest merits, and the greatest ids with those of `search.best`.
YOKE_TEAM(find_best, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (slab_search, search), (const int32_t *, types),
          (const double *, masses), (const int64_t *, ids), (const double *, positions),
          (const double *, velocities), (double *, partials)) {
  double best[2 * SLABS] = {-INFINITY, -INFINITY, 0, 0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    YOKE_UNROLL
    for (int slab = 0; slab < SLABS; slab++) {
      if (!(groups[i] & group) || !lies_in(&search, slab, positions + 3 * i)) continue;
      const double merit = merit_of(&search, slab, masses[types[i] - 1], velocities + 3 * i);
      const double id = (double)ids[i], bound = search.previous.merit[slab];
      if (merit == -INFINITY || merit > bound || (merit == bound && id >= search.previous.id[slab]))
        continue;
      best[slab] = yoke_max(best[slab], merit);
      if (merit == search.best.merit[slab]) best[SLABS + slab] = yoke_max(best[SLABS + slab], id);
    }
  }
  md_store_maxima(best, 2 * SLABS, partials + yoke_team(0) * 2 * SLABS);
}

YOKE_TEAM(read_pair, (int64_t, stretch), (int64_t, count), (slab_pair, pair),
          (const int32_t *, types), (const double *, masses), (const int64_t *, ids),
          (const double *, velocities), (double *, partials)) {
  double partners[SLABS * PARTNER_COLUMNS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    YOKE_UNROLL
    for (int slab = 0; slab < SLABS; slab++) {
      if ((double)ids[i] != pair.id[slab]) continue;
      YOKE_UNROLL
      for (int axis = 0; axis < 3; axis++)
        partners[slab * PARTNER_COLUMNS + axis] = velocities[3 * i + axis];
      partners[slab * PARTNER_COLUMNS + PARTNER_MASS] = masses[types[i] - 1];
    }
  }
  md_store_sums(partners, SLABS * PARTNER_COLUMNS,
                partials + yoke_team(0) * SLABS * PARTNER_COLUMNS);
}

// `centre` is the velocity of the pair's centre of mass.
YOKE_FLAT(rebound, (slab_pair, pair), (vector_field, centre), (const int64_t *, ids),
          (double *, velocities)) {
  const int64_t i = yoke_item(0);
  if ((double)ids[i] != pair.id[0] && (double)ids[i] != pair.id[1]) return;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    if (centre.forms[axis] != NOT_GIVEN)
      velocities[3 * i + axis] = 2 * centre.uniform[axis] - velocities[3 * i + axis];
}
