// md-compute: what the atoms carry, how they move and how they are arranged.
#include "compute.h"

static const yoke_offer OFFERS[] = {
    MD_OFFER(compute_centro_atom),
    MD_OFFER(compute_cna_atom),
    MD_OFFER(compute_com),
    MD_OFFER(compute_coord_atom),
    MD_OFFER(compute_displace_atom),
    MD_OFFER(compute_gyration),
    MD_OFFER(compute_heat_flux),
    MD_OFFER(compute_ke_atom),
    MD_OFFER(compute_msd),
    MD_OFFER(compute_pe_atom),
    MD_OFFER(compute_property_atom),
    MD_OFFER(compute_rdf),
    MD_OFFER(compute_reduce),
    MD_OFFER(compute_reduce_region),
    MD_OFFER(compute_stress_atom),
    MD_OFFER(compute_vacf),
    {0},
};

YOKE_PLUGIN = {
    YOKE_PLUGIN_HEAD,      .name = "md-compute",
    .version = MD_VERSION, .summary = "Styles for md: per-atom values, transport and structure",
    .offers = OFFERS,
};
