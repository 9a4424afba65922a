#include "system/subset.h"

#include "system/arguments.h"
#include "system/random.h"

#include <inttypes.h>
#include <math.h>

yoke_status md_subset_take(md_words *words, bool by_ratio, md_subset *subset) {
  *subset = (md_subset){.by_ratio = by_ratio};
  YOKE_TRY(by_ratio ? md_take_fraction(words, &subset->ratio)
                    : md_words_integer(words, "the number of atoms", 0, INT64_MAX, &subset->size));
  return md_words_integer(words, "the seed", 1, MD_RANMAR_MAX_SEED, &subset->seed);
}

static bool is_set(const uint64_t *bits, int64_t k) { return bits[k / 64] >> k % 64 & 1; }
static void flip(uint64_t *bits, int64_t k) { bits[k / 64] ^= UINT64_C(1) << k % 64; }

// Settles the open candidates that are not on `side`, and moves each of the others across with
// probability `chance`. Returns how many moved.
static int64_t sweep(uint64_t *chosen, uint64_t *settled, int64_t candidates, bool side,
                     double chance, md_ranmar *random) {
  int64_t moved = 0;
  for (int64_t word = 0; word * 64 < candidates; word++) {
    settled[word] |= side ? ~chosen[word] : chosen[word];
    for (uint64_t open = ~settled[word]; open; open &= open - 1) {
      const int64_t k = word * 64 + __builtin_ctzll(open);
      if (k >= candidates || md_ranmar_uniform(random) >= chance) continue;
      flip(chosen, k);
      moved++;
    }
  }
  return moved;
}

// Each sweep aims at the missing number, and the next corrects it among ever fewer candidates.
static void converge(md_subset *subset, uint64_t *settled, int64_t candidates) {
  md_ranmar random = md_ranmar_seeded(subset->seed);
  int64_t open[2] = {candidates, 0}; // [whether chosen]
  for (int64_t missing = subset->size; missing != 0;) {
    const bool side = missing < 0;
    const double chance = fmin(fmax(fabs((double)missing) / (double)open[side], 0.01), 0.99);
    const int64_t moved = sweep(subset->chosen, settled, candidates, side, chance, &random);
    open[side] -= moved;
    open[!side] = moved;
    missing += side ? moved : -moved;
  }
}

yoke_status md_subset_draw(md_subset *subset, const md_words *words, int64_t candidates) {
  if (!subset->seed) return YOKE_OK;
  if (subset->by_ratio) subset->size = (int64_t)(subset->ratio * (double)candidates);
  if (subset->size > candidates)
    return md_refuse(words, "cannot choose %" PRId64 " out of %" PRId64, subset->size, candidates);
  const size_t length = candidates / 64 + 1;
  subset->chosen = yoke_stage_allocate(words->stage, 2 * length, sizeof *subset->chosen);
  if (!subset->chosen) return YOKE_FAILED;
  converge(subset, subset->chosen + length, candidates);
  return YOKE_OK;
}

bool md_subset_has(const md_subset *subset, int64_t candidate) {
  return !subset->seed || is_set(subset->chosen, candidate);
}
