// Ewald's sum over waves, always in double precision.
#include "md/geometry.h"
#include "md/totals.h"

#include "md-kspace/shared.h"

typedef struct phase {
  double cosine, sine;
} phase;

typedef struct ewald_atom {
  double angles[3], charge; // of one turn along each edge
  phase step;               // from one wave of a run to the next
} ewald_atom;

YOKE_FUNCTION phase first_phase(const ewald_run *run, const ewald_atom *atom) {
  phase first;
  yoke_sincos(kspace_dot(run->turns, atom->angles), &first.sine, &first.cosine);
  return first;
}

YOKE_FUNCTION phase turned(phase a, phase b) {
  const phase product = {a.cosine * b.cosine - a.sine * b.sine,
                         a.cosine * b.sine + a.sine * b.cosine};
  return product;
}

YOKE_FLAT(find_angles, (kspace_cell, cell), (const double *, positions), (const double *, charges),
          (ewald_atom *, atoms)) {
  const int64_t i = yoke_item(0);
  ewald_atom atom;
  md_apply(&cell.to_fractions, positions + 3 * i, atom.angles);
  for (int axis = 0; axis < 3; axis++) atom.angles[axis] *= 2 * KSPACE_PI;
  atom.charge = charges[i];
  yoke_sincos(atom.angles[0], &atom.step.sine, &atom.step.cosine);
  atoms[i] = atom;
}

// A team for each run.
YOKE_TEAM(sum_structure, (int64_t, count), (const ewald_atom *, atoms), (const ewald_run *, runs),
          (double *, factors)) {
  double sums[2 * EWALD_RUN] = {0};
  for (int64_t i = yoke_member(); i < count; i += yoke_team_size()) {
    const ewald_atom atom = atoms[i];
    phase at = first_phase(&runs[yoke_team(0)], &atom);
    YOKE_UNROLL
    for (int64_t w = 0; w < EWALD_RUN; w++) {
      sums[2 * w] += atom.charge * at.cosine;
      sums[2 * w + 1] += atom.charge * at.sine;
      at = turned(at, atom.step);
    }
  }
  md_store_team_sums(sums, 2 * EWALD_RUN, factors + yoke_team(0) * 2 * EWALD_RUN);
}

YOKE_FLAT(add_forces, (kspace_cell, cell), (int64_t, run_count), (const ewald_run *, runs),
          (const phase *, factors), (const ewald_atom *, atoms), (double *, forces)) {
  const int64_t i = yoke_item(0);
  const ewald_atom atom = atoms[i];
  double along[3] = {0, 0, 0}; // the reciprocal edges
  for (int64_t r = 0; r < run_count; r++) {
    phase at = first_phase(&runs[r], &atom);
    double sum = 0;
    YOKE_UNROLL
    for (int w = 0; w < EWALD_RUN; w++) {
      const phase factor = factors[r * EWALD_RUN + w];
      const double pull = runs[r].weights[w] * (at.sine * factor.cosine - at.cosine * factor.sine);
      sum += pull;
      along[0] += w * pull;
      at = turned(at, atom.step);
    }
    for (int axis = 0; axis < 3; axis++) along[axis] += runs[r].turns[axis] * sum;
  }
  double field[3];
  kspace_wave(&cell, along[0], along[1], along[2], field);
  for (int axis = 0; axis < 3; axis++) forces[3 * i + axis] += 2 * atom.charge * field[axis];
}

YOKE_FLAT(add_shares, (kspace_cell, cell), (int64_t, run_count), (const ewald_run *, runs),
          (const phase *, factors), (const ewald_atom *, atoms), (double *, shares)) {
  const int64_t i = yoke_item(0);
  const ewald_atom atom = atoms[i];
  double sums[KSPACE_COLUMNS] = {0};
  for (int64_t r = 0; r < run_count; r++) {
    const ewald_run *run = &runs[r];
    phase at = first_phase(run, &atom);
    for (int w = 0; w < EWALD_RUN; w++, at = turned(at, atom.step)) {
      if (run->weights[w] == 0) continue;
      const phase factor = factors[r * EWALD_RUN + w];
      const double energy = run->weights[w] * (at.cosine * factor.cosine + at.sine * factor.sine);
      double k[3], columns[KSPACE_COLUMNS];
      kspace_wave(&cell, run->turns[0] + w, run->turns[1], run->turns[2], k);
      kspace_columns(&cell, k, columns);
      for (int c = 0; c < KSPACE_COLUMNS; c++) sums[c] += energy * columns[c];
    }
  }
  for (int c = 0; c < KSPACE_COLUMNS; c++) shares[KSPACE_COLUMNS * i + c] += atom.charge * sums[c];
}
