// The largest eigenvalue of the matrix min(i, j), by power iteration. A CUDA kernel and cuBLAS work
// on yoke's buffers, in yoke's stream. Every rank does the same.
#include <cstring>
#include <cublas_v2.h>
#include <yoke/yoke.h>

namespace {

constexpr int block_size = 128, iterations = 40; // each gains almost a digit

struct power {
  int size;
  yoke_buffer *matrix, *vector, *product;
  cublasHandle_t blas;
};

__global__ void fill(int n, double *matrix, double *vector) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y;
  if (i >= n) return;
  matrix[(size_t)j * n + i] = min(i, j) + 1;
  if (j == 0) vector[i] = 1;
}

yoke_status check(yoke_stage *stage, cublasStatus_t status) {
  if (status == CUBLAS_STATUS_SUCCESS) return YOKE_OK;
  return yoke_stage_fail(stage, YOKE_FAILED, "cuBLAS: %s", cublasGetStatusString(status));
}

yoke_status make(yoke_stage *stage, const char *name, int64_t rows, yoke_buffer **buffer) {
  return yoke_buffer_create(stage,
                            YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_DOUBLE,
                                      .replicated = true, .rows = rows),
                            buffer);
}

yoke_status create(yoke_stage *stage, void **state) {
  if (std::strcmp(yoke_stage_device(stage), "cuda") != 0)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "power needs --device cuda");
  auto *self = static_cast<power *>(*state = yoke_stage_reserve(stage, 1, sizeof(power)));
  if (!self) return YOKE_FAILED;
  const int64_t n = self->size = (int)yoke_option_integer(stage, "size");
  YOKE_TRY(make(stage, "matrix", n * n, &self->matrix));
  YOKE_TRY(make(stage, "vector", n, &self->vector));
  YOKE_TRY(make(stage, "product", n, &self->product));
  return check(stage, cublasCreate(&self->blas)); // yoke has chosen the card
}

// Declaring the access to each buffer puts yoke's copies before and after this work.
yoke_status iterate(yoke_stage *stage, const power *self, double *eigenvalue) {
  const auto stream = static_cast<cudaStream_t>(yoke_stream_native(stage, nullptr));
  auto *a = static_cast<double *>(yoke_buffer_native(self->matrix, YOKE_WRITE, nullptr));
  auto *x = static_cast<double *>(yoke_buffer_native(self->vector, YOKE_WRITE, nullptr));
  auto *y = static_cast<double *>(yoke_buffer_native(self->product, YOKE_WRITE, nullptr));
  if (!a || !x || !y) return YOKE_FAILED;

  const int n = self->size;
  fill<<<dim3((n - 1) / block_size + 1, n), block_size, 0, stream>>>(n, a, x);
  if (const cudaError_t error = cudaGetLastError())
    return yoke_stage_fail(stage, YOKE_FAILED, "fill: %s", cudaGetErrorString(error));

  const cublasHandle_t blas = self->blas;
  YOKE_TRY(check(stage, cublasSetStream(blas, stream)));
  for (int k = 0; k < iterations; k++) {
    const double one = 1, zero = 0;
    YOKE_TRY(check(stage, cublasDgemv(blas, CUBLAS_OP_N, n, n, &one, a, n, x, 1, &zero, y, 1)));
    YOKE_TRY(check(stage, cublasDnrm2(blas, n, y, 1, eigenvalue)));
    const double scale = 1 / *eigenvalue;
    YOKE_TRY(check(stage, cublasDcopy(blas, n, y, 1, x, 1)));
    YOKE_TRY(check(stage, cublasDscal(blas, n, &scale, x, 1)));
  }
  return YOKE_OK;
}

yoke_status run(yoke_stage *stage, void *state) {
  const auto *self = static_cast<const power *>(state);
  double eigenvalue = 0;
  YOKE_TRY(iterate(stage, self, &eigenvalue));
  YOKE_TRY(yoke_store_buffer(stage, "vector", self->vector));
  return yoke_attribute_numbers(stage, "vector", "eigenvalue", YOKE_DOUBLE, &eigenvalue,
                                YOKE_AS_SCALAR);
}

void destroy(void *state) {
  const auto *self = static_cast<const power *>(state);
  if (self->blas) cublasDestroy(self->blas);
}

const yoke_option options[] = {{.name = "size",
                                .type = YOKE_OPTION_INTEGER,
                                .fallback = "100",
                                .minimum = 1,
                                .maximum = 65535,
                                .help = "The rows of the matrix."},
                               {}};

} // namespace

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,   .name = "power",  .summary = "Finds an eigenvalue with cuBLAS",
               .options = options, .create = create, .run = run,
               .destroy = destroy};
