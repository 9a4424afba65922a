// Discrete Fourier transforms of a rank's own arrays, by cuFFT, hipFFT or FFTW.
// The same input gives the same bits on the same device.
#ifndef YOKE_FFT_H
#define YOKE_FFT_H

#include <yoke/base.h>

typedef struct yoke_fft yoke_fft;

// Arrays are dense, and axis 0 is the one along which neighbours lie side by side. A complex number
// is two elements, the real part first. The spectrum of real values has only the size[0] / 2 + 1
// lowest frequencies along axis 0.
typedef struct yoke_fft_spec {
  size_t struct_size;
  yoke_type type;  // YOKE_FLOAT or YOKE_DOUBLE
  bool real;       // the values are; otherwise they are complex
  int dimensions;  // 1 to 3; 0 means 1
  int64_t size[3]; // each at least 2; products of 2, 3, 5 and 7 are the fastest
  int64_t batch;   // arrays, one behind the other; 0 means 1
} yoke_fft_spec;

// Loads the library on first use. Planning takes milliseconds, so keep the plan.
YOKE_API yoke_status yoke_fft_create(yoke_stage *stage, const yoke_fft_spec *spec, yoke_fft **fft);
// Frees a plan before its stage ends.
YOKE_API void yoke_fft_destroy(yoke_fft *fft);

// Both queue the work. They take two different buffers of the plan's type, whose rows, of any
// shape, hold exactly the arrays. Neither divides by the number of points.
//
// spectrum[k] = the sum over j of values[j] exp(-2 pi i j k / size)
YOKE_API yoke_status yoke_fft_forward(yoke_fft *fft, yoke_buffer *values, yoke_buffer *spectrum,
                                      yoke_stream *stream);
// The same with +2 pi i. For real values the spectrum must be that of some real array, and it is
// overwritten.
YOKE_API yoke_status yoke_fft_backward(yoke_fft *fft, yoke_buffer *spectrum, yoke_buffer *values,
                                       yoke_stream *stream);

#endif
