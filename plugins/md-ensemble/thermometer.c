#include "thermometer.h"

#include "shape.h"

yoke_status thermometer_create(md_instance *self, streaming_finder *find_streaming) {
  thermometer *meter = self->state;
  self->results.has_scalar = self->results.has_table = self->results.extensive_table = true;
  self->results.rows = COMPONENTS;
  meter->find_streaming = find_streaming;
  if (!find_streaming) return YOKE_OK;
  YOKE_TRY(md_make_buffer(self, "streaming", YOKE_DOUBLE, 3, &meter->streaming));
  return md_make_total(self, YOKE_SUM, THERMAL_SUMS, &meter->sums);
}

yoke_status thermometer_modify(md_instance *self, md_words *words) {
  thermometer *meter = self->state;
  if (md_words_accept(words, "dynamic/dof") || md_words_accept(words, "dynamic"))
    return md_words_flag(words, "dynamic/dof", &meter->dynamic);
  if (!md_words_accept(words, "extra/dof") && !md_words_accept(words, "extra")) return YOKE_OK;
  meter->extra_given = true;
  return md_words_real(words, "extra/dof", &meter->extra);
}

yoke_status thermometer_prepare(md_instance *self) {
  thermometer *meter = self->state;
  const md_units *units = md_state_of(self)->units;
  self->results.unit = units->temperature;
  self->table_unit = self->results.columns ? "1" : units->energy; // bins have counts too
  meter->counted = false;
  if (!meter->find_streaming) return YOKE_OK;
  if (meter->zone) YOKE_TRY(md_prepare_zone(self, meter->zone));
  return md_build(self, "md-ensemble/streaming.c", NULL, &meter->program);
}

// As in LAMMPS, atoms that are lost in a run keep their degrees of freedom until its end.
yoke_status thermometer_start(md_instance *self) {
  thermometer *meter = self->state;
  int64_t atoms = 0;
  YOKE_TRY(md_count_group(self, self->group, &atoms));
  // As in LAMMPS, the temperature of a region knows nothing of constraints.
  if (!meter->zone) YOKE_TRY(md_count_constraints(self, self->group, &meter->constraints));
  meter->atoms = (double)atoms;
  meter->counted = true;
  return YOKE_OK;
}

yoke_status thermometer_keep(md_instance *self, yoke_checkpoint *checkpoint) {
  thermometer *meter = self->state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "counted", YOKE_BYTE, meter->counted));
  YOKE_TRY(YOKE_KEEP(checkpoint, "atoms", YOKE_DOUBLE, meter->atoms));
  return YOKE_KEEP(checkpoint, "constraints", YOKE_INT64, meter->constraints);
}

double thermometer_extra(md_instance *self) {
  const thermometer *meter = self->state;
  const double usual = md_box_dimension(md_state_of(self)->box) - meter->streaming_axes;
  return (meter->extra_given ? meter->extra : usual) + (double)meter->constraints;
}

yoke_status thermometer_freedom(md_instance *self, double *degrees) {
  const thermometer *meter = self->state;
  if (!meter->counted) YOKE_TRY(thermometer_start(self));
  const int dimension = md_box_dimension(md_state_of(self)->box);
  const int axes = dimension - meter->unused_axes;
  *degrees = axes * meter->atoms - thermometer_extra(self) * axes / dimension -
             (double)(meter->streaming_axes * meter->bins);
  if (*degrees >= 0 || meter->atoms == 0) return YOKE_OK;
  return md_refuse(self->origin, "the %.0f atoms of compute %s have %g degrees of freedom",
                   meter->atoms, self->id, *degrees);
}

yoke_status thermometer_follow(md_instance *self, const md_atom_buffers *atoms, yoke_buffer *groups,
                               const flow *field) {
  const thermometer *meter = self->state;
  return YOKE_LAUNCH(
      meter->program, "follow_flow", YOKE_GRID(atoms->count), YOKE_VALUE(flow, *field),
      YOKE_VALUE(box_frame, frame_of(md_state_of(self)->box)), YOKE_IN(groups),
      YOKE_IN(atoms->position), YOKE_IN(atoms->velocity), YOKE_OUT(meter->streaming));
}

static yoke_status sum_thermal(md_instance *self, double sums[THERMAL_SUMS]) {
  thermometer *meter = self->state;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_read_atoms(self, &atoms));
  yoke_buffer *groups = atoms->groups;
  if (meter->zone) YOKE_TRY(md_groups_in(self, meter->zone, &groups));
  YOKE_TRY(yoke_buffer_reset(meter->streaming, atoms->count));
  YOKE_TRY(meter->find_streaming(self, atoms, groups));
  YOKE_TRY(MD_LAUNCH_TOTAL(meter->sums, meter->program, "sum_thermal",
                           YOKE_VALUE(uint32_t, self->group), YOKE_IN(groups), YOKE_IN(atoms->type),
                           YOKE_IN(atoms->mass), YOKE_IN(atoms->velocity),
                           YOKE_IN(meter->streaming)));
  YOKE_TRY(md_total_read(meter->sums, sums));
  if (meter->zone) {
    meter->atoms = sums[THERMAL_ATOMS];
    meter->counted = true;
  }
  return YOKE_OK;
}

yoke_status thermometer_scalar(md_instance *self, double *temperature) {
  thermometer *meter = self->state;
  double sums[THERMAL_SUMS] = {0}, degrees = 0;
  if (meter->dynamic || md_group_is_dynamic(self, self->group)) meter->counted = false;
  YOKE_TRY(meter->find_streaming ? sum_thermal(self, sums) : md_sum_mvv(self, self->group, sums));
  YOKE_TRY(thermometer_freedom(self, &degrees));
  const md_units *units = md_state_of(self)->units;
  const double energy = units->energy_per_mvv * (sums[XX] + sums[YY] + sums[ZZ]);
  *temperature = degrees > 0 ? energy / (degrees * units->boltzmann) : 0;
  return YOKE_OK;
}

yoke_status thermometer_tensor(md_instance *self, const double **tensor) {
  thermometer *meter = self->state;
  double sums[THERMAL_SUMS] = {0};
  YOKE_TRY(meter->find_streaming ? sum_thermal(self, sums)
                                 : md_sum_mvv_tensor(self, self->group, sums));
  for (int k = 0; k < COMPONENTS; k++)
    meter->tensor[k] = md_state_of(self)->units->energy_per_mvv * sums[k];
  *tensor = meter->tensor;
  return YOKE_OK;
}

static yoke_status add_streaming(md_instance *self, double sign) {
  const thermometer *meter = self->state;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  return YOKE_LAUNCH(meter->program, "add_streaming", YOKE_GRID(3 * atoms->count),
                     YOKE_VALUE(double, sign), YOKE_IN(meter->streaming),
                     YOKE_INOUT(atoms->velocity));
}

static yoke_status remove_bias(md_instance *self) { return add_streaming(self, -1); }
static yoke_status restore_bias(md_instance *self) { return add_streaming(self, 1); }

const md_thermometer biased_thermometer = {.struct_size = sizeof(md_thermometer),
                                           .freedom = thermometer_freedom,
                                           .remove_bias = remove_bias,
                                           .restore_bias = restore_bias};
