// compute gyration: a group's radius of gyration, and the tensor whose trace is its square.
#include "compute.h"

static yoke_status create(md_instance *self, md_words *words) {
  (void)words;
  const md_units *units = md_state_of(self)->units;
  self->results = (md_results){
      .has_scalar = true, .has_table = true, .rows = COMPONENTS, .unit = units->length};
  self->table_unit = units->area;
  return YOKE_OK;
}

static yoke_status radius(md_instance *self, double *value) {
  const md_measures *measures = NULL;
  YOKE_TRY(md_measure(self, self->group, NULL, MD_MEASURE_ROTATION, &measures));
  *value = measures->gyration;
  return YOKE_OK;
}

static yoke_status table(md_instance *self, const double **values) {
  const md_measures *measures = NULL;
  YOKE_TRY(md_measure(self, self->group, NULL, MD_MEASURE_ROTATION, &measures));
  const double *inertia = measures->inertia, weight = measures->mass > 0 ? 1 / measures->mass : 0;
  double *tensor = self->state;
  for (int k = 0; k < 3; k++) {
    tensor[XX + k] = 0.5 * weight * (inertia[(k + 1) % 3] + inertia[(k + 2) % 3] - inertia[k]);
    tensor[XY + k] = 0 - weight * inertia[XY + k];
  }
  *values = tensor;
  return YOKE_OK;
}

const md_style compute_gyration = {COMPUTE_STYLE("gyration", double[COMPONENTS]), .create = create,
                                   .scalar = radius, .table = table};
