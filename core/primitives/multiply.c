// The matrix product, by the back end's BLAS.
#include "base/spec.h"
#include "memory/work.h"

#include <inttypes.h>

typedef struct shape {
  int64_t rows, columns;
} shape;

static shape shape_of(const yoke_buffer *matrix, bool transposed) {
  const int64_t rows = yoke_buffer_rows(matrix);
  const int64_t columns = (int64_t)(matrix->row_bytes / yoke_type_size(matrix->spec.type));
  return transposed ? (shape){columns, rows} : (shape){rows, columns};
}

static yoke_status describe(const yoke_buffer *c, const yoke_product *product, yoke_gemm *gemm) {
  const yoke_type type = c->spec.type;
  if (!product->a || !product->b) return yoke_buffer_fail(c, "is a product that lacks a factor");
  if ((type != YOKE_FLOAT && type != YOKE_DOUBLE) || product->a->spec.type != type ||
      product->b->spec.type != type)
    return yoke_buffer_fail(c, "and its factors must be all YOKE_FLOAT or all YOKE_DOUBLE");
  const shape left = shape_of(product->a, product->transpose_a);
  const shape right = shape_of(product->b, product->transpose_b);
  const shape own = shape_of(c, false);
  if (left.columns != right.rows || own.rows != left.rows || own.columns != right.columns)
    return yoke_buffer_fail(c,
                            "is %" PRId64 " x %" PRId64 ", which is not the product of %" PRId64
                            " x %" PRId64 " and %" PRId64 " x %" PRId64,
                            own.rows, own.columns, left.rows, left.columns, right.rows,
                            right.columns);
  *gemm = (yoke_gemm){.type = type,
                      .transpose_a = product->transpose_a,
                      .transpose_b = product->transpose_b,
                      .m = own.rows,
                      .n = own.columns,
                      .k = left.columns,
                      .alpha = product->alpha,
                      .beta = product->beta};
  return YOKE_OK;
}

static yoke_status enqueue_gemm(yoke_device *device, const yoke_backend *backend, yoke_queue *queue,
                                const yoke_launch *launch) {
  yoke_gemm gemm = *(const yoke_gemm *)launch->parameters[0].value;
  gemm.a = launch->parameters[1].address;
  gemm.b = launch->parameters[2].address;
  gemm.c = launch->parameters[3].address;
  return backend->gemm(device, queue, &gemm);
}

yoke_status yoke_buffer_multiply(yoke_buffer *c, const yoke_product *product) {
  yoke_memory *memory = c->owner->memory;
  YOKE_TRY(yoke_memory_forbid_recording(memory, "multiply"));
  yoke_product known;
  YOKE_SPEC_COPY(&known, product);
  yoke_gemm gemm;
  YOKE_TRY(describe(c, &known, &gemm));
  const yoke_argument arguments[] = {
      YOKE_VALUE(yoke_gemm, gemm), YOKE_ROWS(known.a, YOKE_READ, 0, yoke_buffer_rows(known.a)),
      YOKE_ROWS(known.b, YOKE_READ, 0, yoke_buffer_rows(known.b)),
      YOKE_ROWS(c, known.beta == 0 ? YOKE_WRITE : YOKE_READ_WRITE, 0, gemm.m)};
  const yoke_work work = {.name = "yoke_buffer_multiply",
                          .enqueue = enqueue_gemm,
                          .empty = gemm.m == 0,
                          .arguments = arguments,
                          .count = YOKE_COUNT(arguments)};
  return yoke_work_submit(&work, yoke_memory_stream(memory, NULL));
}
