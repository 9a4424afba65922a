// md-constraint: bonds and angles held rigid.
#include "constraint.h"

static const yoke_offer OFFERS[] = {MD_OFFER(fix_rattle), MD_OFFER(fix_shake), {0}};

YOKE_PLUGIN = {
    YOKE_PLUGIN_HEAD,      .name = "md-constraint",
    .version = MD_VERSION, .summary = "Styles for md: bonds and angles held rigid",
    .offers = OFFERS,
};
