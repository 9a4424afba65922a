// Columns of dual numbers in a function's table, and the two recurrences that a team runs on them.
// All members call those with the same arguments. They start and end with a barrier.
#ifndef MUSR_COLUMN_H
#define MUSR_COLUMN_H

#include "musr/dual.h"
#include "musr/table_sizes.h"

#define MUSR_SHARE_OUT(i, first, end)                                                              \
  for (int32_t i = (first) + yoke_member(); (i) < (end); (i) += yoke_team_size())

YOKE_FUNCTION musr_dual musr_load(const double *column, int row) {
  musr_dual x = musr_constant(column[row]);
  for (int part = 1; part < MUSR_COLUMN_PARTS; part++)
    x.slopes[part - 1] = column[part * MUSR_COLUMN_LENGTH + row];
  return x;
}

YOKE_FUNCTION void musr_store(double *column, int row, musr_dual x) {
  column[row] = x.value;
  for (int part = 1; part < MUSR_COLUMN_PARTS; part++)
    column[part * MUSR_COLUMN_LENGTH + row] = x.slopes[part - 1];
}

// Replaces each row by the sum up to it. Each member has a stretch of rows.
YOKE_FUNCTION void musr_accumulate(double *column, int count) {
  const int stretch = count / yoke_team_size() + 1;
  const int first = yoke_min(yoke_member() * stretch, count);
  const int end = yoke_min(first + stretch, count);
  yoke_barrier();
  musr_dual own = musr_constant(0), before = own;
  for (int i = first; i < end; i++) {
    own = musr_plus(own, musr_load(column, i));
    musr_store(column, i, own);
  }
  yoke_barrier();
  for (int i = stretch - 1; i < first; i += stretch)
    before = musr_plus(before, musr_load(column, i));
  yoke_barrier();
  for (int i = first; i < end; i++) musr_store(column, i, musr_plus(before, musr_load(column, i)));
  yoke_barrier();
}

// Adds to row i what it owes to the `count` rows from `first` on.
YOKE_FUNCTION void musr_add_history(double *column, const double *weights, int i, int first,
                                    const musr_dual *rows, int count) {
  musr_dual sum = musr_load(column, i);
  YOKE_UNROLL
  for (int j = 0; j < count; j++) {
    const musr_dual weight = musr_load(weights, i - first - j);
    sum.value += weight.value * rows[j].value;
    YOKE_UNROLL
    for (int k = 0; k < MUSR_COLUMN_PARTS - 1; k++)
      sum.slopes[k] =
          sum.slopes[k] + weight.value * rows[j].slopes[k] + weight.slopes[k] * rows[j].value;
  }
  musr_store(column, i, sum);
}

// Turns the column from b into G, where G[i] = b[i] + the sum of weights[i - j] G[j] for 0 < j < i.
// Every member finishes the next few rows for itself, and then the team hands them on to all later
// rows. So no sum is split between members, and its order is the same for any team.
YOKE_FUNCTION void musr_solve_volterra(double *column, const double *weights, int count) {
  enum { BLOCK = 4 };
  yoke_barrier();
  for (int first = 1; first < count; first += BLOCK) {
    musr_dual rows[BLOCK];
    YOKE_UNROLL
    for (int i = 0; i < BLOCK; i++) {
      rows[i] = musr_load(column, yoke_min(first + i, count - 1));
      for (int j = 0; j < i; j++)
        rows[i] = musr_plus(rows[i], musr_times(musr_load(weights, i - j), rows[j]));
    }
    yoke_barrier();
    YOKE_UNROLL
    for (int i = 0; i < BLOCK; i++)
      if (yoke_member() == 0 && first + i < count) musr_store(column, first + i, rows[i]);
    MUSR_SHARE_OUT (i, first + BLOCK, count)
      musr_add_history(column, weights, i, first, rows, BLOCK);
    yoke_barrier();
  }
}

#endif
