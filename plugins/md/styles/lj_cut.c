// pair_style lj/cut: 4 epsilon ((sigma/r)^12 - (sigma/r)^6) inside the cutoff.
#include "styles/pair_style.h"

#include <math.h>

enum { EPSILON, SIGMA };

static void mix(md_mixing rule, const double *a, const double *b, double *mixed) {
  mixed[EPSILON] = md_mix_energy(rule, a[EPSILON], b[EPSILON], a[SIGMA], b[SIGMA]);
  mixed[SIGMA] = md_mix_distance(rule, a[SIGMA], b[SIGMA]);
}

static void derive(const md_pair_parameters *pair, bool shift, double *coefficients) {
  const double epsilon = pair->values[EPSILON], sigma = pair->values[SIGMA];
  const double at_cutoff = pow(sigma / pair->cutoff, 6);
  coefficients[0] = 48 * epsilon * pow(sigma, 12);
  coefficients[1] = 24 * epsilon * pow(sigma, 6);
  coefficients[2] = shift ? 4 * epsilon * at_cutoff * (at_cutoff - 1) : 0;
}

// The integrals from the cutoff outwards, with g(r) = 1.
static md_tail tail(const md_pair_parameters *pair) {
  const double at_cutoff = pow(pair->values[SIGMA] / pair->cutoff, 6);
  const double scale = 8 * M_PI / 9 * pair->values[EPSILON] * pow(pair->cutoff, 3) * at_cutoff;
  return (md_tail){.energy = scale * (at_cutoff - 3), .virial = scale * (4 * at_cutoff - 6)};
}

const md_pair_style md_lj_cut = {
    .kernel = "md/lj_cut.h",
    .parameter_names = {"epsilon", "sigma"},
    .coefficient_count = 3,
    .mix = mix,
    .derive = derive,
    .tail = tail,
};
