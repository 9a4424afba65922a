// Shared by the test kernels and their host code, after <stdint.h> or the dialect.
#ifndef YOKE_TESTS_JIT_TYPES_H
#define YOKE_TESTS_JIT_TYPES_H

typedef struct mixture {
  int32_t count;
  double weights[3];
  float scale;
} mixture;

enum { TABLE_LENGTH = 8, MATHS_RESULTS = 16 };

#endif
