// What all styles of this plugin share.
#ifndef MD_ENSEMBLE_H
#define MD_ENSEMBLE_H

#include <yoke/md_style.h>

#include "md-ensemble/shared.h"

extern const yoke_source md_ensemble_kernels[];

extern const md_style compute_ke, compute_pe, compute_pressure, compute_temp, compute_temp_com,
    compute_temp_deform, compute_temp_partial, compute_temp_profile, compute_temp_region;
extern const md_style fix_box_relax, fix_deform, fix_langevin, fix_nph, fix_npt, fix_nve,
    fix_nve_limit, fix_nvt, fix_nvt_sllod, fix_press_berendsen, fix_temp_berendsen,
    fix_temp_rescale;

#define ENSEMBLE_STYLE(style_kind, style_name, state)                                              \
  MD_STYLE_HEAD, .kind = (style_kind), .name = (style_name), .sources = md_ensemble_kernels,       \
                 .state_size = sizeof(state)

static inline yoke_status require_group_all(const md_instance *self, const md_words *words) {
  if (self->group == MD_GROUP_ALL) return YOKE_OK;
  return md_refuse(words, "the group of compute %s must be all", self->style->name);
}

static inline double ramped(const md_state *state, double start, double stop) {
  return start + md_ramp(state) * (stop - start);
}

#endif
