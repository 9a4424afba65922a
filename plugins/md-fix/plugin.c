// md-fix: imposed forces, walls and restraints.
#include "fix.h"

static const yoke_offer OFFERS[] = {
    MD_OFFER(fix_addforce),
    MD_OFFER(fix_aveforce),
    MD_OFFER(fix_dt_reset),
    MD_OFFER(fix_dynamic_group),
    MD_OFFER(fix_enforce2d),
    MD_OFFER(fix_gravity),
    MD_OFFER(fix_halt),
    MD_OFFER(fix_heat),
    MD_OFFER(fix_indent),
    MD_OFFER(fix_momentum),
    MD_OFFER(fix_move),
    MD_OFFER(fix_nve_noforce),
    MD_OFFER(fix_recenter),
    MD_OFFER(fix_setforce),
    MD_OFFER(fix_spring),
    MD_OFFER(fix_spring_self),
    MD_OFFER(fix_thermal_conductivity),
    MD_OFFER(fix_viscosity),
    MD_OFFER(fix_viscous),
    MD_OFFER(fix_wall_harmonic),
    MD_OFFER(fix_wall_lj126),
    MD_OFFER(fix_wall_lj93),
    MD_OFFER(fix_wall_reflect),
    {0},
};

YOKE_PLUGIN = {
    YOKE_PLUGIN_HEAD,      .name = "md-fix",
    .version = MD_VERSION, .summary = "Styles for md: imposed forces, walls and restraints",
    .offers = OFFERS,
};
