// Each style is in the file of its name.
#ifndef MD_PAIR_STYLES_H
#define MD_PAIR_STYLES_H

#include <yoke/md_style.h>

extern const yoke_source md_pair_kernels[];

#define PAIR_STYLE(style_name)                                                                     \
  MD_STYLE_HEAD, .kind = MD_PAIR, .name = (style_name), .sources = md_pair_kernels

extern const md_style pair_buck, pair_formula, pair_lj_cut, pair_morse, pair_soft, pair_table,
    pair_zbl, pair_zero;
extern const md_style compute_group_group, compute_pair;

#endif
