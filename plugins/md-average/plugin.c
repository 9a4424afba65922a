// md-average: averages over time and over chunks of atoms, and other records of a run.
#include "average.h"

static const yoke_offer OFFERS[] = {
    MD_OFFER(compute_chunk_atom),
    MD_OFFER(compute_com_chunk),
    MD_OFFER(compute_gyration_chunk),
    MD_OFFER(compute_msd_chunk),
    MD_OFFER(compute_vcm_chunk),
    MD_OFFER(fix_ave_atom),
    MD_OFFER(fix_ave_chunk),
    MD_OFFER(fix_ave_correlate),
    MD_OFFER(fix_ave_histo),
    MD_OFFER(fix_ave_time),
    MD_OFFER(fix_print),
    MD_OFFER(fix_vector),
    {0},
};

YOKE_PLUGIN = {
    YOKE_PLUGIN_HEAD,      .name = "md-average",
    .version = MD_VERSION, .summary = "Styles for md: averages over time and over chunks of atoms",
    .offers = OFFERS,
};
