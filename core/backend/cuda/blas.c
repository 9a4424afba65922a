// cuBLAS is half a gigabyte, so only runs that multiply load it.
#include "backend/cuda/cuda.h"

#include <cublas_v2.h>
#include <dlfcn.h>

typedef struct yoke_cuda_blas {
  cublasHandle_t handle;
  __typeof__(cublasCreate_v2) *create;
  __typeof__(cublasDestroy_v2) *destroy;
  __typeof__(cublasSetStream_v2) *set_stream;
  __typeof__(cublasSgemm_v2_64) *float_gemm;
  __typeof__(cublasDgemm_v2_64) *double_gemm;
  __typeof__(cublasGetStatusString) *explain;
} yoke_cuda_blas;

static bool find_functions(void *library, yoke_cuda_blas *blas) {
  return (blas->create = dlsym(library, "cublasCreate_v2")) &&
         (blas->destroy = dlsym(library, "cublasDestroy_v2")) &&
         (blas->set_stream = dlsym(library, "cublasSetStream_v2")) &&
         (blas->float_gemm = dlsym(library, "cublasSgemm_v2_64")) &&
         (blas->double_gemm = dlsym(library, "cublasDgemm_v2_64")) &&
         (blas->explain = dlsym(library, "cublasGetStatusString"));
}

static yoke_status open_blas(yoke_device *device) {
  char name[32];
  yoke_cuda_blas blas;
  snprintf(name, sizeof name, "libcublas.so.%d", CUBLAS_VER_MAJOR);
  void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
  if (!library || !find_functions(library, &blas))
    return yoke_fail(device->error, YOKE_FAILED, "matrix products need cuBLAS; install it: %s",
                     dlerror());
  const cublasStatus_t result = blas.create(&blas.handle);
  if (result != CUBLAS_STATUS_SUCCESS)
    return yoke_fail(device->error, YOKE_FAILED, "cannot start cuBLAS: %s", blas.explain(result));
  device->blas = yoke_allocate(device->error, 1, sizeof blas);
  if (!device->blas) {
    blas.destroy(blas.handle);
    return YOKE_FAILED;
  }
  *device->blas = blas;
  return YOKE_OK;
}

void yoke_cuda_close_blas(yoke_device *device) {
  if (device->blas) device->blas->destroy(device->blas->handle);
  free(device->blas);
}

// cuBLAS is column-major, where the same memory holds the transposes: c' = op(b)' op(a)'.
static cublasStatus_t multiply(const yoke_cuda_blas *blas, const yoke_gemm *gemm) {
  const cublasOperation_t form_a = gemm->transpose_a ? CUBLAS_OP_T : CUBLAS_OP_N;
  const cublasOperation_t form_b = gemm->transpose_b ? CUBLAS_OP_T : CUBLAS_OP_N;
  const int64_t m = gemm->m, n = gemm->n, k = gemm->k, inner = k ? k : 1;
  const int64_t stride_a = gemm->transpose_a ? m : inner, stride_b = gemm->transpose_b ? inner : n;
  if (gemm->type == YOKE_DOUBLE)
    return blas->double_gemm(blas->handle, form_b, form_a, n, m, k, &gemm->alpha, gemm->b, stride_b,
                             gemm->a, stride_a, &gemm->beta, gemm->c, n);
  const float alpha = (float)gemm->alpha, beta = (float)gemm->beta;
  return blas->float_gemm(blas->handle, form_b, form_a, n, m, k, &alpha, gemm->b, stride_b, gemm->a,
                          stride_a, &beta, gemm->c, n);
}

yoke_status yoke_cuda_gemm(yoke_device *device, yoke_queue *queue, const yoke_gemm *gemm) {
  if (!device->blas) YOKE_TRY(open_blas(device));
  const yoke_cuda_blas *blas = device->blas;
  cublasStatus_t result = blas->set_stream(blas->handle, (cudaStream_t)queue);
  if (result == CUBLAS_STATUS_SUCCESS) result = multiply(blas, gemm);
  if (result == CUBLAS_STATUS_SUCCESS) return YOKE_OK;
  return yoke_fail(device->error, YOKE_FAILED, "cuBLAS cannot multiply: %s", blas->explain(result));
}
