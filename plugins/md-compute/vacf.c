// compute vacf: a group's mean product of the velocities now and at first.
#include "origins.h"

typedef struct vacf {
  origins past;
  axis_means means;
} vacf;

static yoke_status prepare(md_instance *self) {
  vacf *compute = self->state;
  return note_velocities(self, &compute->past);
}

static yoke_status create(md_instance *self, md_words *words) {
  vacf *compute = self->state;
  (void)words;
  YOKE_TRY(axis_means_create(self, &compute->means, md_state_of(self)->units->velocity_squared));
  return prepare(self);
}

static yoke_status table(md_instance *self, const double **values) {
  vacf *compute = self->state;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_read_atoms(self, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(compute->means.sums, compute->past.program, "sum_velocity_products",
                           GROUP_OF(self, atoms), YOKE_IN(atoms->velocity),
                           YOKE_IN(compute->past.rows)));
  return axis_means_read(&compute->means, values);
}

const md_style compute_vacf = {COMPUTE_STYLE("vacf", vacf), .create = create, .prepare = prepare,
                               .table = table};
