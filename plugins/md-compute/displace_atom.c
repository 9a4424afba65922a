// compute displace/atom: each atom's displacement along x, y and z, and its length.
#include "origins.h"
#include "per_atom.h"

typedef struct displace_atom {
  per_atom base;
  origins past;
} displace_atom;

static yoke_status prepare(md_instance *self) {
  displace_atom *compute = self->state;
  return note_places(self, &compute->past);
}

static yoke_status create(md_instance *self, md_words *words) {
  if (md_words_accept(words, "refresh")) return md_refuse(words, "refresh is not supported");
  YOKE_TRY(per_atom_create(self, 4, md_state_of(self)->units->length));
  return prepare(self);
}

static yoke_status displacements(md_instance *self, yoke_buffer **rows) {
  const displace_atom *compute = self->state;
  const md_atom_buffers *atoms = NULL;
  reference_point from;
  YOKE_TRY(per_atom_begin(self, &atoms, rows));
  YOKE_TRY(find_reference_point(self, &compute->past, &from));
  return YOKE_LAUNCH(compute->past.program, "displacements", YOKE_GRID(atoms->count),
                     GROUP_OF(self, atoms), PLACES_OF(atoms, from), YOKE_IN(compute->past.rows),
                     YOKE_OUT(*rows));
}

const md_style compute_displace_atom = {COMPUTE_STYLE("displace/atom", displace_atom),
                                        .create = create, .prepare = prepare,
                                        .per_atom = displacements};
