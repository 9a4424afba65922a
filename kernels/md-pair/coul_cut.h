#ifndef MD_PAIR_COUL_CUT_H
#define MD_PAIR_COUL_CUT_H

#include "md/pair_input.h"

YOKE_FUNCTION md_real coul_cut_force(md_pair_input pair) { return md_bare_force(pair.r2); }
YOKE_FUNCTION md_real coul_cut_energy(md_pair_input pair) { return md_bare_energy(pair.r2); }

#endif
