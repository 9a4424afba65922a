// Dihedrals and impropers. Most are one of two kernel functions, with other coefficients.
#include "styles.h"

#include <math.h>

#define TORSION_STYLE(...) BONDED_STYLE(__VA_ARGS__, .file = "md-bonded/torsions.h")

enum { MOST_MULTIPLICITY = 100 };

static yoke_status check_multiplicity(md_words *words, double n) {
  if (n >= 0 && n <= MOST_MULTIPLICITY) return YOKE_OK;
  return md_refuse(words, "n must be from 0 to %d", MOST_MULTIPLICITY);
}

static yoke_status check_charmm(md_instance *self, md_words *words, double *parameters) {
  (void)self;
  if (parameters[3] < 0 || parameters[3] > 1)
    return md_refuse(words, "the weight must be from 0 to 1");
  return check_multiplicity(words, parameters[1]);
}

static void derive_charmm(const double *parameters, double *c) {
  c[0] = parameters[0];
  c[1] = parameters[1];
  c[2] = cos(parameters[2]);
  c[3] = sin(parameters[2]);
  c[4] = parameters[3];
}

const md_style dihedral_charmm = {
    TORSION_STYLE(MD_DIHEDRAL_STYLE, "charmm", .name = "dihedral_charmm",
                  PARAMETERS({"K", MD_NUMERIC}, {"n", MD_WHOLE_NUMBER}, {"d", MD_WHOLE_DEGREES},
                             {"the weight", MD_NUMERIC}),
                  .check = check_charmm, .coefficient_count = 5, .derive = derive_charmm,
                  .pair_weight_parameter = 4)};

static yoke_status check_signed(md_instance *self, md_words *words, double *parameters) {
  (void)self;
  if (fabs(parameters[1]) != 1) return md_refuse(words, "d must be 1 or -1");
  return check_multiplicity(words, parameters[2]);
}

// K [1 + d cos(n phi)]
static void derive_signed(const double *parameters, double *c) {
  c[0] = parameters[0];
  c[1] = parameters[2];
  c[2] = parameters[1];
  c[3] = 0;
}

#define SIGNED_FORM                                                                                \
  .name = "torsion_periodic",                                                                      \
  PARAMETERS({"K", MD_NUMERIC}, {"d", MD_WHOLE_NUMBER}, {"n", MD_WHOLE_NUMBER}),                   \
  .check = check_signed, .coefficient_count = 4, .derive = derive_signed

const md_style dihedral_harmonic = {TORSION_STYLE(MD_DIHEDRAL_STYLE, "harmonic", SIGNED_FORM)};
const md_style improper_cvff = {TORSION_STYLE(MD_IMPROPER_STYLE, "cvff", SIGNED_FORM)};

const md_style dihedral_multi_harmonic = {
    TORSION_STYLE(MD_DIHEDRAL_STYLE, "multi/harmonic", .name = "torsion_quartic",
                  PARAMETERS({"A1", MD_NUMERIC}, {"A2", MD_NUMERIC}, {"A3", MD_NUMERIC},
                             {"A4", MD_NUMERIC}, {"A5", MD_NUMERIC}))};

// The sum of Kn / 2 [1 - (-1)^n cos(n phi)], as powers of cos phi.
static void derive_opls(const double *k, double *c) {
  c[0] = (k[0] + k[2]) / 2 + k[1];
  c[1] = (k[0] - 3 * k[2]) / 2;
  c[2] = 4 * k[3] - k[1];
  c[3] = 2 * k[2];
  c[4] = -4 * k[3];
}

const md_style dihedral_opls = {TORSION_STYLE(
    MD_DIHEDRAL_STYLE, "opls", .name = "torsion_quartic",
    PARAMETERS({"K1", MD_NUMERIC}, {"K2", MD_NUMERIC}, {"K3", MD_NUMERIC}, {"K4", MD_NUMERIC}),
    .coefficient_count = 5, .derive = derive_opls)};

const md_style improper_harmonic = {
    TORSION_STYLE(MD_IMPROPER_STYLE, "harmonic", .name = "improper_harmonic",
                  PARAMETERS({"K", MD_NUMERIC}, {"chi0", MD_DEGREES}))};
