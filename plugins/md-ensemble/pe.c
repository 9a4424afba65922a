// compute pe: the potential energy.
#include "ensemble.h"

static yoke_status create(md_instance *self, md_words *words) {
  self->results = (md_results){.has_scalar = true, .extensive_scalar = true};
  YOKE_TRY(require_group_all(self, words));
  return md_words_terms(words, self->state, NULL);
}

static yoke_status prepare(md_instance *self) {
  self->results.unit = md_state_of(self)->units->energy;
  return YOKE_OK;
}

static yoke_status scalar(md_instance *self, double *energy) {
  const int *sources = self->state;
  double totals[MD_POTENTIAL_COLUMNS] = {0};
  if (*sources) YOKE_TRY(md_potential(self, *sources, totals));
  *energy = totals[MD_POTENTIAL_ENERGY];
  return YOKE_OK;
}

const md_style compute_pe = {ENSEMBLE_STYLE(MD_COMPUTE, "pe", int), .create = create,
                             .prepare = prepare, .scalar = scalar};
