// compute centro/atom: how far each atom's nearest neighbours are from lying in opposite pairs.
#include "shell.h"

enum { FCC_NEAREST = 12, BCC_NEAREST = 8, MOST_NEAREST = 128 };

typedef struct centro_atom {
  per_atom base;
  int64_t nearest;
  bool with_axes;
} centro_atom;

static yoke_status take_lattice(md_words *words, int64_t *nearest) {
  if (md_words_accept(words, "fcc"))
    *nearest = FCC_NEAREST;
  else if (md_words_accept(words, "bcc"))
    *nearest = BCC_NEAREST;
  else
    YOKE_TRY(md_words_integer(words, "the lattice, if not fcc or bcc,", 2, MOST_NEAREST, nearest));
  return *nearest % 2 ? md_refuse(words, "the number of neighbours must be even") : YOKE_OK;
}

static yoke_status create(md_instance *self, md_words *words) {
  centro_atom *compute = self->state;
  YOKE_TRY(take_lattice(words, &compute->nearest));
  if (md_words_accept(words, "axes")) YOKE_TRY(md_words_flag(words, "axes", &compute->with_axes));
  if (compute->with_axes) return per_atom_create(self, CENTRO_WITH_AXES, NULL);
  return per_atom_create(self, 1, md_state_of(self)->units->area);
}

static yoke_status prepare(md_instance *self) {
  centro_atom *compute = self->state;
  const yoke_constant constants[] = {YOKE_INT_CONSTANT("NEAREST", compute->nearest),
                                     YOKE_INT_CONSTANT("WITH_AXES", compute->with_axes),
                                     {0}};
  return md_build(self, "md-compute/centro.c", constants, &compute->base.program);
}

static yoke_status parameters(md_instance *self, yoke_buffer **rows) {
  return examine_shells(self, "centrosymmetry", rows);
}

const md_style compute_centro_atom = {COMPUTE_STYLE("centro/atom", centro_atom), .create = create,
                                      .prepare = prepare, .per_atom = parameters};
