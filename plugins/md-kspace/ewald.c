// kspace_style ewald: the plain sum over the waves within a sphere.
#include "solver.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static const double MOST_WAVES = 1e8;
static const double ON_THE_SPHERE = 1.00001; // LAMMPS' allowance

typedef struct ewald {
  solver solver;
  yoke_program *program;
  yoke_buffer *atoms, *runs, *factors;
  int32_t turns[3];   // the most along each edge
  int32_t most_turns; // of these; as in LAMMPS, a wave along a single axis may have as many
  double radius2;
  int64_t wave_count;
} ewald;

static yoke_status create(md_instance *self, md_words *words) {
  ewald *own = self->state;
  YOKE_TRY(solver_create(self, words));
  YOKE_TRY(md_make_buffer(self, "angles", YOKE_DOUBLE, EWALD_ATOM_WORDS, &own->atoms));
  YOKE_TRY(md_make_buffer(self, "waves", YOKE_BYTE, sizeof(ewald_run), &own->runs));
  return md_make_buffer(self, "structure factors", YOKE_DOUBLE, 2 * EWALD_RUN, &own->factors);
}

// Petersen's estimate for one axis, as LAMMPS applies it.
static double axis_error(const solver *common, int axis, double turns) {
  const double length = 1 / common->cell.to_fractions.matrix[axis], span = common->g_ewald * length;
  return 2 * common->cell.coulomb * common->squared_charges * common->g_ewald / length /
         sqrt(KSPACE_PI * turns * common->atoms) * exp(-pow(KSPACE_PI * turns / span, 2));
}

static yoke_status choose_sphere(md_instance *self) {
  ewald *own = self->state;
  const solver *common = &own->solver;
  const double *inverse = common->cell.to_fractions.matrix;
  const bool is_given = common->given_turns[0] > 0;
  double turns[3], radius = 0;
  for (int axis = 0; axis < 3; axis++) {
    turns[axis] = is_given ? common->given_turns[axis] : 1;
    while (!is_given && turns[axis] < MOST_WAVES / 100 &&
           axis_error(common, axis, turns[axis]) > common->accuracy)
      turns[axis]++;
    radius = fmax(radius, 2 * KSPACE_PI * inverse[axis] * turns[axis]);
  }
  own->radius2 = ON_THE_SPHERE * radius * radius;
  // A tilted edge is longer, so the same sphere takes more turns along it.
  for (int axis = 0; axis < 3 && !is_given; axis++)
    turns[axis] =
        ceil(turns[axis] * inverse[axis] * solver_edge(&common->cell, axis) / ON_THE_SPHERE);
  if (!(4 * turns[0] * turns[1] * turns[2] <= MOST_WAVES))
    return md_refuse(self->origin,
                     "it would need over %g waves; use pppm, a lower accuracy or a longer cutoff",
                     MOST_WAVES);
  for (int axis = 0; axis < 3; axis++) own->turns[axis] = (int32_t)turns[axis];
  own->most_turns = (int32_t)fmax(turns[0], fmax(turns[1], turns[2]));
  return YOKE_OK;
}

// 0 outside the sphere, and for one of each pair of opposite waves.
static double weight_of(const ewald *own, int x, int y, int z) {
  const kspace_cell *cell = &own->solver.cell;
  double k[3];
  kspace_wave(cell, x, y, z, k);
  const double k2 = kspace_dot(k, k);
  const bool is_wanted =
      !x + !y + !z == 2 ? x <= own->most_turns
                        : abs(x) <= own->turns[0] && abs(y) <= own->turns[1] && z <= own->turns[2];
  if (!is_wanted || k2 > own->radius2 || (z ? z : y ? y : x) <= 0) return 0;
  return 4 * KSPACE_PI * cell->coulomb / (cell->volume * k2) *
         exp(-k2 / (4 * cell->g_ewald * cell->g_ewald));
}

// Counts the runs and, unless `runs` is NULL, lists them.
static int64_t list_runs(ewald *own, ewald_run *runs) {
  int64_t count = own->wave_count = 0;
  for (int z = 0; z <= own->most_turns; z++)
    for (int y = -own->turns[1]; y <= (z ? own->turns[1] : own->most_turns); y++)
      for (int x = -own->turns[0]; x <= (y || z ? own->turns[0] : own->most_turns); x++) {
        if (weight_of(own, x, y, z) == 0) continue;
        ewald_run run = {.turns = {x, y, z}};
        for (int w = 0; w < EWALD_RUN; w++) {
          run.weights[w] = weight_of(own, x + w, y, z);
          own->wave_count += run.weights[w] != 0;
        }
        if (runs) runs[count] = run;
        count++;
        x += EWALD_RUN - 1;
      }
  return count;
}

static yoke_status choose_waves(md_instance *self) {
  ewald *own = self->state;
  YOKE_TRY(choose_sphere(self));
  const int64_t count = list_runs(own, NULL);
  YOKE_TRY(yoke_buffer_reset(own->runs, count));
  YOKE_TRY(yoke_buffer_reset(own->factors, count));
  ewald_run *runs = yoke_buffer_host(own->runs, YOKE_WRITE);
  if (!runs) return YOKE_FAILED;
  list_runs(own, runs);
  return YOKE_OK;
}

static yoke_status prepare(md_instance *self) {
  ewald *own = self->state;
  YOKE_TRY(solver_prepare(self));
  YOKE_TRY(md_build(self, "md-kspace/ewald.c", NULL, &own->program));
  if (self->rehearsal) return YOKE_OK;
  md_set_g_ewald(self, own->solver.g_ewald);
  solver_follow_box(self);
  YOKE_TRY(choose_waves(self));
  double error2 = 0;
  for (int axis = 0; axis < 3; axis++)
    error2 += pow(axis_error(&own->solver, axis, own->turns[axis]), 2) / 3;
  char size[96];
  snprintf(size, sizeof size, "kxmax kymax kzmax = %d %d %d, with %" PRId64 " waves", own->turns[0],
           own->turns[1], own->turns[2], own->wave_count);
  solver_report(self, size, sqrt(error2));
  return YOKE_OK;
}

static yoke_status find_factors(md_instance *self, const md_atom_buffers *atoms) {
  ewald *own = self->state;
  yoke_comm *comm = yoke_stage_comm(self->stage);
  const int64_t runs = yoke_buffer_rows(own->runs);
  YOKE_TRY(yoke_buffer_reset(own->atoms, atoms->count));
  YOKE_TRY(YOKE_LAUNCH(own->program, "find_angles", YOKE_GRID(atoms->count),
                       YOKE_VALUE(kspace_cell, own->solver.cell),
                       OF_ATOMS(atoms, position, YOKE_READ), OF_ATOMS(atoms, charge, YOKE_READ),
                       YOKE_OUT(own->atoms)));
  YOKE_TRY(YOKE_LAUNCH(own->program, "sum_structure", YOKE_GRID(runs),
                       YOKE_VALUE(int64_t, atoms->count), YOKE_IN(own->atoms), YOKE_IN(own->runs),
                       YOKE_OUT(own->factors)));
  if (yoke_comm_size(comm) == 1) return YOKE_OK;
  double *factors = yoke_buffer_host(own->factors, YOKE_READ_WRITE);
  return factors ? yoke_comm_reduce(comm, YOKE_SUM, YOKE_DOUBLE, factors, runs * 2 * EWALD_RUN)
                 : YOKE_FAILED;
}

static yoke_status add_waves(const ewald *own, const char *kernel, yoke_buffer *rows) {
  const int64_t count = yoke_buffer_rows(own->atoms);
  return YOKE_LAUNCH(
      own->program, kernel, YOKE_GRID(count), YOKE_VALUE(kspace_cell, own->solver.cell),
      YOKE_VALUE(int64_t, yoke_buffer_rows(own->runs)), YOKE_IN(own->runs), YOKE_IN(own->factors),
      YOKE_IN(own->atoms), YOKE_ROWS(rows, YOKE_READ_WRITE, 0, count));
}

static yoke_status add_forces(md_instance *self, const md_atom_buffers *atoms) {
  const ewald *own = self->state;
  if (own->solver.rests) return YOKE_OK;
  if (solver_follow_box(self)) YOKE_TRY(choose_waves(self));
  YOKE_TRY(find_factors(self, atoms));
  YOKE_TRY(add_waves(own, "add_forces", atoms->force));
  return solver_correct_forces(self, atoms);
}

static yoke_status add_totals(md_instance *self, double totals[MD_POTENTIAL_COLUMNS]) {
  const ewald *own = self->state;
  if (own->solver.rests) return YOKE_OK;
  const ewald_run *runs = yoke_buffer_host(own->runs, YOKE_READ);
  const double *factor = yoke_buffer_host(own->factors, YOKE_READ);
  if (!runs || !factor) return YOKE_FAILED;
  for (const ewald_run *run = runs; run < runs + yoke_buffer_rows(own->runs); run++)
    for (int w = 0; w < EWALD_RUN; w++, factor += 2) {
      if (run->weights[w] == 0) continue;
      const double energy = run->weights[w] * (factor[0] * factor[0] + factor[1] * factor[1]);
      double k[3], columns[KSPACE_COLUMNS];
      kspace_wave(&own->solver.cell, run->turns[0] + w, run->turns[1], run->turns[2], k);
      kspace_columns(&own->solver.cell, k, columns);
      for (int c = 0; c < KSPACE_COLUMNS; c++) totals[c] += energy * columns[c];
    }
  return solver_correct_totals(self, totals);
}

static yoke_status add_shares(md_instance *self, const md_atom_buffers *atoms,
                              yoke_buffer *shares) {
  const ewald *own = self->state;
  if (own->solver.rests) return YOKE_OK;
  YOKE_TRY(add_waves(own, "add_shares", shares));
  return solver_correct_shares(self, atoms, shares);
}

static const md_kspace_form FORM = {sizeof FORM, .add_forces = add_forces, .add_totals = add_totals,
                                    .add_shares = add_shares};

const md_style kspace_ewald = {MD_STYLE_HEAD,
                               .kind = MD_KSPACE,
                               .name = "ewald",
                               .sources = md_kspace_kernels,
                               .state_size = sizeof(ewald),
                               .create = create,
                               .modify = solver_modify,
                               .prepare = prepare,
                               .kspace = &FORM,
                               .keep = solver_keep};
