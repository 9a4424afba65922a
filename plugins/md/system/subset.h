// A random subset of an exact size: the one that LAMMPS draws on one process.
#ifndef MD_SYSTEM_SUBSET_H
#define MD_SYSTEM_SUBSET_H

#include "script/command.h"

typedef struct md_subset {
  int64_t seed; // 0: everything is chosen
  bool by_ratio;
  double ratio;
  int64_t size;
  uint64_t *chosen; // a bit for each candidate; the caller frees it
} md_subset;

// "FRACTION SEED" or "SIZE SEED".
yoke_status md_subset_take(md_words *words, bool by_ratio, md_subset *subset);
// Every rank makes the whole draw, in two bits of memory for each candidate.
yoke_status md_subset_draw(md_subset *subset, const md_words *words, int64_t candidates);
bool md_subset_has(const md_subset *subset, int64_t candidate);

#endif
