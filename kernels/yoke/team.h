// Sums, maxima and scans over a team. All members call them, and all get the result.
// The order of the operations depends on the team's size alone, so the bits repeat.
//
//   yoke_team_sum(value), yoke_team_max(value)     Of doubles.
//   yoke_team_scan(count, &total)                  Of int32_t: the sum over the members before.
#ifndef YOKE_TEAM_H
#define YOKE_TEAM_H

#include <yoke/kernel.h>

YOKE_FUNCTION double yoke_team_combine(bool is_sum, double a, double b) {
  return is_sum ? a + b : yoke_max(a, b);
}

YOKE_FUNCTION double yoke_team_reduce(bool is_sum, double value) {
  YOKE_SHARED double of_wave[YOKE_MAX_TEAM / YOKE_LANES];
  for (int distance = YOKE_LANES / 2; distance > 0; distance /= 2)
    value = yoke_team_combine(is_sum, value, yoke_shuffle_double(value, yoke_lane() ^ distance));
  if (yoke_lane() == 0) of_wave[yoke_member() / YOKE_LANES] = value;
  yoke_barrier();
  double result = of_wave[0];
  for (int wave = 1; wave < yoke_team_size() / YOKE_LANES; wave++)
    result = yoke_team_combine(is_sum, result, of_wave[wave]);
  yoke_barrier(); // the next call writes of_wave again
  return result;
}

YOKE_FUNCTION double yoke_team_sum(double value) { return yoke_team_reduce(true, value); }
YOKE_FUNCTION double yoke_team_max(double value) { return yoke_team_reduce(false, value); }

// The sum over the members before this one; `total` gets that over all.
YOKE_FUNCTION int32_t yoke_team_scan(int32_t value, int32_t *total) {
  YOKE_SHARED int32_t of_wave[YOKE_MAX_TEAM / YOKE_LANES];
  const int lane = yoke_lane(), own_wave = yoke_member() / YOKE_LANES;
  int32_t through_lane = value;
  for (int distance = 1; distance < YOKE_LANES; distance *= 2) {
    const int32_t below = yoke_shuffle_int32(through_lane, yoke_max(lane - distance, 0));
    if (lane >= distance) through_lane += below;
  }
  if (lane == YOKE_LANES - 1) of_wave[own_wave] = through_lane;
  yoke_barrier();
  int32_t before = through_lane - value, sum = 0;
  for (int wave = 0; wave < yoke_team_size() / YOKE_LANES; wave++) {
    if (wave == own_wave) before += sum;
    sum += of_wave[wave];
  }
  yoke_barrier();
  *total = sum;
  return before;
}

#endif
