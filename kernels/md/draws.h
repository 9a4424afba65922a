// The functions random() and normal() of formulas, on the host and in kernels.
#ifndef MD_DRAWS_H
#define MD_DRAWS_H

#include <yoke/random.h>

// `use` numbers the calls within a formula.
YOKE_FUNCTION double md_draw(bool normal, double a, double b, double seed, uint64_t salt, int use,
                             int64_t item, int64_t step) {
  const uint64_t key = (salt + (uint64_t)use) * 0x9E3779B97F4A7C15U + (uint64_t)(int64_t)seed;
  yoke_random random = yoke_random_start(key, (uint64_t)item, (uint64_t)step);
  return normal ? a + b * yoke_random_normal_double(&random)
                : a + (b - a) * yoke_random_double(&random);
}

#endif
