// A BLAS library is half a gigabyte or more, so only runs that multiply load it.
#include "backend/gpu/gpu.h"
#include "vendor_blas.h"

#include <dlfcn.h>

typedef struct yoke_gpu_blas {
  BLAS(Handle_t) handle;
  __typeof__(BLAS_CREATE) *create;
  __typeof__(BLAS_DESTROY) *destroy;
  __typeof__(BLAS_SET_STREAM) *set_stream;
  __typeof__(BLAS(SetAtomicsMode)) *set_atomics;
  __typeof__(BLAS_FLOAT_GEMM) *float_gemm;
  __typeof__(BLAS_DOUBLE_GEMM) *double_gemm;
  __typeof__(BLAS_EXPLAIN) *explain;
} yoke_gpu_blas;

static bool find_functions(void *library, yoke_gpu_blas *blas) {
  return (blas->create = dlsym(library, GPU_SYMBOL(BLAS_CREATE))) &&
         (blas->destroy = dlsym(library, GPU_SYMBOL(BLAS_DESTROY))) &&
         (blas->set_stream = dlsym(library, GPU_SYMBOL(BLAS_SET_STREAM))) &&
         (blas->set_atomics = dlsym(library, GPU_SYMBOL(BLAS(SetAtomicsMode)))) &&
         (blas->float_gemm = dlsym(library, GPU_SYMBOL(BLAS_FLOAT_GEMM))) &&
         (blas->double_gemm = dlsym(library, GPU_SYMBOL(BLAS_DOUBLE_GEMM))) &&
         (blas->explain = dlsym(library, GPU_SYMBOL(BLAS_EXPLAIN)));
}

// By default, hipBLAS may sum with atomics, whose order differs from run to run.
static BLAS(Status_t) start(yoke_gpu_blas *blas) {
  BLAS(Status_t) result = blas->create(&blas->handle);
  if (result != BLAS_SUCCESS) return result;
  result = blas->set_atomics(blas->handle, BLAS_NO_ATOMICS);
  if (result != BLAS_SUCCESS) blas->destroy(blas->handle);
  return result;
}

static yoke_status open_blas(yoke_device *device) {
  yoke_gpu_blas blas;
  void *library = dlopen(BLAS_LIBRARY, RTLD_NOW | RTLD_LOCAL);
  if (!library || !find_functions(library, &blas))
    return yoke_fail(device->error, YOKE_FAILED,
                     "matrix products need " BLAS_NAME "; install it: %s", dlerror());
  const BLAS(Status_t) result = start(&blas);
  if (result != BLAS_SUCCESS)
    return yoke_fail(device->error, YOKE_FAILED, "cannot start " BLAS_NAME ": %s",
                     blas.explain(result));
  device->blas = yoke_allocate(device->error, 1, sizeof blas);
  if (!device->blas) {
    blas.destroy(blas.handle);
    return YOKE_FAILED;
  }
  *device->blas = blas;
  return YOKE_OK;
}

void yoke_gpu_close_blas(yoke_device *device) {
  if (device->blas) device->blas->destroy(device->blas->handle);
  free(device->blas);
}

// BLAS is column-major, where the same memory holds the transposes: c' = op(b)' op(a)'.
static BLAS(Status_t) multiply(const yoke_gpu_blas *blas, const yoke_gemm *gemm) {
  const BLAS(Operation_t) form_a = gemm->transpose_a ? BLAS_TRANSPOSED : BLAS_PLAIN;
  const BLAS(Operation_t) form_b = gemm->transpose_b ? BLAS_TRANSPOSED : BLAS_PLAIN;
  const int64_t m = gemm->m, n = gemm->n, k = gemm->k, inner = k ? k : 1;
  const int64_t stride_a = gemm->transpose_a ? m : inner, stride_b = gemm->transpose_b ? inner : n;
  if (gemm->type == YOKE_DOUBLE)
    return blas->double_gemm(blas->handle, form_b, form_a, n, m, k, &gemm->alpha, gemm->b, stride_b,
                             gemm->a, stride_a, &gemm->beta, gemm->c, n);
  const float alpha = (float)gemm->alpha, beta = (float)gemm->beta;
  return blas->float_gemm(blas->handle, form_b, form_a, n, m, k, &alpha, gemm->b, stride_b, gemm->a,
                          stride_a, &beta, gemm->c, n);
}

yoke_status yoke_gpu_gemm(yoke_device *device, yoke_queue *queue, const yoke_gemm *gemm) {
  if (gemm->m > BLAS_MAX_SIZE || gemm->n > BLAS_MAX_SIZE || gemm->k > BLAS_MAX_SIZE)
    return yoke_fail(device->error, YOKE_FAILED,
                     "a side of the matrices is too long for " BLAS_NAME);
  if (!device->blas) YOKE_TRY(open_blas(device));
  const yoke_gpu_blas *blas = device->blas;
  BLAS(Status_t) result = blas->set_stream(blas->handle, (GPU(Stream_t))queue);
  if (result == BLAS_SUCCESS) result = multiply(blas, gemm);
  if (result == BLAS_SUCCESS) return YOKE_OK;
  return yoke_fail(device->error, YOKE_FAILED, BLAS_NAME " cannot multiply: %s",
                   blas->explain(result));
}
