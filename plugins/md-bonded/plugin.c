#include "styles.h"

static const yoke_offer offers[] = {MD_OFFER(bond_fene),
                                    MD_OFFER(bond_harmonic),
                                    MD_OFFER(bond_morse),
                                    MD_OFFER(bond_zero),
                                    MD_OFFER(angle_charmm),
                                    MD_OFFER(angle_cosine),
                                    MD_OFFER(angle_cosine_squared),
                                    MD_OFFER(angle_harmonic),
                                    MD_OFFER(angle_zero),
                                    MD_OFFER(dihedral_charmm),
                                    MD_OFFER(dihedral_harmonic),
                                    MD_OFFER(dihedral_multi_harmonic),
                                    MD_OFFER(dihedral_opls),
                                    MD_OFFER(dihedral_zero),
                                    MD_OFFER(improper_cvff),
                                    MD_OFFER(improper_harmonic),
                                    MD_OFFER(improper_zero),
                                    {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "md-bonded", .version = MD_VERSION,
               .summary = "Bond, angle, dihedral and improper styles for md", .offers = offers};
