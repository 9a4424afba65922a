// What the sum over waves lacks: each charge's energy with itself, the background that offsets a
// net charge, and the dipole of a slab (Yeh and Berkowitz, with Ballenegger's terms for a net
// charge). As in LAMMPS, none of them has a virial.
#include "solver.h"

#include <math.h>

static yoke_status sum_moments(solver *own, const md_atom_buffers *atoms) {
  return MD_LAUNCH_TOTAL(own->moment_sums, own->corrections, "sum_moments",
                         OF_ATOMS(atoms, position, YOKE_READ), OF_ATOMS(atoms, charge, YOKE_READ));
}

yoke_status solver_sum_charges(md_instance *self) {
  solver *own = self->state;
  const md_atom_buffers *atoms = NULL;
  double moments[KSPACE_MOMENTS];
  YOKE_TRY(md_read_atoms(self, &atoms));
  YOKE_TRY(sum_moments(own, atoms));
  YOKE_TRY(md_total_read(own->moment_sums, moments));
  own->net_charge = moments[KSPACE_CHARGE];
  own->squared_charges = moments[KSPACE_SQUARES];
  YOKE_TRY(MD_LAUNCH_TOTAL(own->largest, own->corrections, "find_largest_charge",
                           OF_ATOMS(atoms, charge, YOKE_READ)));
  YOKE_TRY(md_total_read(own->largest, &own->largest_charge));
  if (!(own->largest_charge > 0)) own->largest_charge = 1;
  return md_upload(self, own->moments, moments, sizeof moments);
}

yoke_status solver_correct_forces(md_instance *self, const md_atom_buffers *atoms) {
  solver *own = self->state;
  if (!own->slab_factor) return YOKE_OK;
  YOKE_TRY(sum_moments(own, atoms));
  YOKE_TRY(md_total_to_buffer(own->moment_sums, own->moments));
  return YOKE_LAUNCH(own->corrections, "add_slab_forces", YOKE_GRID(atoms->count),
                     YOKE_VALUE(kspace_cell, own->cell), YOKE_IN(own->moments),
                     OF_ATOMS(atoms, position, YOKE_READ), OF_ATOMS(atoms, charge, YOKE_READ),
                     OF_ATOMS(atoms, force, YOKE_READ_WRITE));
}

yoke_status solver_correct_totals(md_instance *self, double totals[MD_POTENTIAL_COLUMNS]) {
  const solver *own = self->state;
  const kspace_cell *cell = &own->cell;
  const double *moments = yoke_buffer_host(own->moments, YOKE_READ);
  if (!moments) return YOKE_FAILED;
  const double g = cell->g_ewald, net = moments[KSPACE_CHARGE];
  double energy = -g * moments[KSPACE_SQUARES] / sqrt(KSPACE_PI) -
                  KSPACE_PI * net * net / (2 * g * g * cell->volume);
  if (own->slab_factor)
    energy += 2 * KSPACE_PI / cell->volume *
              (pow(moments[KSPACE_DIPOLE], 2) - net * moments[KSPACE_SECOND_MOMENT] -
               pow(net * cell->height, 2) / 12);
  totals[MD_POTENTIAL_ENERGY] += cell->coulomb * energy;
  return YOKE_OK;
}

yoke_status solver_correct_shares(md_instance *self, const md_atom_buffers *atoms,
                                  yoke_buffer *shares) {
  const solver *own = self->state;
  return YOKE_LAUNCH(own->corrections, "add_corrections", YOKE_GRID(atoms->count),
                     YOKE_VALUE(kspace_cell, own->cell), YOKE_VALUE(int32_t, own->slab_factor != 0),
                     YOKE_IN(own->moments), OF_ATOMS(atoms, position, YOKE_READ),
                     OF_ATOMS(atoms, charge, YOKE_READ), YOKE_INOUT(shares));
}
