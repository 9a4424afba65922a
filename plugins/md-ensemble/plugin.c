// md-ensemble: integrators, thermostats, barostats, and the computes that they steer by.
#include "ensemble.h"

static const yoke_offer OFFERS[] = {
    MD_OFFER(compute_ke),
    MD_OFFER(compute_pe),
    MD_OFFER(compute_pressure),
    MD_OFFER(compute_temp),
    MD_OFFER(compute_temp_com),
    MD_OFFER(compute_temp_deform),
    MD_OFFER(compute_temp_partial),
    MD_OFFER(compute_temp_profile),
    MD_OFFER(compute_temp_region),
    MD_OFFER(fix_box_relax),
    MD_OFFER(fix_deform),
    MD_OFFER(fix_langevin),
    MD_OFFER(fix_nph),
    MD_OFFER(fix_npt),
    MD_OFFER(fix_nve),
    MD_OFFER(fix_nve_limit),
    MD_OFFER(fix_nvt),
    MD_OFFER(fix_nvt_sllod),
    MD_OFFER(fix_press_berendsen),
    MD_OFFER(fix_temp_berendsen),
    MD_OFFER(fix_temp_rescale),
    {0},
};

YOKE_PLUGIN = {
    YOKE_PLUGIN_HEAD,      .name = "md-ensemble",
    .version = MD_VERSION, .summary = "Styles for md: integrators, thermostats and barostats",
    .offers = OFFERS,
};
