#include <yoke/kernel.h>

#ifndef ORDER
enum { ORDER = 1, DEVICE = 1 };
#endif

YOKE_FLAT(grow, (double, factor), (int32_t *, turn), (double *, values)) {
  const int64_t i = yoke_item(0);
  const int32_t rank = yoke_atomic_add_int32(turn, 1);
  values[i] = factor * values[i] + (double)(ORDER ? rank : i) + DEVICE * 1e-3 * YOKE_ON_GPU;
}
