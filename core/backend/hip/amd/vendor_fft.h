// What gpu/fft.c uses of hipFFT. It is declared here, so that yoke builds where hipFFT is absent.
#ifndef YOKE_BACKEND_HIP_AMD_VENDOR_FFT_H
#define YOKE_BACKEND_HIP_AMD_VENDOR_FFT_H

#include <hip/hip_runtime_api.h>

#define FFT_NAME "hipFFT"
#define FFT_LIBRARY "libhipfft.so"
#define FFT(name) hipfft##name
#define FFT_CONSTANT(name) HIPFFT_##name
#define FFT_BACKWARD HIPFFT_BACKWARD

typedef struct hipfftHandle_t *hipfftHandle;
typedef enum hipfftResult { HIPFFT_SUCCESS, HIPFFT_ALLOC_FAILED = 2 } hipfftResult;
typedef enum hipfftType {
  HIPFFT_C2C = 0x29,
  HIPFFT_R2C = 0x2a,
  HIPFFT_C2R = 0x2c,
  HIPFFT_Z2Z = 0x69,
  HIPFFT_D2Z = 0x6a,
  HIPFFT_Z2D = 0x6c
} hipfftType;
enum { HIPFFT_FORWARD = -1, HIPFFT_BACKWARD = 1 };

hipfftResult hipfftCreate(hipfftHandle *plan);
hipfftResult hipfftDestroy(hipfftHandle plan);
hipfftResult hipfftSetAutoAllocation(hipfftHandle plan, int allocates);
hipfftResult hipfftMakePlanMany64(hipfftHandle plan, int dimensions, long long *sizes,
                                  long long *from_embedding, long long from_stride,
                                  long long from_distance, long long *to_embedding,
                                  long long to_stride, long long to_distance, hipfftType type,
                                  long long batch, size_t *workspace_bytes);
hipfftResult hipfftSetWorkArea(hipfftHandle plan, void *workspace);
hipfftResult hipfftSetStream(hipfftHandle plan, hipStream_t stream);
hipfftResult hipfftXtExec(hipfftHandle plan, void *from, void *to, int direction);

#endif
