// The kernels over a rank's clusters. Their count stays on the device, at the end of `starts`, so
// they are launched for as many items as there are atoms. Each writes only to its own members.
#include "md/totals.h"

#include "md-constraint/shake.h"
#include "md-constraint/trouble.h"

// The parameters that all start with. `bodies` has rows only where there are ghosts.
#define CLUSTERS                                                                                   \
  (solver_setting, setting), (const int32_t *, starts), (const listed_cluster *, clusters),        \
      (const double *, lengths), (const double *, cosines), (const body *, bodies),                \
      (const int32_t *, types), (const double *, masses)
#define SOLVER_INPUT                                                                               \
  {                                                                                                \
    &setting, lengths, cosines, bodies, { types, masses, positions, velocities, forces }           \
  }
#define CLUSTER_FLAT(...) YOKE_FLAT(__VA_ARGS__)
#define CLUSTER_TEAM(...) YOKE_TEAM(__VA_ARGS__)

YOKE_FLAT(describe_bodies, (forecast, ahead), (const int32_t *, types), (const double *, masses),
          (const double *, positions), (const double *, velocities), (const double *, forces),
          (body *, bodies)) {
  const atom_arrays atoms = {types, masses, positions, velocities, forces};
  bodies[yoke_item(0)] = body_of(&atoms, &ahead, yoke_item(0));
}

// The rank that has the centre speaks for a cluster.
YOKE_FUNCTION bool has_centre(const solver_setting *setting, const listed_cluster *listed) {
  return listed->members[0] < setting->atoms;
}

// Whether there are pushes to apply.
YOKE_FUNCTION bool review(int outcome, const solver_setting *setting, const listed_cluster *listed,
                          const int64_t *ids, int64_t *notes) {
  if (outcome != SOLVED && has_centre(setting, listed))
    note_trouble(notes, outcome, setting->step, ids[listed->members[0]]);
  return outcome != UNSOLVABLE;
}

// `shares`, if there are any, get equal parts of the virial.
YOKE_FUNCTION void exert(const cluster *c, const solver_setting *setting,
                         const listed_cluster *listed, const vector pushes[LINKS], double scale,
                         double *forces, double *sums, double *shares) {
  double virial[6] = {0};
  apply_pushes(c, listed, setting->atoms, pushes, scale, false, forces);
  YOKE_UNROLL
  for (int k = 0; k < LINKS; k++) {
    const vector force = times(scale, pushes[k]);
    MD_ADD_VIRIAL(virial, c->spans[k], force);
  }
  YOKE_UNROLL
  for (int k = 0; k < 6; k++) sums[k] += has_centre(setting, listed) ? virial[k] : 0;
  if (!shares) return;
  const int size = c->triangle ? 3 : 1 + c->links;
  YOKE_UNROLL
  for (int member = 0; member < MEMBERS; member++) {
    const int64_t i = listed->members[member];
    if (i < 0 || i >= setting->atoms) continue;
    YOKE_UNROLL
    for (int k = 0; k < 6; k++) shares[CONSTRAINT_SUMS * i + k] = virial[k] / size;
  }
}

CLUSTER_TEAM(add_constraint_forces, (int64_t, stretch), (int64_t, count), CLUSTERS,
             (const double *, positions), (const double *, velocities), (double *, forces),
             (const int64_t *, ids), (int64_t *, notes), (double *, shares), (double *, partials)) {
  const solver_input in = SOLVER_INPUT;
  const int64_t total = starts[count];
  const double scale = 1 / setting.ahead.by_force;
  double sums[CONSTRAINT_SUMS] = {0}, *row = partials + yoke_team(0) * CONSTRAINT_SUMS;
  MD_FOR_TEAM_ATOMS (k, stretch, total) {
    const listed_cluster listed = clusters[k];
    const cluster c = load_cluster(&in, &listed);
    vector pushes[LINKS];
    if (review(keep_lengths(&c, &setting, pushes), &setting, &listed, ids, notes))
      exert(&c, &setting, &listed, pushes, scale, forces, sums, shares);
  }
  const int summed = yoke_team(0) * stretch < total ? RESTRAINT_ENERGY : 0;
  if (summed) md_store_team_sums(sums, RESTRAINT_ENERGY, row);
  for (int k = summed + yoke_member(); k < CONSTRAINT_SUMS; k += yoke_team_size()) row[k] = 0;
}

// `target` is the velocities if `of_rates`, or else the positions.
YOKE_FUNCTION void correct(const solver_input *in, listed_cluster listed, bool of_rates,
                           const int64_t *ids, int64_t *notes, double *target) {
  const cluster c = load_cluster(in, &listed);
  vector pushes[LINKS];
  const int outcome = of_rates ? keep_rates(&c, pushes) : keep_lengths(&c, in->setting, pushes);
  if (review(outcome, in->setting, &listed, ids, notes))
    apply_pushes(&c, &listed, in->setting->atoms, pushes, 1, true, target);
}

CLUSTER_FLAT(correct_positions, CLUSTERS, (double *, positions), (const double *, velocities),
             (const double *, forces), (const int64_t *, ids), (int64_t *, notes)) {
  const solver_input in = SOLVER_INPUT;
  if (yoke_item(0) < starts[setting.atoms])
    correct(&in, clusters[yoke_item(0)], false, ids, notes, positions);
}

CLUSTER_FLAT(correct_velocities, CLUSTERS, (const double *, positions), (double *, velocities),
             (const double *, forces), (const int64_t *, ids), (int64_t *, notes)) {
  const solver_input in = SOLVER_INPUT;
  if (yoke_item(0) < starts[setting.atoms])
    correct(&in, clusters[yoke_item(0)], true, ids, notes, velocities);
}

// For minimisers: each link is a spring with the energy stiffness (r - r0)^2.
CLUSTER_TEAM(add_restraint_forces, (int64_t, stretch), (int64_t, count), CLUSTERS,
             (const double *, positions), (const double *, velocities), (double *, forces),
             (double, stiffness), (double *, shares), (double *, partials)) {
  const solver_input in = SOLVER_INPUT;
  const int64_t total = starts[count];
  double sums[CONSTRAINT_SUMS] = {0};
  MD_FOR_TEAM_ATOMS (k, stretch, total) {
    const listed_cluster listed = clusters[k];
    const cluster c = load_cluster(&in, &listed);
    double multiples[LINKS], energy = 0;
    YOKE_UNROLL
    for (int link = 0; link < LINKS; link++) {
      const double r = yoke_sqrt(dot(c.spans[link], c.spans[link]));
      const double excess = r - yoke_sqrt(c.lengths2[link]);
      multiples[link] = r > 0 ? -2 * stiffness * excess / r : 0;
      energy += stiffness * excess * excess;
    }
    vector pushes[LINKS];
    push_along_links(&c, vector_at(multiples), pushes);
    exert(&c, &setting, &listed, pushes, 1, forces, sums, shares);
    if (has_centre(&setting, &listed)) sums[RESTRAINT_ENERGY] += energy;
  }
  md_store_sums(sums, CONSTRAINT_SUMS, partials + yoke_team(0) * CONSTRAINT_SUMS);
}

YOKE_FUNCTION void tally(int64_t *row, double value) {
  const int64_t fixed = (int64_t)yoke_rint(value / TALLY_UNIT);
  yoke_atomic_add_int64(row + TALLY_COUNT, 1);
  yoke_atomic_add_int64(row + TALLY_SUM, (int64_t)yoke_rint(value / TALLY_SUM_UNIT));
  yoke_atomic_max_int64(row + TALLY_MAXIMUM, fixed);
  yoke_atomic_max_int64(row + TALLY_MINIMUM, -fixed);
}

CLUSTER_FLAT(tally_shapes, CLUSTERS, (const double *, positions), (const double *, velocities),
             (const double *, forces), (int32_t, bond_types), (int64_t *, tallies)) {
  if (yoke_item(0) >= starts[setting.atoms]) return;
  const solver_input in = SOLVER_INPUT;
  const listed_cluster listed = clusters[yoke_item(0)];
  if (!has_centre(&setting, &listed)) return;
  const cluster c = load_cluster(&in, &listed);
  YOKE_UNROLL
  for (int k = 0; k < LINKS; k++)
    if (listed.types[k])
      tally(tallies + TALLY_COLUMNS * (int64_t)(listed.types[k] - 1),
            yoke_sqrt(dot(c.spans[k], c.spans[k]) / c.lengths2[k]));
  if (!c.triangle) return;
  const vector normal = cross(c.spans[0], c.spans[1]);
  tally(tallies + TALLY_COLUMNS * (int64_t)(bond_types + listed.types[ANGLE_TYPE] - 1),
        yoke_atan2(yoke_sqrt(dot(normal, normal)), dot(c.spans[0], c.spans[1])));
}
