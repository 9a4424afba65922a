// Sums, minima and maxima of columns. A team takes one column of one chunk of rows; neighbouring
// teams take neighbouring columns, and so share their cache lines.
#include <yoke/team.h>

YOKE_TEAM(sum_chunks, (int64_t, chunk), (int64_t, rows), (int64_t, width), (const double *, values),
          (double *, results)) {
  const int64_t first = yoke_team(0) / width * chunk, column = yoke_team(0) % width;
  const int64_t end = yoke_min(first + chunk, rows);
  double sum = 0;
  YOKE_SUM_LOOP(sum)
  for (int64_t row = first + yoke_member(); row < end; row += yoke_team_size())
    sum += values[row * width + column];
  sum = yoke_team_sum(sum);
  if (yoke_member() == 0) results[yoke_team(0)] = sum;
}

// `sign` is 1 for the maximum and -1 for the minimum. Comparisons would lose a NaN, so it travels
// by itself, in a sum.
YOKE_TEAM(bound_chunks, (int64_t, chunk), (int64_t, rows), (int64_t, width),
          (const double *, values), (double *, results), (double, sign)) {
  const int64_t first = yoke_team(0) / width * chunk, column = yoke_team(0) % width;
  const int64_t end = yoke_min(first + chunk, rows);
  double most = -INFINITY, nan_or_zero = 0;
  for (int64_t row = first + yoke_member(); row < end; row += yoke_team_size()) {
    const double value = sign * values[row * width + column];
    if (value > most) most = value;
    if (value != value) nan_or_zero = value;
  }
  most = yoke_team_max(most);
  nan_or_zero = yoke_team_sum(nan_or_zero);
  if (yoke_member() == 0) results[yoke_team(0)] = nan_or_zero == 0 ? sign * most : nan_or_zero;
}
