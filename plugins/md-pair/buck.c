// pair_style buck: A exp(-r/rho) - C/r^6, alone or with charges.
#include "styles.h"

#include <math.h>

enum { A, RHO, C };

static const md_pair_parameter parameters[] = {
    {"A", MD_NOT_MIXED}, {"rho", MD_NOT_MIXED}, {"C", MD_NOT_MIXED}, {0}};

static void derive(const md_instance *self, const md_pair_values *pair, double *coefficients) {
  (void)self;
  const double rho = pair->parameters[RHO];
  coefficients[A] = pair->parameters[A];
  coefficients[RHO] = rho > 0 ? 1 / rho : NAN;
  coefficients[C] = pair->parameters[C];
}

// The energy is 2 pi times the integral of r^2 E. The virial follows from it by parts.
md_tail buck_tail(double cutoff, double repulsion, double rho, double c) {
  const double r = cutoff, attraction = c / pow(r, 3);
  const double integral = repulsion * rho * (r * r + 2 * rho * (r + rho)) - attraction / 3;
  return (md_tail){.energy = 2 * M_PI * integral,
                   .virial = 2 * M_PI * (integral + (repulsion * pow(r, 3) - attraction) / 3)};
}

static md_tail tail(const md_instance *self, const md_pair_values *pair) {
  (void)self;
  const double *p = pair->parameters;
  return buck_tail(pair->cutoff, p[A] * exp(-pair->cutoff / p[RHO]), p[RHO], p[C]);
}

#define BUCK                                                                                       \
  .name = "buck", .file = "md-pair/buck.h", .parameters = parameters, .coefficient_count = 3,      \
  .derive = derive, .tail = tail

const md_style pair_buck = {PAIR_STYLE("buck"), PAIR_FORM(BUCK)};
const md_style pair_buck_coul_cut = {PAIR_STYLE("buck/coul/cut"),
                                     PAIR_FORM(BUCK, .coulomb = &coul_cut)};
const md_style pair_buck_coul_long = {PAIR_STYLE("buck/coul/long"),
                                      PAIR_FORM(BUCK, .coulomb = &coul_long)};
