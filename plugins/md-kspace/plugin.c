// md-kspace: the long-range part of the Coulomb interaction.
#include "solver.h"

static const yoke_offer OFFERS[] = {MD_OFFER(kspace_ewald), MD_OFFER(kspace_pppm), {0}};

YOKE_PLUGIN = {
    YOKE_PLUGIN_HEAD,      .name = "md-kspace",
    .version = MD_VERSION, .summary = "Styles for md: Ewald sums and PPPM",
    .offers = OFFERS,
};
