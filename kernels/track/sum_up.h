// The prefix sums with which a team of either finder sorts hits by tube.
#ifndef TRACK_SUM_UP_H
#define TRACK_SUM_UP_H

#include <yoke/team.h>

// Turns counts into the sums of those before them, and returns the total. It ends with a barrier.
YOKE_FUNCTION int32_t sum_up(int32_t *counts, int32_t length) {
  // An odd share keeps neighbours in different banks of shared memory.
  const int32_t share = ((length + yoke_team_size() - 1) / yoke_team_size()) | 1;
  const int32_t begin = yoke_member() * share, end = yoke_min(begin + share, length);
  int32_t own = 0, total;
  for (int32_t k = begin; k < end; k++) own += counts[k];
  int32_t sum = yoke_team_scan(own, &total);
  for (int32_t k = begin; k < end; k++) {
    const int32_t count = counts[k];
    counts[k] = sum;
    sum += count;
  }
  yoke_barrier();
  return total;
}

#endif
