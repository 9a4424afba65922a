// pair_style morse: D0 (exp(-2 alpha (r - r0)) - 2 exp(-alpha (r - r0)))
#include "styles.h"

static const md_pair_parameter parameters[] = {
    {"D0", MD_NOT_MIXED}, {"alpha", MD_NOT_MIXED}, {"r0", MD_NOT_MIXED}, {0}};

static const md_pair_form form = {
    .struct_size = sizeof form,
    .name = "morse",
    .file = "md-pair/morse.h",
    .parameters = parameters,
};

const md_style pair_morse = {PAIR_STYLE("morse"), .pair = &form};
