// compute ke: a group's kinetic energy.
#include "ensemble.h"

static yoke_status create(md_instance *self, md_words *words) {
  (void)words;
  self->results = (md_results){
      .has_scalar = true, .extensive_scalar = true, .unit = md_state_of(self)->units->energy};
  return YOKE_OK;
}

static yoke_status scalar(md_instance *self, double *energy) {
  YOKE_TRY(md_sum_mvv(self, self->group, energy));
  *energy *= 0.5 * md_state_of(self)->units->energy_per_mvv;
  return YOKE_OK;
}

const md_style compute_ke = {MD_STYLE_HEAD, .kind = MD_COMPUTE, .name = "ke", .create = create,
                             .scalar = scalar};
