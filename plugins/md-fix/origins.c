#include "origins.h"

yoke_status keep_origins(md_instance *self, yoke_buffer **origins) {
  yoke_program *program = NULL;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_make_atom_array(self, "origins", YOKE_DOUBLE, 3, origins));
  self->kept_rows = *origins;
  YOKE_TRY(md_build(self, "md-fix/origins.c", NULL, &program));
  if (self->rehearsal) return YOKE_OK;
  YOKE_TRY(md_read_atoms(self, &atoms));
  return YOKE_LAUNCH(program, "note_origins", YOKE_GRID(atoms->count), PLACES(atoms),
                     YOKE_INOUT(*origins));
}
