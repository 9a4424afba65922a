#include "sums.h"

#include <string.h>

yoke_status make_force_sums(md_instance *self, int columns) {
  const bool has_energy = self->style->share == MD_POTENTIAL_SHARE;
  const md_units *units = md_state_of(self)->units;
  self->results = (md_results){.has_scalar = has_energy,
                               .has_table = true,
                               .rows = 3,
                               .extensive_scalar = true,
                               .extensive_table = true,
                               .unit = units->energy};
  self->table_unit = units->force;
  return md_make_total(self, YOKE_SUM, columns, &((force_sums *)self->state)->total);
}

yoke_status summed_force(md_instance *self, const double **force) {
  force_sums *sums = self->state;
  *force = sums->values;
  return md_total_read(sums->total, sums->values);
}

yoke_status summed_energy(md_instance *self, double *energy) {
  force_sums *sums = self->state;
  YOKE_TRY(md_total_read(sums->total, sums->values));
  *energy = sums->values[SUM_ENERGY];
  return YOKE_OK;
}

yoke_status summed_virial(md_instance *self, double virial[6]) {
  force_sums *sums = self->state;
  YOKE_TRY(md_total_read(sums->total, sums->values));
  memcpy(virial, sums->values + SUM_VIRIAL, 6 * sizeof *virial);
  return YOKE_OK;
}

yoke_status make_energy_sum(md_instance *self, md_total **energy) {
  self->results = (md_results){
      .has_scalar = true, .extensive_scalar = true, .unit = md_state_of(self)->units->energy};
  return md_make_total(self, YOKE_SUM, 1, energy);
}
