#ifndef MD_PAIR_DECAY_H
#define MD_PAIR_DECAY_H

#include "md/pair_input.h"

// exp(-x), through the power of two that a GPU has one instruction for.
YOKE_FUNCTION md_real md_pair_decay(md_real x) {
  return yoke_fast_exp2((md_real)-1.4426950408889634 * x);
}

#endif
