// compute ke/atom: each atom's kinetic energy.
#include "per_atom.h"

static yoke_status create(md_instance *self, md_words *words) {
  (void)words;
  return per_atom_create(self, 1, md_state_of(self)->units->energy);
}

static yoke_status prepare(md_instance *self) {
  per_atom *compute = self->state;
  return md_build(self, "md-compute/energies.c", NULL, &compute->program);
}

static yoke_status energies(md_instance *self, yoke_buffer **rows) {
  const per_atom *compute = self->state;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(per_atom_begin(self, &atoms, rows));
  return YOKE_LAUNCH(
      compute->program, "kinetic_energies", YOKE_GRID(atoms->count), GROUP_OF(self, atoms),
      YOKE_VALUE(double, 0.5 * md_state_of(self)->units->energy_per_mvv), YOKE_IN(atoms->type),
      YOKE_IN(atoms->mass), YOKE_IN(atoms->velocity), YOKE_OUT(*rows));
}

const md_style compute_ke_atom = {COMPUTE_STYLE("ke/atom", per_atom), .create = create,
                                  .prepare = prepare, .per_atom = energies};
