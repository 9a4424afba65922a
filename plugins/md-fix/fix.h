// What all styles of this plugin share.
#ifndef MD_FIX_H
#define MD_FIX_H

#include <yoke/md_style.h>

#include "md-fix/shared.h"

extern const yoke_source md_fix_kernels[];

extern const md_style fix_enforce2d, fix_setforce, fix_wall_harmonic, fix_wall_lj126, fix_wall_lj93,
    fix_wall_reflect;

#define FIX_STYLE(style_name, state)                                                               \
  MD_STYLE_HEAD, .kind = MD_FIX, .name = (style_name), .sources = md_fix_kernels,                  \
                 .state_size = sizeof(state)

// For what goes wrong in the course of a run.
#define give_up(self, ...) (md_words_set_error((self)->origin, __VA_ARGS__), YOKE_FAILED)

#endif
