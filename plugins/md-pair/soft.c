// pair_style soft: A (1 + cos(pi r / cutoff))
#include "styles.h"

#include <math.h>

static const md_pair_parameter parameters[] = {{"A", MD_MIXED_GEOMETRIC}, {0}};

static void derive(const md_instance *self, const md_pair_values *pair, double *coefficients) {
  (void)self;
  coefficients[0] = pair->parameters[0];
  coefficients[1] = M_PI / pair->cutoff;
}

static const md_pair_form form = {
    .struct_size = sizeof form,
    .name = "soft",
    .file = "md-pair/soft.h",
    .parameters = parameters,
    .coefficient_count = 2,
    .derive = derive,
    .ignores_shift = true,
};

const md_style pair_soft = {PAIR_STYLE("soft"), .pair = &form};
