// pair_style lj/cut: 4 epsilon ((sigma/r)^12 - (sigma/r)^6), alone or with charges.
#include "styles.h"

#include <math.h>

enum { EPSILON, SIGMA };

static const md_pair_parameter parameters[] = {
    {"epsilon", MD_MIXED_ENERGY}, {"sigma", MD_MIXED_DISTANCE}, {0}};

void lj_derive(const md_instance *self, const md_pair_values *pair, double *coefficients) {
  (void)self;
  const double epsilon = pair->parameters[EPSILON], sigma = pair->parameters[SIGMA];
  coefficients[0] = 48 * epsilon * pow(sigma, 12);
  coefficients[1] = 24 * epsilon * pow(sigma, 6);
}

// The integrals from the cutoff outwards, with g(r) = 1.
static md_tail tail(const md_instance *self, const md_pair_values *pair) {
  (void)self;
  const double at_cutoff = pow(pair->parameters[SIGMA] / pair->cutoff, 6);
  const double scale = 8 * M_PI / 9 * pair->parameters[EPSILON] * pow(pair->cutoff, 3) * at_cutoff;
  return (md_tail){.energy = scale * (at_cutoff - 3), .virial = scale * (4 * at_cutoff - 6)};
}

#define LJ_CUT                                                                                     \
  .name = "lj_cut", .file = "md-pair/lj_cut.h", .parameters = parameters, .coefficient_count = 2,  \
  .derive = lj_derive, .tail = tail

const md_style pair_lj_cut = {PAIR_STYLE("lj/cut"), PAIR_FORM(LJ_CUT)};
const md_style pair_lj_cut_coul_cut = {PAIR_STYLE("lj/cut/coul/cut"),
                                       PAIR_FORM(LJ_CUT, .coulomb = &coul_cut)};
const md_style pair_lj_cut_coul_long = {PAIR_STYLE("lj/cut/coul/long"),
                                        PAIR_FORM(LJ_CUT, .coulomb = &coul_long)};
