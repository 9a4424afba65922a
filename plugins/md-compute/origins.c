#include "origins.h"

#include <string.h>

static yoke_status make_origins(md_instance *self, origins *past) {
  if (!past->rows)
    YOKE_TRY(md_make_atom_array(self, "origins", YOKE_DOUBLE, ORIGIN_COLUMNS, &past->rows));
  self->kept_rows = past->rows;
  return md_build(self, "md-compute/origins.c", NULL, &past->program);
}

yoke_status find_reference_point(md_instance *self, const origins *past, reference_point *from) {
  *from = (reference_point){{0}};
  if (!past->from_centre) return YOKE_OK;
  const md_measures *measures = NULL;
  YOKE_TRY(md_measure(self, self->group, NULL, MD_MEASURE_BULK, &measures));
  memcpy(from->at, measures->centre, sizeof from->at);
  return YOKE_OK;
}

yoke_status note_places(md_instance *self, origins *past) {
  reference_point from;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(make_origins(self, past));
  YOKE_TRY(find_reference_point(self, past, &from));
  if (self->rehearsal) return YOKE_OK;
  YOKE_TRY(md_read_atoms(self, &atoms));
  return YOKE_LAUNCH(past->program, "note_places", YOKE_GRID(atoms->count), PLACES_OF(atoms, from),
                     YOKE_INOUT(past->rows));
}

yoke_status note_velocities(md_instance *self, origins *past) {
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(make_origins(self, past));
  if (self->rehearsal) return YOKE_OK;
  YOKE_TRY(md_read_atoms(self, &atoms));
  return YOKE_LAUNCH(past->program, "note_velocities", YOKE_GRID(atoms->count),
                     YOKE_IN(atoms->velocity), YOKE_INOUT(past->rows));
}

yoke_status axis_means_create(md_instance *self, axis_means *means, const char *unit) {
  self->results = (md_results){.has_table = true, .rows = YOKE_COUNT(means->values), .unit = unit};
  return md_make_total(self, YOKE_SUM, AXIS_SUMS, &means->sums);
}

yoke_status axis_means_read(axis_means *means, const double **values) {
  double sums[AXIS_SUMS], *mean = means->values;
  YOKE_TRY(md_total_read(means->sums, sums));
  for (int axis = 0; axis < 3; axis++)
    mean[axis] = sums[SUMMED_ATOMS] > 0 ? sums[axis] / sums[SUMMED_ATOMS] : 0;
  mean[3] = mean[0] + mean[1] + mean[2];
  *values = mean;
  return YOKE_OK;
}
