// What all styles of this plugin share.
#ifndef MD_FIX_H
#define MD_FIX_H

#include <yoke/md_style.h>

#include "md-fix/shared.h"

extern const yoke_source md_fix_kernels[];

extern const md_style fix_addforce, fix_aveforce, fix_dt_reset, fix_dynamic_group, fix_enforce2d,
    fix_gravity, fix_halt, fix_heat, fix_indent, fix_momentum, fix_move, fix_nve_noforce,
    fix_recenter, fix_setforce, fix_spring, fix_spring_self, fix_thermal_conductivity,
    fix_viscosity, fix_viscous, fix_wall_harmonic, fix_wall_lj126, fix_wall_lj93, fix_wall_reflect;

#define FIX_STYLE(style_name, state)                                                               \
  MD_STYLE_HEAD, .kind = MD_FIX, .name = (style_name), .sources = md_fix_kernels,                  \
                 .state_size = sizeof(state)

// Kernels' arguments for a group, for masses, and for unwrapped positions.
#define MEMBERS(group, groups) YOKE_VALUE(uint32_t, group), YOKE_IN(groups)
#define MASSES(atoms) YOKE_IN((atoms)->type), YOKE_IN((atoms)->mass)
#define PLACES(atoms) YOKE_IN((atoms)->box), YOKE_IN((atoms)->position), YOKE_IN((atoms)->image)

#endif
