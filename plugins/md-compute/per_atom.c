#include "per_atom.h"

yoke_status per_atom_create(md_instance *self, int columns, const char *unit) {
  per_atom *compute = self->state;
  const int width = columns > 1 ? columns : 0;
  self->results = (md_results){.has_per_atom = true, .atom_columns = width, .unit = unit};
  return md_make_buffer(self, "values", YOKE_DOUBLE, width, &compute->rows);
}

yoke_status per_atom_begin(md_instance *self, const md_atom_buffers **atoms, yoke_buffer **rows) {
  const per_atom *compute = self->state;
  *rows = compute->rows;
  YOKE_TRY(md_read_atoms(self, atoms));
  return yoke_buffer_reset(*rows, (*atoms)->count);
}
