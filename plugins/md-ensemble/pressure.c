// compute pressure: the kinetic part from a temperature compute, and the virial.
#include "gauges.h"

typedef struct pressure {
  gauge temperature;
  bool kinetic;
  int sources;
  double tensor[COMPONENTS];
} pressure;

static yoke_status create(md_instance *self, md_words *words) {
  pressure *compute = self->state;
  self->results = (md_results){.has_scalar = true, .has_table = true, .rows = COMPONENTS};
  const bool none = md_words_accept(words, "NULL");
  if (!none) YOKE_TRY(take_temperature(self, words, &compute->temperature));
  YOKE_TRY(require_group_all(self, words));
  YOKE_TRY(md_words_terms(words, &compute->sources, &compute->kinetic));
  if (none && compute->kinetic)
    return md_refuse(words, "the kinetic part needs a temperature compute; name one in place of "
                            "NULL, or add 'virial'");
  return YOKE_OK;
}

static yoke_status modify(md_instance *self, md_words *words) {
  pressure *compute = self->state;
  if (!md_words_accept(words, "temp")) return YOKE_OK;
  return take_temperature(self, words, &compute->temperature);
}

static yoke_status prepare(md_instance *self) {
  pressure *compute = self->state;
  self->results.unit = md_state_of(self)->units->pressure;
  return compute->kinetic ? find_temperature(self, &compute->temperature) : YOKE_OK;
}

static double pressure_per_energy(md_instance *self) {
  const md_state *state = md_state_of(self);
  return state->units->pressure_per_density / md_box_volume(state->box);
}

static yoke_status scalar(md_instance *self, double *value) {
  const pressure *compute = self->state;
  double virial[MD_POTENTIAL_COLUMNS] = {0}, temperature = 0, degrees = 0;
  if (compute->kinetic) YOKE_TRY(read_temperature(&compute->temperature, &temperature, &degrees));
  if (compute->sources) YOKE_TRY(md_potential(self, compute->sources, virial));
  const md_state *state = md_state_of(self);
  const int dimension = md_box_dimension(state->box);
  double sum = degrees * state->units->boltzmann * temperature;
  for (int axis = 0; axis < dimension; axis++) sum += virial[axis];
  *value = sum / dimension * pressure_per_energy(self);
  return YOKE_OK;
}

static yoke_status table(md_instance *self, const double **values) {
  pressure *compute = self->state;
  double virial[MD_POTENTIAL_COLUMNS] = {0}, kinetic[COMPONENTS] = {0};
  if (compute->kinetic) YOKE_TRY(read_kinetic_tensor(self, &compute->temperature, kinetic));
  if (compute->sources) YOKE_TRY(md_potential(self, compute->sources, virial));
  for (int k = 0; k < COMPONENTS; k++)
    compute->tensor[k] = (kinetic[k] + virial[k]) * pressure_per_energy(self);
  if (md_state_of(self)->box->planar)
    compute->tensor[ZZ] = compute->tensor[XZ] = compute->tensor[YZ] = 0;
  *values = compute->tensor;
  return YOKE_OK;
}

const md_style compute_pressure = {ENSEMBLE_STYLE(MD_COMPUTE, "pressure", pressure),
                                   .create = create,
                                   .modify = modify,
                                   .prepare = prepare,
                                   .scalar = scalar,
                                   .table = table};
