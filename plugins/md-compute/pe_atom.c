// compute pe/atom: each atom's share of the potential energy. As in LAMMPS, walls and imposed
// forces add to the total alone.
#include "per_atom.h"

_Static_assert((int)ATOM_POTENTIALS == (int)MD_POTENTIAL_COLUMNS, "the kernels read md's rows");

typedef struct pe_atom {
  per_atom base;
  int terms;
} pe_atom;

static yoke_status create(md_instance *self, md_words *words) {
  pe_atom *compute = self->state;
  YOKE_TRY(md_words_terms(words, &compute->terms, NULL));
  return per_atom_create(self, 1, md_state_of(self)->units->energy);
}

static yoke_status prepare(md_instance *self) {
  pe_atom *compute = self->state;
  return md_build(self, "md-compute/energies.c", NULL, &compute->base.program);
}

static yoke_status energies(md_instance *self, yoke_buffer **rows) {
  const pe_atom *compute = self->state;
  const md_atom_buffers *atoms = NULL;
  yoke_buffer *potentials = NULL;
  YOKE_TRY(per_atom_begin(self, &atoms, rows));
  if (!(compute->terms & ~MD_FROM_FIXES)) return yoke_buffer_zero(*rows);
  YOKE_TRY(md_atom_potentials(self, compute->terms & ~MD_FROM_FIXES, &potentials));
  return YOKE_LAUNCH(compute->base.program, "potential_energies", YOKE_GRID(atoms->count),
                     GROUP_OF(self, atoms), YOKE_IN(potentials), YOKE_OUT(*rows));
}

const md_style compute_pe_atom = {COMPUTE_STYLE("pe/atom", pe_atom), .create = create,
                                  .prepare = prepare, .per_atom = energies};
