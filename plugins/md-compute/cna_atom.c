// compute cna/atom: 1 for fcc surroundings, 2 for hcp, 3 for bcc, 4 for icosahedral, else 5.
#include "shell.h"

static yoke_status create(md_instance *self, md_words *words) {
  YOKE_TRY(md_words_positive(words, "the cutoff", &self->reach));
  return per_atom_create(self, 1, NULL);
}

static yoke_status prepare(md_instance *self) {
  per_atom *compute = self->state;
  return md_build(self, "md-compute/cna.c", NULL, &compute->program);
}

static yoke_status patterns(md_instance *self, yoke_buffer **rows) {
  return examine_shells(self, "classify", rows);
}

const md_style compute_cna_atom = {COMPUTE_STYLE("cna/atom", per_atom), .create = create,
                                   .prepare = prepare, .per_atom = patterns};
