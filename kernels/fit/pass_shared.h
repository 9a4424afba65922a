// What the host and the kernels of a pass agree on.
#ifndef FIT_PASS_SHARED_H
#define FIT_PASS_SHARED_H

// Columns of the points. A weight is 1 / sigma^2, or the factor of a deviance; a point of weight 0
// is skipped, whatever else it holds. The variables are those that the set's model uses, in its
// order.
enum { FIT_Y, FIT_WEIGHT, FIT_FIRST_VARIABLE };

// A team's share of one set's points.
typedef struct fit_chunk {
  int64_t first, end;
  int32_t set, model;
} fit_chunk;

typedef struct fit_set_chunks {
  int32_t first, end, model;
} fit_set_chunks;

// A set's sums, for models of `width` parameters: the objective, then for each parameter its
// entry of the gradient and its row of the normal matrix up to the diagonal.
#define FIT_SUM_COUNT(width) (1 + (width) * ((width) + 3) / 2)

#endif
