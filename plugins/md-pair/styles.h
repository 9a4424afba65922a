// Each style is in the file of its name, or of the style that it adds charges to.
#ifndef MD_PAIR_STYLES_H
#define MD_PAIR_STYLES_H

#include <yoke/md_style.h>

extern const yoke_source md_pair_kernels[];

#define PAIR_STYLE(style_name)                                                                     \
  MD_STYLE_HEAD, .kind = MD_PAIR, .name = (style_name), .sources = md_pair_kernels

#define PAIR_FORM(...)                                                                             \
  .pair = &(const md_pair_form) { .struct_size = sizeof(md_pair_form), __VA_ARGS__ }

// Parts that several styles have.
extern const md_coulomb_form coul_cut, coul_long;
void lj_derive(const md_instance *self, const md_pair_values *pair, double *coefficients);
// Of an exponential that is `repulsion` at the cutoff, less c / r^6.
md_tail buck_tail(double cutoff, double repulsion, double rho, double c);

extern const md_style pair_born_coul_long, pair_buck_coul_cut, pair_buck_coul_long, pair_coul_cut,
    pair_coul_long, pair_lj_charmm_coul_charmm, pair_lj_charmm_coul_long, pair_lj_cut_coul_cut,
    pair_lj_cut_coul_long;
extern const md_style pair_born, pair_buck, pair_formula, pair_lj_cut, pair_morse, pair_soft,
    pair_table, pair_zbl, pair_zero;
extern const md_style compute_group_group, compute_pair;

#endif
