// Adds up the columns of a table without rounding.
#include <yoke/kernel.h>

#include "md/exact.h"

// Item k takes the elements k, k + stride... The stride is a whole number of rows.
YOKE_FLAT(add_columns, (int64_t, elements), (int64_t, stride), (int32_t, columns),
          (const double *, table), (md_exact *, sums)) {
  md_exact own = {{0}};
  for (int64_t k = yoke_item(0); k < elements; k += stride) md_exact_add(&own, table[k]);
  int64_t *words = sums[yoke_item(0) % columns].words;
  for (int k = 0; k < MD_EXACT_WORDS; k++)
    if (own.words[k]) yoke_atomic_add_int64(&words[k], own.words[k]);
}

YOKE_TEAM(tell_team_size, (md_exact *, answer)) {
  if (yoke_member() == 0) answer->words[0] = yoke_team_size();
}
