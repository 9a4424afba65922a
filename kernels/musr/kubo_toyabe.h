// The Kubo-Toyabe functions that need tables, in the form that <yoke/translation.h> asks for.
#ifndef MUSR_KUBO_TOYABE_H
#define MUSR_KUBO_TOYABE_H

#include "musr/coarse.h"
#include "musr/collisions.h"
#include "musr/static.h"

// The arguments are the time and then `count` of frequency, width and hopping rate.
YOKE_FUNCTION double musr_unpack(musr_dual result, int count, double *slopes) {
  if (slopes) {
    slopes[0] = result.slopes[MUSR_BY_TIME];
    for (int i = 0; i < count; i++) slopes[1 + i] = result.slopes[i];
  }
  return result.value;
}

YOKE_FUNCTION double musr_static(musr_shape shape, const double *arguments, const double *table,
                                 double *slopes) {
  const musr_fields f = musr_static_fields(shape, arguments);
  const musr_dual t = musr_variable(arguments[0], MUSR_BY_TIME);
  return musr_unpack(t.value < 0 ? musr_constant(1) : musr_static_at(f, table, t), 2, slopes);
}

YOKE_FUNCTION double musr_coarse(musr_shape shape, const double *arguments, const double *table,
                                 double *slopes) {
  const musr_fields f = musr_dynamic_fields(shape, arguments);
  const musr_dual t = musr_variable(arguments[0], MUSR_BY_TIME);
  if (!musr_are_finite(f)) return musr_unpack(musr_constant(NAN), 3, slopes);
  // The Gaussian approximation may be given an unshifted time, which can be negative.
  const bool is_early = t.value < 0 && !(shape == MUSR_GAUSS && musr_is_approximated(f));
  if (is_early || musr_is_undamped(f)) return musr_unpack(musr_constant(1), 3, slopes);
  return musr_unpack(musr_coarse_at(f, table, t), 3, slopes);
}

YOKE_FUNCTION double musr_collisions(musr_shape shape, const double *arguments, const double *table,
                                     double *slopes) {
  const musr_fields f = musr_dynamic_fields(shape, arguments);
  const musr_dual t = musr_variable(arguments[0], MUSR_BY_TIME);
  if (!musr_are_finite(f)) return musr_unpack(musr_constant(NAN), 3, slopes);
  return musr_unpack(t.value < 0 ? musr_constant(1) : musr_collisions_at(f, table, t), 3, slopes);
}

#define MUSR_DEFINE(name, shape, fields, method)                                                   \
  YOKE_FUNCTION double name(const double *arguments, const double *table, double *slopes) {        \
    return musr_##method(shape, arguments, table, slopes);                                         \
  }                                                                                                \
  YOKE_FUNCTION void name##_table(const double *arguments, double *table) {                        \
    musr_tabulate_##method(fields(shape, arguments), table);                                       \
  }

MUSR_DEFINE(statGssKTLF, MUSR_GAUSS, musr_static_fields, static)
MUSR_DEFINE(statExpKTLF, MUSR_LORENTZ, musr_static_fields, static)
MUSR_DEFINE(musr_coarse_gauss, MUSR_GAUSS, musr_dynamic_fields, coarse)
MUSR_DEFINE(dynExpKTLF, MUSR_LORENTZ, musr_dynamic_fields, coarse)
MUSR_DEFINE(dynGssKTLF_textbook, MUSR_GAUSS, musr_dynamic_fields, collisions)
MUSR_DEFINE(dynExpKTLF_textbook, MUSR_LORENTZ, musr_dynamic_fields, collisions)

#endif
