#include <yoke/kernel.h>

#ifndef ORDER
enum { ORDER = 1, DEVICE = 1, CHAOS = 1 };
#endif
#ifdef YOKE_CHECK_H
enum { ON_CHECK = 1 };
#else
enum { ON_CHECK = 0 };
#endif

YOKE_FLAT(grow, (double, factor), (int32_t *, turn), (double *, values)) {
  const int64_t i = yoke_item(0);
  const int32_t rank = yoke_atomic_add_int32(turn, 1);
  values[i] = factor * values[i] + (double)(ORDER ? rank : i) + DEVICE * 1e-3 * ON_CHECK;
  if (CHAOS) { // no mistake, but it amplifies rounding
    double x = 0.1 * yoke_sin(values[i]) + 0.5;
    for (int k = 0; k < 100; k++) x = 1 - 1.9 * x * x;
    values[i] = x;
  }
}
