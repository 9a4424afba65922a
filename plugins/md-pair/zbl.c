// pair_style zbl: the screened repulsion of two nuclei, switched off smoothly towards the cutoff.
#include "md-pair/zbl_shared.h"
#include "styles.h"

#include <math.h>

static const double SCREENING_LENGTH = 0.46850, CHARGE_POWER = 0.23; // the length is in Angstrom

typedef struct zbl {
  double inner, outer;
  double coulomb;
} zbl;

static const md_pair_parameter parameters[] = {
    {"Z_i", MD_MIXED_OF_FIRST}, {"Z_j", MD_MIXED_OF_SECOND}, {0}};

static yoke_status create(md_instance *self, md_words *words) {
  zbl *style = self->state;
  YOKE_TRY(md_words_positive(words, "the inner cutoff", &style->inner));
  YOKE_TRY(md_words_positive(words, "the outer cutoff", &style->outer));
  if (style->inner <= style->outer) return YOKE_OK;
  return md_refuse(words, "the inner cutoff must not be beyond the outer");
}

static yoke_status take(md_instance *self, md_words *words, md_pair_values *pair) {
  zbl *style = self->state;
  style->coulomb = md_state_of(self)->units->coulomb; // units are final only once there is a box
  pair->cutoff = style->outer;
  YOKE_TRY(md_words_positive(words, parameters[0].name, &pair->parameters[0]));
  return md_words_positive(words, parameters[1].name, &pair->parameters[1]);
}

// The energy before switching, and its first two derivatives.
static void screened_energy(const double *coefficients, double r, double energy[3]) {
  const double weights[] = {ZBL_WEIGHTS}, rates[] = {ZBL_RATES};
  energy[0] = energy[1] = energy[2] = 0;
  for (int k = 0; k < ZBL_TERMS; k++) {
    const double rate = rates[k] * coefficients[ZBL_SCREENING], fall = rate + 1 / r;
    const double term = coefficients[ZBL_CHARGES] * weights[k] * exp(-rate * r) / r;
    energy[0] += term;
    energy[1] -= term * fall;
    energy[2] += term * (fall * fall + 1 / (r * r));
  }
}

// The switch makes all three vanish at the outer cutoff.
static void derive(const md_instance *self, const md_pair_values *pair, double *coefficients) {
  const zbl *style = self->state;
  const double *z = pair->parameters, width = style->outer - style->inner;
  coefficients[ZBL_CHARGES] = style->coulomb * z[0] * z[1];
  coefficients[ZBL_SCREENING] =
      (pow(z[0], CHARGE_POWER) + pow(z[1], CHARGE_POWER)) / SCREENING_LENGTH;
  coefficients[ZBL_INNER] = style->inner;
  double e[3];
  screened_energy(coefficients, style->outer, e);
  coefficients[ZBL_A] = width > 0 ? (width * e[2] - 3 * e[1]) / pow(width, 2) : 0;
  coefficients[ZBL_B] = width > 0 ? (2 * e[1] - width * e[2]) / pow(width, 3) : 0;
  coefficients[ZBL_C] = width * e[1] / 2 - width * width * e[2] / 12 - e[0];
}

static const md_pair_form form = {
    .struct_size = sizeof form,
    .name = "zbl",
    .file = "md-pair/zbl.h",
    .parameters = parameters,
    .coefficient_count = ZBL_COEFFICIENTS,
    .derive = derive,
    .ignores_shift = true,
    .has_own_cutoffs = true,
    .take = take,
};

const md_style pair_zbl = {PAIR_STYLE("zbl"), .state_size = sizeof(zbl), .create = create,
                           .pair = &form};
