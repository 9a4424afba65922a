// Flat walls across the axes.
#include "md/totals.h"

#include "md-fix/shared.h"

#ifndef WALL_KIND
#define WALL_KIND WALL_LJ93
#endif

YOKE_FUNCTION double inward(int face) { return face % 2 ? -1 : 1; }

YOKE_FLAT(reflect, (uint32_t, group), (const uint32_t *, groups), (wall_places, walls),
          (double *, positions), (double *, velocities)) {
  const int64_t i = yoke_item(0);
  if (!(groups[i] & group)) return;
  YOKE_UNROLL
  for (int face = 0; face < FACES; face++) {
    if (!walls.present[face]) continue;
    const int64_t k = 3 * i + face / 2;
    const double offset = positions[k] - walls.at[face];
    if (!(inward(face) * offset < 0)) continue;
    positions[k] = walls.at[face] - offset;
    velocities[k] = -velocities[k];
  }
}

typedef struct wall_term {
  double energy, repulsion;
} wall_term;

YOKE_FUNCTION wall_term wall_at(const wall_potentials *walls, int face, double r) {
  const double epsilon = walls->epsilon[face], inverse = 1 / r, s = walls->sigma[face] * inverse;
  const double s3 = s * s * s, s6 = s3 * s3, depth = walls->cutoff[face] - r;
  wall_term term = {epsilon * depth * depth, 2 * epsilon * depth};
  const int kind = WALL_KIND;
  if (kind == WALL_LJ93) {
    term.energy = epsilon * s3 * (2.0 / 15 * s6 - 1);
    term.repulsion = epsilon * s3 * (6.0 / 5 * s6 - 3) * inverse;
  } else if (kind == WALL_LJ126) {
    term.energy = 4 * epsilon * s6 * (s6 - 1);
    term.repulsion = 24 * epsilon * s6 * (2 * s6 - 1) * inverse;
  }
  return term;
}

YOKE_FUNCTION void note_breach(int64_t *breach, int64_t step, int64_t id, int face) {
  if (yoke_atomic_min_int64(breach + BREACH_STEP, step) >= step)
    yoke_atomic_min_int64(breach + BREACH_CULPRIT, FACES * id + face);
}

YOKE_TEAM(add_wall_forces, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (wall_places, walls), (wall_potentials, potentials),
          (int64_t, step), (const int64_t *, ids), (const double *, positions), (double *, forces),
          (int64_t *, breach), (double *, partials)) {
  double sums[WALL_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    YOKE_UNROLL
    for (int face = 0; face < FACES; face++) {
      if (!walls.present[face]) continue;
      const int64_t k = 3 * i + face / 2;
      const double r = inward(face) * (positions[k] - walls.at[face]);
      if (r <= 0) note_breach(breach, step, ids[i], face);
      if (!(r > 0 && r < potentials.cutoff[face])) continue;
      const wall_term term = wall_at(&potentials, face, r);
      forces[k] += inward(face) * term.repulsion;
      sums[face] -= inward(face) * term.repulsion;
      sums[WALL_ENERGY] += term.energy - wall_at(&potentials, face, potentials.cutoff[face]).energy;
      sums[WALL_VIRIAL + face / 2] += r * term.repulsion;
    }
  }
  md_store_sums(sums, WALL_SUMS, partials + yoke_team(0) * WALL_SUMS);
}
