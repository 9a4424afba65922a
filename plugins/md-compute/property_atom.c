// compute property/atom: attributes of the atoms, side by side.
#include "per_atom.h"
#include "sources.h"

typedef struct property_atom {
  per_atom base;
  md_value *const *attributes;
  int count;
} property_atom;

static yoke_status create(md_instance *self, md_words *words) {
  property_atom *compute = self->state;
  YOKE_TRY(md_take_values(self, words, MD_ATTRIBUTE, &compute->attributes, &compute->count));
  return per_atom_create(self, compute->count, NULL);
}

static yoke_status prepare(md_instance *self) {
  property_atom *compute = self->state;
  YOKE_TRY(describe_columns(compute->attributes, compute->count, &self->results.unit));
  return md_build(self, "md-compute/columns.c", NULL, &compute->base.program);
}

static yoke_status gather(md_instance *self, yoke_buffer **rows) {
  const property_atom *compute = self->state;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(per_atom_begin(self, &atoms, rows));
  YOKE_TRY(yoke_buffer_zero(*rows));
  for (int k = 0; k < compute->count; k++) {
    yoke_buffer *values = NULL;
    YOKE_TRY(md_value_per_atom(compute->attributes[k], &values));
    YOKE_TRY(YOKE_LAUNCH(compute->base.program, "set_column", YOKE_GRID(atoms->count),
                         GROUP_OF(self, atoms), YOKE_IN(values),
                         YOKE_VALUE(int32_t, compute->count), YOKE_VALUE(int32_t, k),
                         YOKE_INOUT(*rows)));
  }
  return YOKE_OK;
}

const md_style compute_property_atom = {COMPUTE_STYLE("property/atom", property_atom),
                                        .create = create, .prepare = prepare, .per_atom = gather};
