// Kernels for chains of launches, and for launches from the device.
#include <yoke/kernel.h>

// Each appends a digit to its chain's number, so the result tells their order.
YOKE_TEAM(append_one, (int64_t, chain), (int64_t *, digits)) {
  if (yoke_member() == 0) digits[chain] = 10 * digits[chain] + 1;
}

YOKE_TEAM(append_two, (int64_t, chain), (int64_t *, digits)) {
  if (yoke_member() == 0) digits[chain] = 10 * digits[chain] + 2;
}

YOKE_FLAT(append_chain, (int64_t, chain), (int64_t, streams), (int64_t *, digits)) {
  digits[chain % streams] = 10 * digits[chain % streams] + chain;
}

#ifdef YOKE_LAUNCHES

YOKE_TEAM(append_three_digits, (int64_t, chain), (int64_t *, digits)) {
  yoke_launch_next(append_two, 1, 64, chain, digits);
  yoke_launch_next(append_one, 1, 64, chain, digits);
  yoke_launch_next(append_one, 0, 64, chain, digits);
  yoke_launch_next(append_two, 1, 64, chain, digits);
}

YOKE_FLAT(launch_each, (int64_t *, digits)) {
  yoke_launch_now(append_three_digits, 1, 1, yoke_item(0), digits);
}

#endif
