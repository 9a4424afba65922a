// The styles of this plugin.
#ifndef MD_MANYBODY_STYLES_H
#define MD_MANYBODY_STYLES_H

#include <yoke/md_style.h>

#include "md-manybody/shared.h"

extern const yoke_source md_manybody_kernels[];

extern const md_style pair_eam, pair_eam_alloy, pair_eam_fs, pair_sw, pair_tersoff;

#endif
