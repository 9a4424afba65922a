// yoke compiles this file at run time, for the GPU or the CPU in hand.
#include <yoke/kernel.h>

// Each item is a strip under 4 / (1 + x^2), whose area from 0 to 1 is pi.
YOKE_FLAT(measure_strips, (int64_t, first), (double, width), (double *, areas)) {
  const int64_t i = yoke_item(0);
  const double x = ((double)(first + i) + 0.5) * width;
  areas[i] = width * 4 / (1 + x * x);
}
