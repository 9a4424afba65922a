// CHARMM's switch takes an interaction from its full strength at the inner cutoff to zero at the
// outer, along a cubic in r^2.
#ifndef MD_PAIR_CHARMM_H
#define MD_PAIR_CHARMM_H

#include "md-pair/charmm_shared.h"
#include "md-pair/coul_cut.h"
#include "md-pair/lj_cut.h"

// From 0 at the inner cutoff to 1 at the outer.
YOKE_FUNCTION md_real charmm_progress(md_pair_input pair) {
  return yoke_max(pair.r2 - pair.table[CHARMM_INNER2], (md_real)0) * pair.table[CHARMM_RATE];
}

YOKE_FUNCTION md_real charmm_switch(md_pair_input pair) {
  const md_real t = charmm_progress(pair);
  return 1 + t * t * (2 * t - 3);
}

YOKE_FUNCTION md_real lj_charmm_force(md_pair_input pair) {
  const md_real t = charmm_progress(pair), fading = 12 * pair.table[CHARMM_RATE] * (t - t * t);
  return charmm_switch(pair) * lj_cut_force(pair) + fading * lj_cut_energy(pair);
}

YOKE_FUNCTION md_real lj_charmm_energy(md_pair_input pair) {
  return charmm_switch(pair) * lj_cut_energy(pair);
}

// As in LAMMPS this lacks the switch's own slope, and so is not the gradient of the energy.
YOKE_FUNCTION md_real coul_charmm_force(md_pair_input pair) {
  return charmm_switch(pair) * coul_cut_force(pair);
}

YOKE_FUNCTION md_real coul_charmm_energy(md_pair_input pair) {
  return charmm_switch(pair) * coul_cut_energy(pair);
}

#endif
