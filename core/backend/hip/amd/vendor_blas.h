// What gpu/blas.c uses of hipBLAS. It is declared here, so that yoke builds where hipBLAS is
// absent.
#ifndef YOKE_BACKEND_HIP_AMD_VENDOR_BLAS_H
#define YOKE_BACKEND_HIP_AMD_VENDOR_BLAS_H

#include <hip/hip_runtime_api.h>

#define BLAS_NAME "hipBLAS"
#define BLAS_LIBRARY "libhipblas.so"
#define BLAS(name) hipblas##name
#define BLAS_CREATE hipblasCreate
#define BLAS_DESTROY hipblasDestroy
#define BLAS_SET_STREAM hipblasSetStream
#define BLAS_FLOAT_GEMM hipblasSgemm
#define BLAS_DOUBLE_GEMM hipblasDgemm
#define BLAS_EXPLAIN hipblasStatusToString
#define BLAS_MAX_SIZE INT32_MAX

typedef void *hipblasHandle_t;
typedef enum hipblasStatus_t { BLAS_SUCCESS } hipblasStatus_t;
typedef enum hipblasOperation_t { BLAS_PLAIN = 111, BLAS_TRANSPOSED } hipblasOperation_t;
typedef enum hipblasAtomicsMode_t { BLAS_NO_ATOMICS } hipblasAtomicsMode_t;

hipblasStatus_t hipblasCreate(hipblasHandle_t *handle);
hipblasStatus_t hipblasDestroy(hipblasHandle_t handle);
hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream);
hipblasStatus_t hipblasSetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t mode);
const char *hipblasStatusToString(hipblasStatus_t status);

#define BLAS_DECLARE_GEMM(name, real)                                                              \
  hipblasStatus_t name(hipblasHandle_t handle, hipblasOperation_t form_a,                          \
                       hipblasOperation_t form_b, int m, int n, int k, const real *alpha,          \
                       const real *a, int stride_a, const real *b, int stride_b, const real *beta, \
                       real c[], int stride_c)
BLAS_DECLARE_GEMM(hipblasSgemm, float);
BLAS_DECLARE_GEMM(hipblasDgemm, double);

#endif
