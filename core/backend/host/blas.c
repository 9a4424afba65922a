// OpenBLAS takes long to load and starts threads, so only runs that multiply pay for it.
#include "backend/host/host.h"

#include <dlfcn.h>
#include <limits.h>

// The values that the CBLAS standard fixes.
enum { ROW_MAJOR = 101, AS_STORED = 111, TRANSPOSED = 112 };

typedef void float_gemm(int, int, int, int, int, int, float, const void *, int, const void *, int,
                        float, void *, int);
typedef void double_gemm(int, int, int, int, int, int, double, const void *, int, const void *, int,
                         double, void *, int);

yoke_status yoke_host_gemm(yoke_error *error, void **blas, const yoke_gemm *gemm) {
  if (gemm->m > INT_MAX || gemm->n > INT_MAX || gemm->k > INT_MAX)
    return yoke_fail(error, YOKE_FAILED, "OpenBLAS takes at most %d rows or columns", INT_MAX);
  if (!*blas) *blas = dlopen("libopenblas.so.0", RTLD_NOW | RTLD_LOCAL);
  void *multiply =
      *blas ? dlsym(*blas, gemm->type == YOKE_FLOAT ? "cblas_sgemm" : "cblas_dgemm") : NULL;
  if (!multiply)
    return yoke_fail(error, YOKE_FAILED, "matrix products need OpenBLAS; install it: %s",
                     dlerror());
  const int m = (int)gemm->m, n = (int)gemm->n, k = (int)gemm->k, inner = k ? k : 1;
  const int form_a = gemm->transpose_a ? TRANSPOSED : AS_STORED,
            stride_a = gemm->transpose_a ? m : inner;
  const int form_b = gemm->transpose_b ? TRANSPOSED : AS_STORED,
            stride_b = gemm->transpose_b ? inner : n;
  if (gemm->type == YOKE_FLOAT)
    ((float_gemm *)multiply)(ROW_MAJOR, form_a, form_b, m, n, k, (float)gemm->alpha, gemm->a,
                             stride_a, gemm->b, stride_b, (float)gemm->beta, gemm->c, n);
  else
    ((double_gemm *)multiply)(ROW_MAJOR, form_a, form_b, m, n, k, gemm->alpha, gemm->a, stride_a,
                              gemm->b, stride_b, gemm->beta, gemm->c, n);
  return YOKE_OK;
}
