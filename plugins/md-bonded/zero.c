// The styles without forces. Those of bonds and angles may have a value at rest, for constraints.
#include "styles.h"

typedef struct zero {
  bool skips_coefficients; // as those that a data file has for another style
} zero;

static yoke_status create(md_instance *self, md_words *words) {
  zero *style = self->state;
  style->skips_coefficients = md_words_accept(words, "nocoeff");
  return YOKE_OK;
}

static yoke_status check(md_instance *self, md_words *words, double *parameters) {
  const zero *style = self->state;
  if (style->skips_coefficients) words->next = words->count;
  if (!md_words_left(words) || !self->style->bonded->rest_parameter) return YOKE_OK;
  return md_words_real(words, "the value at rest", parameters);
}

#define ZERO_STYLE(style_kind, ...)                                                                \
  .state_size = sizeof(zero), .create = create, BONDED_STYLE(style_kind, "zero", __VA_ARGS__)

const md_style bond_zero = {ZERO_STYLE(MD_BOND_STYLE, PARAMETERS({"r0", MD_NUMERIC}),
                                       .check = check, .takes_own_words = true,
                                       .rest_parameter = 1)};
const md_style angle_zero = {ZERO_STYLE(MD_ANGLE_STYLE, PARAMETERS({"theta0", MD_DEGREES}),
                                        .check = check, .takes_own_words = true,
                                        .rest_parameter = 1)};
const md_style dihedral_zero = {ZERO_STYLE(MD_DIHEDRAL_STYLE, .check = check)};
const md_style improper_zero = {ZERO_STYLE(MD_IMPROPER_STYLE, .check = check)};
