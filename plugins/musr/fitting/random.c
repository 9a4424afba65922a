#include "fitting/random.h"

#include <math.h>

// SplitMix64, of Steele, Lea and Flood (2014).
static uint64_t next(musr_random *random) {
  uint64_t z = random->state += UINT64_C(0x9e3779b97f4a7c15);
  z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
  return z ^ (z >> 31);
}

musr_random musr_random_for(uint64_t seed, int run, int64_t bin) {
  musr_random random = {seed};
  random.state = next(&random) ^ (uint64_t)run;
  random.state = next(&random) ^ (uint64_t)bin;
  random.state = next(&random);
  return random;
}

// Strictly between 0 and 1.
static double uniform(musr_random *random) {
  return ((double)(next(random) >> 12) + 0.5) * 0x1p-52;
}

double musr_random_normal(musr_random *random) {
  const double radius = sqrt(-2 * log(uniform(random)));
  return radius * cos(2 * M_PI * uniform(random));
}

// Transformed rejection with squeeze, of Hoermann (1993), for means from 10 on.
static double draw_many(musr_random *random, double mean) {
  const double b = 0.931 + 2.53 * sqrt(mean), a = -0.059 + 0.02483 * b;
  for (;;) {
    const double u = uniform(random) - 0.5, v = uniform(random), margin = 0.5 - fabs(u);
    const double k = floor((2 * a / margin + b) * u + mean + 0.43);
    if (margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return k;
    if (k < 0 || (margin < 0.013 && v > margin)) continue;
    const double height = v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b);
    int sign;
    if (log(height) <= k * log(mean) - mean - lgamma_r(k + 1, &sign)) return k;
  }
}

double musr_random_poisson(musr_random *random, double mean) {
  if (!(mean > 0) || !isfinite(mean)) return 0;
  if (mean >= 10) return draw_many(random, mean);
  const double least = exp(-mean);
  int count = 0;
  for (double product = uniform(random); product > least; count++) product *= uniform(random);
  return count;
}
