// The minimisers' work on vectors with three components for each atom.
#include "md/totals.h"

#include "md/minimise_shared.h"

YOKE_TEAM(find_largest, (int64_t, stretch), (int64_t, count), (const double *, vectors),
          (double *, partials)) {
  double largest[MD_LARGEST_COLUMNS] = {0, 0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    double sum = 0;
    for (int64_t k = 3 * i; k < 3 * i + 3; k++) {
      const double square = vectors[k] * vectors[k];
      largest[MD_OF_COMPONENT] = yoke_max(largest[MD_OF_COMPONENT], square);
      sum += square;
    }
    largest[MD_OF_ATOM] = yoke_max(largest[MD_OF_ATOM], sum);
  }
  md_store_maxima(largest, MD_LARGEST_COLUMNS, partials + yoke_team(0) * MD_LARGEST_COLUMNS);
}

// Starts a line, and finds its direction's largest component.
YOKE_TEAM(turn, (int64_t, stretch), (int64_t, count), (double, memory), (const double *, forces),
          (double *, earlier), (double *, direction), (double *, partials)) {
  double largest = 0;
  MD_FOR_TEAM_ATOMS (i, stretch, count)
    for (int64_t k = 3 * i; k < 3 * i + 3; k++) {
      earlier[k] = forces[k];
      direction[k] = forces[k] + memory * direction[k];
      largest = yoke_max(largest, yoke_abs(direction[k]));
    }
  md_store_maxima(&largest, 1, partials + yoke_team(0));
}

YOKE_FLAT(shift, (double, distance), (const double *, direction), (double *, positions)) {
  const int64_t k = yoke_item(0);
  positions[k] += distance * direction[k];
}

// `box` is md's buffer: the low corner, then the three edges.
YOKE_FLAT(return_to_faces, (const double *, box), (double *, positions)) {
  const int64_t k = yoke_item(0), axis = k % 3;
  const double depth = box[axis] - positions[k];
  if (depth > 0 && depth < 1e-13 * box[3 + 4 * axis]) positions[k] = box[axis];
}

YOKE_TEAM(sum_line, (int64_t, stretch), (int64_t, count), (const double *, forces),
          (const double *, direction), (const double *, earlier), (double *, partials)) {
  double sums[MD_LINE_SUMS] = {0, 0, 0};
  MD_FOR_TEAM_ATOMS (i, stretch, count)
    for (int64_t k = 3 * i; k < 3 * i + 3; k++) {
      sums[MD_F_F] += forces[k] * forces[k];
      sums[MD_F_DIRECTION] += forces[k] * direction[k];
      sums[MD_F_EARLIER] += forces[k] * earlier[k];
    }
  md_store_sums(sums, MD_LINE_SUMS, partials + yoke_team(0) * MD_LINE_SUMS);
}

YOKE_FLAT(push, (md_push, plan), (const double *, masses), (const int32_t *, types),
          (const double *, forces), (double *, velocities), (double *, positions)) {
  const int64_t k = yoke_item(0);
  const double acceleration = forces[k] / masses[types[k / 3] - 1];
  double v = (plan.from_rest ? 0 : velocities[k]) + plan.kick * acceleration;
  v = (1 - plan.loss) * v + plan.steering * forces[k];
  if (plan.speed_limit > 0) v = yoke_max(-plan.speed_limit, yoke_min(v, plan.speed_limit));
  if (plan.drift != 0) positions[k] += plan.drift * v;
  velocities[k] = v + plan.late_kick * acceleration;
}

YOKE_TEAM(sum_fire, (int64_t, stretch), (int64_t, count), (const double *, forces),
          (const double *, velocities), (double *, partials)) {
  double sums[MD_FIRE_SUMS] = {0, 0, 0};
  MD_FOR_TEAM_ATOMS (i, stretch, count)
    for (int64_t k = 3 * i; k < 3 * i + 3; k++) {
      sums[MD_F_F] += forces[k] * forces[k];
      sums[MD_F_V] += forces[k] * velocities[k];
      sums[MD_V_V] += velocities[k] * velocities[k];
    }
  md_store_sums(sums, MD_FIRE_SUMS, partials + yoke_team(0) * MD_FIRE_SUMS);
}
