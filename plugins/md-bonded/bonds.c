#include "styles.h"

#define BOND_STYLE(...) BONDED_STYLE(MD_BOND_STYLE, __VA_ARGS__, .file = "md-bonded/bonds.h")

const md_style bond_harmonic = {BOND_STYLE("harmonic", .name = "bond_harmonic",
                                           PARAMETERS({"K", MD_NUMERIC}, {"r0", MD_NUMERIC}),
                                           .rest_parameter = 2)};

const md_style bond_morse = {BOND_STYLE(
    "morse", .name = "bond_morse",
    PARAMETERS({"D", MD_NUMERIC}, {"alpha", MD_NUMERIC}, {"r0", MD_NUMERIC}), .rest_parameter = 3)};

enum { K, R0, EPSILON, SIGMA, FENE_COEFFICIENTS };

static yoke_status check_fene(md_instance *self, md_words *words, double *parameters) {
  (void)self;
  return parameters[R0] > 0 ? YOKE_OK : md_refuse(words, "R0 must be positive");
}

static void derive_fene(const double *parameters, double *c) {
  c[K] = parameters[K];
  c[R0] = parameters[R0] * parameters[R0];
  c[EPSILON] = parameters[EPSILON];
  c[SIGMA] = parameters[SIGMA] * parameters[SIGMA];
}

const md_style bond_fene = {BOND_STYLE("fene", .name = "bond_fene",
                                       PARAMETERS({"K", MD_NUMERIC}, {"R0", MD_NUMERIC},
                                                  {"epsilon", MD_NUMERIC}, {"sigma", MD_NUMERIC}),
                                       .check = check_fene, .coefficient_count = FENE_COEFFICIENTS,
                                       .derive = derive_fene, .complaint = "is overstretched")};
