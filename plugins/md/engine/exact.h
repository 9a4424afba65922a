// For --reproducible: sums over all ranks that depend on no order.
#ifndef MD_ENGINE_EXACT_H
#define MD_ENGINE_EXACT_H

#include <yoke/yoke.h>

#include "md/exact.h"

// Collective. Adds each of `sums` over the ranks, in place, and gives its value.
yoke_status md_exact_reduce(yoke_comm *comm, md_exact *sums, int count, double *values);

typedef struct md_exact_summer {
  yoke_stage *stage;
  yoke_program *program;
  yoke_buffer *sums;
  int64_t team_size;
} md_exact_summer;

// Closing accepts one that is zero, or has failed to open.
yoke_status md_exact_open(md_exact_summer *summer, yoke_stage *stage);
void md_exact_close(md_exact_summer *summer);
// A size that this device's teams really get when they wish for it.
yoke_status md_exact_team_size(md_exact_summer *summer, int64_t *size);
// Collective. The sum of each column of YOKE_DOUBLE rows.
yoke_status md_exact_sum_rows(md_exact_summer *summer, yoke_buffer *rows, double *values);

#endif
