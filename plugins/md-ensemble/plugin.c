// md-ensemble: integrators, thermostats, barostats, and the computes that they steer by.
#include "styles.h"

static const yoke_offer OFFERS[] = {MD_OFFER(fix_nve), {0}};

YOKE_PLUGIN = {
    YOKE_PLUGIN_HEAD,      .name = "md-ensemble",
    .version = MD_VERSION, .summary = "Styles for md: integrators, thermostats and barostats",
    .offers = OFFERS,
};
