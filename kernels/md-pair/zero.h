#include "md/pair_input.h"

YOKE_FUNCTION md_real zero_force(md_pair_input pair) {
  (void)pair;
  return 0;
}

YOKE_FUNCTION md_real zero_energy(md_pair_input pair) { return zero_force(pair); }
