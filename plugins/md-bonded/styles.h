#ifndef MD_BONDED_STYLES_H
#define MD_BONDED_STYLES_H

#include <yoke/md_style.h>

extern const yoke_source md_bonded_kernels[];

// The members of the style's md_bonded_form follow its name.
#define BONDED_STYLE(style_kind, style_name, ...)                                                  \
  MD_STYLE_HEAD, .kind = (style_kind), .name = (style_name), .sources = md_bonded_kernels,         \
                 .bonded = &(const md_bonded_form) {                                               \
    .struct_size = sizeof(md_bonded_form), __VA_ARGS__                                             \
  }
#define PARAMETERS(...)                                                                            \
  .parameters = (const md_bonded_parameter[]) {                                                    \
    __VA_ARGS__, { 0 }                                                                             \
  }

extern const md_style bond_fene, bond_harmonic, bond_morse;
extern const md_style angle_charmm, angle_cosine, angle_cosine_squared, angle_harmonic;
extern const md_style dihedral_charmm, dihedral_harmonic, dihedral_multi_harmonic, dihedral_opls;
extern const md_style improper_cvff, improper_harmonic;
extern const md_style bond_zero, angle_zero, dihedral_zero, improper_zero;

#endif
