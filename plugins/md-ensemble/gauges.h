// The computes from which a style reads the temperature and the pressure.
// All functions here are collective.
#ifndef MD_ENSEMBLE_GAUGES_H
#define MD_ENSEMBLE_GAUGES_H

#include "ensemble.h"

typedef struct gauge {
  char id[128];         // empty where there is none
  md_instance *compute; // as last found
} gauge;

yoke_status take_temperature(md_instance *self, md_words *words, gauge *temperature);
yoke_status find_temperature(md_instance *self, gauge *temperature);
yoke_status read_temperature(const gauge *temperature, double *value, double *degrees);
yoke_status read_kinetic_tensor(md_instance *self, const gauge *temperature,
                                double tensor[COMPONENTS]);

// Between these, velocities are thermal. The bias is found anew each time, so that it does not
// matter who else has used the compute.
bool has_bias(const gauge *temperature);
yoke_status remove_bias(const gauge *temperature);
yoke_status restore_bias(const gauge *temperature);
// Of the fix's group.
yoke_status transform_thermal_velocities(md_instance *self, const gauge *temperature,
                                         const upper_matrix *matrix);
yoke_status scale_thermal_velocities(md_instance *self, const gauge *temperature, double factor);

// A fix's own.
typedef struct gauges {
  gauge temperature, pressure;
} gauges;

// Defines the compute ID_temp, in this style, of the fix's group.
yoke_status define_temperature_gauge(md_instance *self, const char *style, gauges *own);
// Defines ID_temp and ID_press of all atoms. The pressure has this one term, or with NULL all.
yoke_status define_pressure_gauges(md_instance *self, const char *term, gauges *own);
// Takes `temp` or `press` of fix_modify.
yoke_status modify_gauges(md_instance *self, md_words *words, gauges *own);
yoke_status find_gauges(md_instance *self, gauges *own);

#endif
