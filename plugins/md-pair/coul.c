// pair_style coul/cut and coul/long, whose parts other styles add to their own.
#include "styles.h"

const md_coulomb_form coul_cut = {.struct_size = sizeof coul_cut,
                                  .name = "coul_cut",
                                  .file = "md-pair/coul_cut.h",
                                  .has_pair_cutoffs = true};

const md_coulomb_form coul_long = {.struct_size = sizeof coul_long,
                                   .name = "coul_long",
                                   .file = "md-pair/coul_long.h",
                                   .is_long_range = true};

const md_style pair_coul_cut = {PAIR_STYLE("coul/cut"), PAIR_FORM(.coulomb = &coul_cut)};
const md_style pair_coul_long = {PAIR_STYLE("coul/long"), PAIR_FORM(.coulomb = &coul_long)};
