// cuBLAS's names for what gpu/blas.c uses.
#ifndef YOKE_BACKEND_CUDA_VENDOR_BLAS_H
#define YOKE_BACKEND_CUDA_VENDOR_BLAS_H

#include <cublas_v2.h>

#define BLAS_NAME "cuBLAS"
#define BLAS_LIBRARY "libcublas.so." GPU_SYMBOL(CUBLAS_VER_MAJOR)
#define BLAS(name) cublas##name
#define BLAS_CREATE cublasCreate_v2
#define BLAS_DESTROY cublasDestroy_v2
#define BLAS_SET_STREAM cublasSetStream_v2
#define BLAS_FLOAT_GEMM cublasSgemm_v2_64
#define BLAS_DOUBLE_GEMM cublasDgemm_v2_64
#define BLAS_EXPLAIN cublasGetStatusString
#define BLAS_MAX_SIZE INT64_MAX
#define BLAS_SUCCESS CUBLAS_STATUS_SUCCESS
#define BLAS_NO_ATOMICS CUBLAS_ATOMICS_NOT_ALLOWED
#define BLAS_PLAIN CUBLAS_OP_N
#define BLAS_TRANSPOSED CUBLAS_OP_T

#endif
