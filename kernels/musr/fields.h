// The fields that a muon meets: random ones of a Gaussian or Lorentzian distribution, and an
// applied one along its initial spin.
#ifndef MUSR_FIELDS_H
#define MUSR_FIELDS_H

#include "musr/dual.h"

typedef enum musr_shape { MUSR_GAUSS, MUSR_LORENTZ } musr_shape;

typedef struct musr_fields {
  musr_shape shape;
  musr_dual nu, omega; // of the applied field, in MHz and in radians per microsecond
  musr_dual width, hopping;
} musr_fields;

// From the arguments (t, nu, width).
YOKE_FUNCTION musr_fields musr_static_fields(musr_shape shape, const double *arguments) {
  const musr_dual nu = musr_variable(arguments[1], MUSR_BY_FREQUENCY);
  const musr_fields fields = {shape, nu, musr_scale(6.28318530717958647693, nu),
                              musr_variable(arguments[2], MUSR_BY_WIDTH), musr_constant(0)};
  return fields;
}

// From the arguments (t, nu, width, hopping).
YOKE_FUNCTION musr_fields musr_dynamic_fields(musr_shape shape, const double *arguments) {
  musr_fields fields = musr_static_fields(shape, arguments);
  fields.width = musr_abs(fields.width);
  fields.hopping = musr_abs(musr_variable(arguments[3], MUSR_BY_HOPPING));
  return fields;
}

YOKE_FUNCTION bool musr_are_finite(musr_fields f) {
  return yoke_is_finite(f.omega.value + f.width.value + f.hopping.value);
}

// The dephasing in a transverse field: exp(-(sigma t)^2/2) or exp(-a t).
YOKE_FUNCTION musr_dual musr_envelope(musr_fields f, musr_dual t) {
  const musr_dual x = musr_times(f.width, t);
  return musr_decay(f.shape == MUSR_GAUSS ? musr_scale(0.5, musr_square(x)) : x);
}

#endif
