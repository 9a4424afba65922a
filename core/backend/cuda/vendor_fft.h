// cuFFT's names for what gpu/fft.c uses.
#ifndef YOKE_BACKEND_CUDA_VENDOR_FFT_H
#define YOKE_BACKEND_CUDA_VENDOR_FFT_H

#include <cufftXt.h>

#define FFT_NAME "cuFFT"
#define FFT_LIBRARY "libcufft.so." GPU_SYMBOL(CUFFT_VER_MAJOR)
#define FFT(name) cufft##name
#define FFT_CONSTANT(name) CUFFT_##name
#define FFT_BACKWARD CUFFT_INVERSE

#endif
