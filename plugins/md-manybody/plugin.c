// md-manybody: the potentials of metals and semiconductors.
#include "styles.h"

static const yoke_offer OFFERS[] = {MD_OFFER(pair_eam),     MD_OFFER(pair_eam_alloy),
                                    MD_OFFER(pair_eam_fs),  MD_OFFER(pair_sw),
                                    MD_OFFER(pair_tersoff), {0}};

YOKE_PLUGIN = {
    YOKE_PLUGIN_HEAD,
    .name = "md-manybody",
    .version = MD_VERSION,
    .summary = "Styles for md: the embedded-atom method, Tersoff and Stillinger-Weber",
    .offers = OFFERS,
};
