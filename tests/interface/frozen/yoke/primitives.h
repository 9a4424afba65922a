// Parallel building blocks on a rank's own rows, queued in the main stream.
// They take all rows but the halo, whatever a counter says.
// The same input gives the same bits on the same device.
#ifndef YOKE_PRIMITIVES_H
#define YOKE_PRIMITIVES_H

#include <yoke/base.h>

// sums[i] = counts[0] + ... + counts[i - 1], for two YOKE_INT32 buffers. Resizes `sums` to match.
YOKE_API yoke_status yoke_buffer_scan(yoke_buffer *counts, yoke_buffer *sums);

// Combines the rows of a YOKE_DOUBLE buffer, element by element, into the one row of `result`.
// No rows give zero, +infinity or -infinity.
YOKE_API yoke_status yoke_buffer_reduce(yoke_buffer *values, yoke_operation operation,
                                        yoke_buffer *result);

// c = alpha op(a) op(b) + beta c, by the device's BLAS. A buffer of vectors is a matrix; all three
// are YOKE_FLOAT or all YOKE_DOUBLE. `c` is not read if beta is zero.
typedef struct yoke_product {
  size_t struct_size;
  yoke_buffer *a, *b;
  bool transpose_a, transpose_b;
  double alpha, beta;
} yoke_product;

YOKE_API yoke_status yoke_buffer_multiply(yoke_buffer *c, const yoke_product *product);

#endif
