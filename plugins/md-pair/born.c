// pair_style born: A exp((sigma - r)/rho) - C/r^6 + D/r^8, alone or with charges.
#include "styles.h"

#include <math.h>

enum { A, RHO, SIGMA, C, D, COUNT };

static const md_pair_parameter parameters[] = {{"A", MD_NOT_MIXED},     {"rho", MD_NOT_MIXED},
                                               {"sigma", MD_NOT_MIXED}, {"C", MD_NOT_MIXED},
                                               {"D", MD_NOT_MIXED},     {0}};

static void derive(const md_instance *self, const md_pair_values *pair, double *coefficients) {
  (void)self;
  const double rho = pair->parameters[RHO];
  memcpy(coefficients, pair->parameters, COUNT * sizeof *coefficients);
  coefficients[RHO] = rho > 0 ? 1 / rho : NAN;
}

static md_tail tail(const md_instance *self, const md_pair_values *pair) {
  (void)self;
  const double *p = pair->parameters, r = pair->cutoff;
  md_tail sum = buck_tail(r, p[A] * exp((p[SIGMA] - r) / p[RHO]), p[RHO], p[C]);
  const double eighth_power = 2 * M_PI / 5 * p[D] / pow(r, 5);
  sum.energy += eighth_power;
  sum.virial += 8 * eighth_power / 3;
  return sum;
}

#define BORN                                                                                       \
  .name = "born", .file = "md-pair/born.h", .parameters = parameters, .coefficient_count = COUNT,  \
  .derive = derive, .tail = tail

const md_style pair_born = {PAIR_STYLE("born"), PAIR_FORM(BORN)};
const md_style pair_born_coul_long = {PAIR_STYLE("born/coul/long"),
                                      PAIR_FORM(BORN, .coulomb = &coul_long)};
