// Random numbers that depend only on a seed and on counters, so that neither the order of the items
// nor their division among ranks matters. The generator is Philox4x32-10 (Salmon, Moraes, Dror and
// Shaw, doi:10.1145/2063384.2063405). Its bits are the same on every back end and on the host.
//
//   yoke_random random = yoke_random_start(seed, atom, step);
//   const float kick = yoke_random_normal_float(&random);
#ifndef YOKE_RANDOM_H
#define YOKE_RANDOM_H

#include <yoke/kernel.h>

typedef struct yoke_random_block {
  uint32_t word[4];
} yoke_random_block;

// The generator itself: 128 random bits for each key and counter.
YOKE_FUNCTION yoke_random_block yoke_philox(uint64_t key, yoke_random_block counter) {
  uint32_t low = (uint32_t)key, high = (uint32_t)(key >> 32);
  YOKE_UNROLL
  for (int round = 0; round < 10; round++) {
    const uint64_t a = (uint64_t)0xD2511F53U * counter.word[0];
    const uint64_t b = (uint64_t)0xCD9E8D57U * counter.word[2];
    counter.word[0] = (uint32_t)(b >> 32) ^ counter.word[1] ^ low;
    counter.word[1] = (uint32_t)b;
    counter.word[2] = (uint32_t)(a >> 32) ^ counter.word[3] ^ high;
    counter.word[3] = (uint32_t)a;
    low += 0x9E3779B9U;
    high += 0xBB67AE85U;
  }
  return counter;
}

typedef struct yoke_random {
  uint64_t seed;
  yoke_random_block counter, ready;
  int32_t unused; // words of `ready`
} yoke_random;

// A sequence of its own for each seed, item and event, such as an atom and a step. Items and events
// count modulo 2^48, and a sequence has 2^34 words.
YOKE_FUNCTION yoke_random yoke_random_start(uint64_t seed, uint64_t item, uint64_t event) {
  const uint32_t tops = ((uint32_t)(item >> 32) & 0xFFFFU) | (uint32_t)(event >> 32) << 16;
  const yoke_random random = {
      seed, {{0, (uint32_t)item, (uint32_t)event, tops}}, {{0, 0, 0, 0}}, 0};
  return random;
}

YOKE_FUNCTION uint32_t yoke_random_bits(yoke_random *random) {
  if (random->unused == 0) {
    random->ready = yoke_philox(random->seed, random->counter);
    random->counter.word[0]++;
    random->unused = 4;
  }
  // The words move up, since an array with a varying index would leave a GPU's registers.
  const uint32_t bits = random->ready.word[0];
  YOKE_UNROLL
  for (int k = 0; k < 3; k++) random->ready.word[k] = random->ready.word[k + 1];
  random->unused--;
  return bits;
}

// From 0 up to, but without, `count`. The chances differ by at most 2^-32.
YOKE_FUNCTION uint32_t yoke_random_below(yoke_random *random, uint32_t count) {
  return (uint32_t)((uint64_t)yoke_random_bits(random) * count >> 32);
}

// Uniform between 0 and 1, never at either, and symmetric about a half. One word, or two.
YOKE_FUNCTION float yoke_random_float(yoke_random *random) {
  return (float)(yoke_random_bits(random) >> 8 | 1U) * 0x1p-24F;
}

YOKE_FUNCTION double yoke_random_double(yoke_random *random) {
  const uint64_t high = yoke_random_bits(random), low = yoke_random_bits(random);
  return (double)((high << 32 | low) >> 11 | 1U) * 0x1p-53;
}

// Standard normal, by Box and Muller's method. It reaches 5.7 for floats and 8.5 for doubles.
YOKE_FUNCTION float yoke_random_normal_float(yoke_random *random) {
  const float length = yoke_sqrt(-2 * yoke_log(yoke_random_float(random)));
  return length * yoke_cos(3.14159265F * yoke_random_float(random));
}

YOKE_FUNCTION double yoke_random_normal_double(yoke_random *random) {
  const double length = yoke_sqrt(-2 * yoke_log(yoke_random_double(random)));
  return length * yoke_cos(3.141592653589793 * yoke_random_double(random));
}

// By inversion, which serves means up to 700 at a cost that grows with the mean.
YOKE_FUNCTION int32_t yoke_random_poisson(yoke_random *random, double mean) {
  double chance = yoke_exp(-mean), rest = yoke_random_double(random) - chance;
  int32_t count = 0;
  while (rest > 0 && (count < mean || chance > 0x1p-53)) {
    chance *= mean / ++count;
    rest -= chance;
  }
  return count;
}

#endif
