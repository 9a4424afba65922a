// Random numbers keyed on what they are for, so that they do not depend on the order of drawing.
#ifndef MUSR_FITTING_RANDOM_H
#define MUSR_FITTING_RANDOM_H

#include <stdint.h>

typedef struct musr_random {
  uint64_t state;
} musr_random;

musr_random musr_random_for(uint64_t seed, int run, int64_t bin);
double musr_random_normal(musr_random *random);
// Zero where `mean` is not a positive, finite number.
double musr_random_poisson(musr_random *random, double mean);

#endif
