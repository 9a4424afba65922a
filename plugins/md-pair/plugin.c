#include "styles.h"

static const yoke_offer offers[] = {MD_OFFER(pair_born),
                                    MD_OFFER(pair_born_coul_long),
                                    MD_OFFER(pair_buck),
                                    MD_OFFER(pair_buck_coul_cut),
                                    MD_OFFER(pair_buck_coul_long),
                                    MD_OFFER(pair_coul_cut),
                                    MD_OFFER(pair_coul_long),
                                    MD_OFFER(pair_formula),
                                    MD_OFFER(pair_lj_charmm_coul_charmm),
                                    MD_OFFER(pair_lj_charmm_coul_long),
                                    MD_OFFER(pair_lj_cut),
                                    MD_OFFER(pair_lj_cut_coul_cut),
                                    MD_OFFER(pair_lj_cut_coul_long),
                                    MD_OFFER(pair_morse),
                                    MD_OFFER(pair_soft),
                                    MD_OFFER(pair_table),
                                    MD_OFFER(pair_zbl),
                                    MD_OFFER(pair_zero),
                                    MD_OFFER(compute_group_group),
                                    MD_OFFER(compute_pair),
                                    {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "md-pair", .version = MD_VERSION,
               .summary = "Pair styles for md, and computes of their energies", .offers = offers};
