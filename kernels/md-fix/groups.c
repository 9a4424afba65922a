// Dynamic groups.
#include <yoke/kernel.h>

YOKE_FLAT(choose_members, (uint32_t, group), (uint32_t, parent), (int32_t, has_zone),
          (const uint32_t *, in_zone), (int32_t, has_tests), (const double *, tests),
          (uint32_t *, groups)) {
  const int64_t i = yoke_item(0);
  const bool joins =
      groups[i] & parent && (!has_zone || in_zone[i]) && (!has_tests || tests[i] != 0);
  groups[i] = joins ? groups[i] | group : groups[i] & ~group;
}
