// Addresses are looked up when the work runs, which also finds memory that was released too soon.
#include "backend/check/transfer.h"

#include "backend/check/device.h"
#include "backend/check/queue.h"
#include "backend/host/host.h"

typedef struct copy_work {
  check_work work;
  yoke_direction direction;
  void *to;
  const void *from; // NULL for zeros
  size_t bytes;
} copy_work;

typedef struct gemm_work {
  check_work work;
  yoke_gemm gemm;
} gemm_work;

typedef struct transform_work {
  check_work work;
  yoke_transform_call call;
} transform_work;

static yoke_status reach(yoke_device *device, const char *role, yoke_side side, const void *address,
                         size_t bytes, char **back) {
  *back = check_block_reach(device->blocks, side, address, bytes);
  if (*back || !bytes) return YOKE_OK;
  return yoke_fail(device->error, YOKE_FAILED, "%s (%zu bytes) is not within live %s memory", role,
                   bytes, side == YOKE_HOST ? "pinned" : "device");
}

static yoke_status run_copy(yoke_device *device, check_work *work) {
  const copy_work *copy = (copy_work *)work;
  if (!copy->bytes) return YOKE_OK;
  char *to, *from;
  YOKE_TRY(reach(device, "the target of a copy",
                 copy->direction == YOKE_DOWNLOAD ? YOKE_HOST : YOKE_DEVICE, copy->to, copy->bytes,
                 &to));
  if (!copy->from) {
    memset(to, 0, copy->bytes);
    return YOKE_OK;
  }
  YOKE_TRY(reach(device, "the source of a copy",
                 copy->direction == YOKE_UPLOAD ? YOKE_HOST : YOKE_DEVICE, copy->from, copy->bytes,
                 &from));
  if (to < from + copy->bytes && from < to + copy->bytes)
    return yoke_fail(device->error, YOKE_FAILED, "the source and the target of a copy overlap");
  memcpy(to, from, copy->bytes);
  return YOKE_OK;
}

yoke_status check_copy(yoke_device *device, yoke_queue *queue, yoke_direction direction, void *to,
                       const void *from, size_t bytes) {
  copy_work *copy = check_queue_add(device, queue, sizeof *copy, run_copy);
  if (!copy) return YOKE_FAILED;
  *copy = (copy_work){copy->work, direction, to, from, bytes};
  return YOKE_OK;
}

yoke_status check_zero(yoke_device *device, yoke_queue *queue, void *memory, size_t bytes) {
  return check_copy(device, queue, YOKE_WITHIN_DEVICE, memory, NULL, bytes);
}

static double element(yoke_type type, const void *matrix, int64_t at) {
  return type == YOKE_FLOAT ? ((const float *)matrix)[at] : ((const double *)matrix)[at];
}

static void multiply(const yoke_gemm *g, const void *a, const void *b, void *c) {
  for (int64_t at = 0; at < g->m * g->n; at++) {
    const int64_t i = at / g->n, j = at % g->n;
    double sum = 0;
    for (int64_t l = 0; l < g->k; l++)
      sum += element(g->type, a, g->transpose_a ? l * g->m + i : i * g->k + l) *
             element(g->type, b, g->transpose_b ? j * g->k + l : l * g->n + j);
    // As in BLAS, a zero beta ignores the old value even if that is poison.
    const double value = g->alpha * sum + (g->beta == 0 ? 0 : g->beta * element(g->type, c, at));
    if (g->type == YOKE_FLOAT)
      ((float *)c)[at] = (float)value;
    else
      ((double *)c)[at] = value;
  }
}

static yoke_status run_gemm(yoke_device *device, check_work *work) {
  const yoke_gemm *g = &((gemm_work *)work)->gemm;
  const size_t size = yoke_type_size(g->type);
  char *a, *b, *c;
  YOKE_TRY(reach(device, "the first factor", YOKE_DEVICE, g->a, g->m * g->k * size, &a));
  YOKE_TRY(reach(device, "the second factor", YOKE_DEVICE, g->b, g->k * g->n * size, &b));
  YOKE_TRY(reach(device, "the product", YOKE_DEVICE, g->c, g->m * g->n * size, &c));
  multiply(g, a, b, c);
  return YOKE_OK;
}

yoke_status check_gemm(yoke_device *device, yoke_queue *queue, const yoke_gemm *gemm) {
  gemm_work *work = check_queue_add(device, queue, sizeof *work, run_gemm);
  if (!work) return YOKE_FAILED;
  work->gemm = *gemm;
  return YOKE_OK;
}

yoke_status check_plan_create(yoke_device *device, const yoke_transform *transform,
                              yoke_plan **plan, size_t *workspace_bytes) {
  *workspace_bytes = 0;
  return yoke_host_plan(device->error, transform, plan);
}

static yoke_status run_transform(yoke_device *device, check_work *work) {
  const yoke_transform_call *call = &((transform_work *)work)->call;
  char *from, *to;
  YOKE_TRY(
      reach(device, "the source of a transform", YOKE_DEVICE, call->from, call->from_bytes, &from));
  YOKE_TRY(reach(device, "the target of a transform", YOKE_DEVICE, call->to, call->to_bytes, &to));
  yoke_host_transform(call->plan, call->backward, from, to);
  return YOKE_OK;
}

yoke_status check_transform(yoke_device *device, yoke_queue *queue,
                            const yoke_transform_call *call) {
  transform_work *work = check_queue_add(device, queue, sizeof *work, run_transform);
  if (!work) return YOKE_FAILED;
  work->call = *call;
  return YOKE_OK;
}
