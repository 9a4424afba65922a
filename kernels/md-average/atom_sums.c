// Sums over time for each atom.
#include <yoke/kernel.h>

YOKE_FLAT(add_column, (uint32_t, group), (const uint32_t *, groups), (const double *, values),
          (int32_t, width), (int32_t, column), (double *, sums)) {
  const int64_t i = yoke_item(0);
  if (groups[i] & group) sums[width * i + column] += values[i];
}

YOKE_FLAT(divide, (const double *, sums), (double, samples), (double *, means)) {
  means[yoke_item(0)] = sums[yoke_item(0)] / samples;
}
