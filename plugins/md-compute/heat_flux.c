// compute heat/flux: the flux times the volume along x, y and z, and then its convected part.
#include "sources.h"

#include <string.h>

enum { KINETIC, POTENTIAL, STRESS, INPUTS };

static const char *const STYLES[INPUTS] = {"ke/atom", "pe/atom", "stress/atom"};
static const char *const WHAT[INPUTS] = {"ke-ID", "pe-ID", "stress-ID"};

typedef struct heat_flux {
  source inputs[INPUTS];
  yoke_program *program;
  md_total *sums;
  double flux[FLUX_SUMS];
} heat_flux;

static yoke_status create(md_instance *self, md_words *words) {
  heat_flux *compute = self->state;
  self->results = (md_results){.has_table = true,
                               .rows = FLUX_SUMS,
                               .extensive_table = true,
                               .unit = md_state_of(self)->units->energy_velocity};
  for (int k = 0; k < INPUTS; k++) YOKE_TRY(take_source(words, WHAT[k], &compute->inputs[k]));
  return md_make_total(self, YOKE_SUM, FLUX_SUMS, &compute->sums);
}

static yoke_status prepare(md_instance *self) {
  heat_flux *compute = self->state;
  for (int k = 0; k < INPUTS; k++) {
    source *input = &compute->inputs[k];
    YOKE_TRY(md_find(self, MD_COMPUTE, input->id, &input->compute));
    if (strcmp(input->compute->style->name, STYLES[k]) != 0)
      return md_refuse(self->origin, "%s must name a compute %s, but %s is a compute %s", WHAT[k],
                       STYLES[k], input->id, input->compute->style->name);
  }
  return md_build(self, "md-compute/energies.c", NULL, &compute->program);
}

static yoke_status table(md_instance *self, const double **values) {
  heat_flux *compute = self->state;
  const md_atom_buffers *atoms = NULL;
  yoke_buffer *rows[INPUTS];
  double sums[FLUX_SUMS];
  for (int k = 0; k < INPUTS; k++) YOKE_TRY(md_per_atom_of(compute->inputs[k].compute, &rows[k]));
  YOKE_TRY(md_read_atoms(self, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(compute->sums, compute->program, "sum_heat_flux", GROUP_OF(self, atoms),
                           YOKE_IN(atoms->velocity), YOKE_IN(rows[KINETIC]),
                           YOKE_IN(rows[POTENTIAL]), YOKE_IN(rows[STRESS])));
  YOKE_TRY(md_total_read(compute->sums, sums));
  const double pressure_per_density = md_state_of(self)->units->pressure_per_density;
  for (int axis = 0; axis < 3; axis++) {
    compute->flux[axis] = sums[axis] + sums[VIRIAL_FLUX + axis] / pressure_per_density;
    compute->flux[3 + axis] = sums[axis];
  }
  *values = compute->flux;
  return YOKE_OK;
}

const md_style compute_heat_flux = {COMPUTE_STYLE("heat/flux", heat_flux), .create = create,
                                    .prepare = prepare, .table = table};
