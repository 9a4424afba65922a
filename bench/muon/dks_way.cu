// The baseline of bench/muon.py: a chi-square evaluated as the DKS library does it. For each
// histogram the parameters are uploaded, one launch writes a term for each bin, and cuBLAS adds
// them.
#include <cublas_v2.h>
#include <cuda_runtime.h>

enum { RATE, NU, N0, ASYMMETRY, PHASE, BACKGROUND, WIDTH };

struct baseline {
  cublasHandle_t blas;
  int histograms, bins;
  double bin_width, *counts, *weights, *values, *terms;
};

static __global__ void write_terms(int bins, double bin_width, const double *counts,
                                   const double *weights, const double *p, double *terms) {
  const int bin = blockIdx.x * blockDim.x + threadIdx.x;
  if (bin >= bins) return;
  const double t = bin * bin_width, damping = exp(-0.5 * p[RATE] * p[RATE] * t * t);
  const double signal = p[ASYMMETRY] * damping * cos(2 * M_PI * p[NU] * t + p[PHASE]);
  const double excess = p[N0] * exp(-t / 2.19703) * (1 + signal) + p[BACKGROUND] - counts[bin];
  terms[bin] = weights[bin] * excess * excess;
}

// NULL on failure. What it takes is held until the process ends.
extern "C" baseline *baseline_open(int histograms, int bins, double bin_width, const double *counts,
                                   const double *weights) {
  const size_t bytes = sizeof(double) * histograms * bins;
  baseline b = {nullptr, histograms, bins, bin_width};
  const bool failed = cublasCreate(&b.blas) || cudaMalloc(&b.counts, bytes) ||
                      cudaMalloc(&b.weights, bytes) || cudaMalloc(&b.terms, bytes / histograms) ||
                      cudaMalloc(&b.values, sizeof(double) * WIDTH) ||
                      cudaMemcpy(b.counts, counts, bytes, cudaMemcpyDefault) ||
                      cudaMemcpy(b.weights, weights, bytes, cudaMemcpyDefault);
  return failed ? nullptr : new baseline(b);
}

// `values` has a row for each histogram. NaN on failure.
extern "C" double baseline_chi_square(const baseline *b, const double *values) {
  double total = 0;
  for (size_t h = 0; h < (size_t)b->histograms; h++) {
    double part = NAN;
    if (cudaMemcpy(b->values, values + h * WIDTH, sizeof(double) * WIDTH, cudaMemcpyDefault))
      return NAN;
    write_terms<<<(b->bins + 127) / 128, 128>>>(b->bins, b->bin_width, b->counts + h * b->bins,
                                                b->weights + h * b->bins, b->values, b->terms);
    if (cublasDasum(b->blas, b->bins, b->terms, 1, &part)) return NAN;
    total += part;
  }
  return total;
}
