// compute com: a group's centre of mass.
#include "compute.h"

#include <string.h>

static yoke_status create(md_instance *self, md_words *words) {
  (void)words;
  self->results =
      (md_results){.has_table = true, .rows = 3, .unit = md_state_of(self)->units->length};
  return YOKE_OK;
}

static yoke_status table(md_instance *self, const double **values) {
  const md_measures *measures = NULL;
  YOKE_TRY(md_measure(self, self->group, NULL, MD_MEASURE_BULK, &measures));
  *values = memcpy(self->state, measures->centre, sizeof measures->centre);
  return YOKE_OK;
}

const md_style compute_com = {COMPUTE_STYLE("com", double[3]), .create = create, .table = table};
