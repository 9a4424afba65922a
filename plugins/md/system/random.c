#include "system/random.h"

#include <math.h>
#include <stddef.h>

md_park md_park_seeded(int64_t seed, int discarded) {
  md_park park = {.state = (uint32_t)seed};
  while (discarded-- > 0) md_park_uniform(&park);
  return park;
}

// Jenkins' one-at-a-time hash. The bytes count as signed, as they do in LAMMPS on x86.
static uint32_t absorb(uint32_t hash, const void *data, size_t size) {
  const int8_t *bytes = data;
  for (size_t k = 0; k < size; k++) {
    hash = (hash + (uint32_t)(int32_t)bytes[k]) * 1025;
    hash ^= hash >> 6;
  }
  return hash;
}

md_park md_park_at(int64_t seed, const double position[3]) {
  enum { KEPT_BITS = 27, DISCARDED = 5 };
  const int32_t narrow_seed = (int32_t)seed;
  uint32_t hash = absorb(0, &narrow_seed, sizeof narrow_seed);
  hash = absorb(hash, position, 3 * sizeof *position) * 9;
  hash = (hash ^ hash >> 11) * 32769 % (1 << KEPT_BITS);
  return md_park_seeded(hash ? hash : 1, DISCARDED);
}

double md_park_uniform(md_park *park) {
  park->state = (uint32_t)(park->state * UINT64_C(16807) % MD_PARK_MODULUS);
  return park->state * (1.0 / MD_PARK_MODULUS);
}

// Marsaglia's polar method.
static double gaussian(double (*uniform)(void *), void *generator, md_spare *spare) {
  spare->is_left = !spare->is_left;
  if (!spare->is_left) return spare->value;
  for (;;) {
    const double x = 2 * uniform(generator) - 1, y = 2 * uniform(generator) - 1;
    const double square = x * x + y * y;
    if (square >= 1 || square == 0) continue;
    const double stretch = sqrt(-2 * log(square) / square);
    spare->value = x * stretch;
    return y * stretch;
  }
}

static double draw_park(void *park) { return md_park_uniform(park); }
static double draw_ranmar(void *ranmar) { return md_ranmar_uniform(ranmar); }

double md_park_gaussian(md_park *park) { return gaussian(draw_park, park, &park->spare); }
double md_ranmar_gaussian(md_ranmar *ranmar) {
  return gaussian(draw_ranmar, ranmar, &ranmar->spare);
}

enum { RANMAR_BITS = 24, RANMAR_ONE = 1 << RANMAR_BITS, RANMAR_SHORT_LAG = 33 };
enum { CARRY_START = 362436, CARRY_STEP = 7654321, CARRY_MODULUS = 16777213 };

md_ranmar md_ranmar_seeded(int64_t seed) {
  const int high = (int)((seed - 1) / 30082), low = (int)((seed - 1) % 30082);
  // A lagged product and a congruential sequence give the table, one bit at a time.
  int lagged[3] = {high / 177 % 177 + 2, high % 177 + 2, low / 169 % 178 + 1}, linear = low % 169;
  md_ranmar ranmar = {.carry = CARRY_START, .cursor = MD_RANMAR_LAG - 1};
  for (int bit = 0; bit < MD_RANMAR_LAG * RANMAR_BITS; bit++) {
    const int product = lagged[0] * lagged[1] * lagged[2] % 179;
    lagged[bit % 3] = product;
    linear = (53 * linear + 1) % 169;
    uint32_t *entry = &ranmar.history[bit / RANMAR_BITS];
    *entry = *entry << 1 | (linear * product >> 5 & 1);
  }
  md_ranmar_uniform(&ranmar); // LAMMPS discards the first number
  return ranmar;
}

double md_ranmar_uniform(md_ranmar *ranmar) {
  uint32_t *oldest = &ranmar->history[ranmar->cursor];
  *oldest -= ranmar->history[(ranmar->cursor + RANMAR_SHORT_LAG) % MD_RANMAR_LAG];
  ranmar->cursor = (ranmar->cursor + MD_RANMAR_LAG - 1) % MD_RANMAR_LAG;
  ranmar->carry = (ranmar->carry + CARRY_MODULUS - CARRY_STEP) % CARRY_MODULUS;
  return (double)((*oldest - ranmar->carry) % RANMAR_ONE) / RANMAR_ONE;
}
