#include "gauges.h"

#include <stdio.h>
#include <string.h>

static yoke_status set_id(const md_words *words, gauge *set, const char *stem, const char *ending) {
  if (snprintf(set->id, sizeof set->id, "%s%s", stem, ending) < (int)sizeof set->id) return YOKE_OK;
  return md_refuse(words, "a compute's ID has at most %zu bytes", sizeof set->id - 1);
}

// Asks on behalf of the command at `words`, so that a refusal names its line.
static yoke_status find(md_instance *self, const md_words *words, gauge *sought, bool pressure) {
  if (md_find(self, MD_COMPUTE, sought->id, &sought->compute) != YOKE_OK)
    return md_refuse(words, "there is no compute '%s'", sought->id);
  const md_style *style = sought->compute->style;
  if (pressure ? !strcmp(style->name, "pressure") : style->thermometer != NULL) return YOKE_OK;
  return md_refuse(words, "compute %s is not a %s", sought->id,
                   pressure ? "pressure" : "temperature");
}

static yoke_status take(md_instance *self, md_words *words, gauge *taken, bool pressure) {
  const char *id = NULL;
  YOKE_TRY(md_words_text(words, "the compute's ID", &id));
  YOKE_TRY(set_id(words, taken, id, ""));
  return find(self, words, taken, pressure);
}

yoke_status take_temperature(md_instance *self, md_words *words, gauge *temperature) {
  return take(self, words, temperature, false);
}

yoke_status find_temperature(md_instance *self, gauge *temperature) {
  return find(self, self->origin, temperature, false);
}

yoke_status read_temperature(const gauge *temperature, double *value, double *degrees) {
  YOKE_TRY(md_scalar_of(temperature->compute, value));
  return temperature->compute->style->thermometer->freedom(temperature->compute, degrees);
}

yoke_status read_kinetic_tensor(md_instance *self, const gauge *temperature,
                                double tensor[COMPONENTS]) {
  if (temperature->compute->results.columns)
    return md_refuse(self->origin, "compute %s gives bins in place of the kinetic energy tensor",
                     temperature->id);
  const double *values = NULL;
  YOKE_TRY(md_table_of(temperature->compute, &values));
  memcpy(tensor, values, COMPONENTS * sizeof *tensor);
  return YOKE_OK;
}

bool has_bias(const gauge *temperature) {
  return temperature->id[0] && temperature->compute->style->thermometer->remove_bias;
}

yoke_status remove_bias(const gauge *temperature) {
  if (!has_bias(temperature)) return YOKE_OK;
  YOKE_TRY(md_scalar_of(temperature->compute, &(double){0}));
  return temperature->compute->style->thermometer->remove_bias(temperature->compute);
}

yoke_status restore_bias(const gauge *temperature) {
  if (!has_bias(temperature)) return YOKE_OK;
  return temperature->compute->style->thermometer->restore_bias(temperature->compute);
}

yoke_status transform_thermal_velocities(md_instance *self, const gauge *temperature,
                                         const upper_matrix *matrix) {
  YOKE_TRY(remove_bias(temperature));
  YOKE_TRY(md_scale_velocities(self, self->group, matrix->at));
  return restore_bias(temperature);
}

yoke_status scale_thermal_velocities(md_instance *self, const gauge *temperature, double factor) {
  return transform_thermal_velocities(self, temperature, &(upper_matrix){{factor, factor, factor}});
}

static yoke_status define_temperature(md_instance *self, const char *group, const char *style,
                                      gauge *temperature) {
  YOKE_TRY(set_id(self->origin, temperature, self->id, "_temp"));
  return md_define_compute(self, MD_CHOICES(temperature->id, group, style));
}

yoke_status define_temperature_gauge(md_instance *self, const char *style, gauges *own) {
  return define_temperature(self, self->group_name, style, &own->temperature);
}

yoke_status define_pressure_gauges(md_instance *self, const char *term, gauges *own) {
  YOKE_TRY(define_temperature(self, "all", "temp", &own->temperature));
  YOKE_TRY(set_id(self->origin, &own->pressure, self->id, "_press"));
  return md_define_compute(
      self, MD_CHOICES(own->pressure.id, "all", "pressure", own->temperature.id, term));
}

yoke_status modify_gauges(md_instance *self, md_words *words, gauges *own) {
  if (own->pressure.id[0] && md_words_accept(words, "press"))
    return take(self, words, &own->pressure, true);
  md_words again = *words;
  if (!md_words_accept(words, "temp")) return YOKE_OK;
  YOKE_TRY(take_temperature(self, words, &own->temperature));
  if (!own->pressure.id[0]) return YOKE_OK;
  // The pressure's kinetic part follows.
  YOKE_TRY(find(self, words, &own->pressure, true));
  return own->pressure.compute->style->modify(own->pressure.compute, &again);
}

yoke_status find_gauges(md_instance *self, gauges *own) {
  if (own->temperature.id[0]) YOKE_TRY(find_temperature(self, &own->temperature));
  return own->pressure.id[0] ? find(self, self->origin, &own->pressure, true) : YOKE_OK;
}
