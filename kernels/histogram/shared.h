// What the histogram's host side and its kernels agree on.
#ifndef HISTOGRAM_SHARED_H
#define HISTOGRAM_SHARED_H

// The values of the constant HISTOGRAM_ELEMENT, which are those of yoke_type.
#define HISTOGRAM_BYTE 1
#define HISTOGRAM_INT32 2
#define HISTOGRAM_UINT32 3
#define HISTOGRAM_INT64 4
#define HISTOGRAM_UINT64 5
#define HISTOGRAM_FLOAT 6
#define HISTOGRAM_DOUBLE 7

// The tallies start with these, and go on with the bins.
enum {
  HISTOGRAM_BELOW,
  HISTOGRAM_ABOVE,
  HISTOGRAM_NAN,
  HISTOGRAM_BAD_COUNTERS, // launches whose counter lay outside its buffer
  HISTOGRAM_FIRST_BIN
};

// Sample k is element k * stride + offset, or the length of the vector that starts there.
typedef struct histogram_samples {
  int64_t rows, per_row, stride, offset;
  int64_t vector_size; // 0 for single elements
  int64_t per_team;    // fits an int32_t
} histogram_samples;

#endif
