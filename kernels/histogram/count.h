// Bounds and counts of a buffer's samples. Each team takes one stretch of them.
// `counter` is NULL where all rows are in use.
#include <yoke/team.h>

#include "histogram/shared.h"

#if HISTOGRAM_ELEMENT == HISTOGRAM_BYTE
typedef uint8_t element;
#elif HISTOGRAM_ELEMENT == HISTOGRAM_INT32
typedef int32_t element;
#elif HISTOGRAM_ELEMENT == HISTOGRAM_UINT32
typedef uint32_t element;
#elif HISTOGRAM_ELEMENT == HISTOGRAM_INT64
typedef int64_t element;
#elif HISTOGRAM_ELEMENT == HISTOGRAM_UINT64
typedef uint64_t element;
#elif HISTOGRAM_ELEMENT == HISTOGRAM_FLOAT
typedef float element;
#else
typedef double element;
#endif

YOKE_FUNCTION int64_t end_of_stretch(histogram_samples samples, const int64_t *counter,
                                     int64_t team) {
  const int64_t rows = counter && *counter >= 0 ? yoke_min(*counter, samples.rows) : samples.rows;
  return yoke_min((team + 1) * samples.per_team, rows * samples.per_row);
}

YOKE_FUNCTION double sample_at(histogram_samples samples, const element *values, int64_t k) {
  const element *at = values + k * samples.stride + samples.offset;
  if (samples.vector_size == 0) return (double)*at;
  double square = 0;
  for (int64_t axis = 0; axis < samples.vector_size; axis++)
    square = yoke_fma((double)at[axis], (double)at[axis], square);
  return yoke_sqrt(square);
}

// Each team's greatest negated and greatest finite sample, so that one maximum combines both.
YOKE_TEAM(histogram_bound, (histogram_samples, samples), (const element *, values),
          (const int64_t *, counter), (double *, bounds)) {
  const int64_t team = yoke_team(0), end = end_of_stretch(samples, counter, team);
  double negated_low = -INFINITY, high = -INFINITY;
  for (int64_t k = team * samples.per_team + yoke_member(); k < end; k += yoke_team_size()) {
    const double value = sample_at(samples, values, k);
    if (!yoke_is_finite(value)) continue;
    negated_low = yoke_max(negated_low, -value);
    high = yoke_max(high, value);
  }
  negated_low = yoke_team_max(negated_low);
  high = yoke_team_max(high);
  if (yoke_member() != 0) return;
  bounds[2 * team] = negated_low;
  bounds[2 * team + 1] = high;
}

// The product can be off by one at an edge, so the edges that users get have the last word.
YOKE_FUNCTION int32_t tally_of(double value, int32_t bins, double low, double high, double scale,
                               const double *edges) {
  if (value < low) return HISTOGRAM_BELOW;
  if (value > high) return HISTOGRAM_ABOVE;
  if (value != value) return HISTOGRAM_NAN;
  int32_t bin = yoke_min((int32_t)((value - low) * scale), bins - 1);
  if (value < edges[bin])
    bin--;
  else if (bin < bins - 1 && value >= edges[bin + 1])
    bin++;
  return HISTOGRAM_FIRST_BIN + bin;
}

// A team keeps the first `private_count` tallies in shared memory, and adds them up at its end.
YOKE_TEAM(histogram_count, (histogram_samples, samples), (const element *, values),
          (const int64_t *, counter), (int32_t, bins), (const double *, edges),
          (int32_t, private_count), (int64_t *, tallies)) {
  const int64_t team = yoke_team(0), end = end_of_stretch(samples, counter, team);
  const double low = edges[0], high = edges[bins], scale = bins / (high - low);
  int32_t *own = (int32_t *)yoke_shared_memory();
  for (int32_t k = yoke_member(); k < private_count; k += yoke_team_size()) own[k] = 0;
  yoke_barrier();

  for (int64_t k = team * samples.per_team + yoke_member(); k < end; k += yoke_team_size()) {
    const int32_t tally = tally_of(sample_at(samples, values, k), bins, low, high, scale, edges);
    if (tally >= private_count)
      yoke_atomic_add_int64(&tallies[tally], 1);
    else if (yoke_team_size() > 1)
      yoke_atomic_add_int32(&own[tally], 1);
    else
      own[tally]++;
  }
  yoke_barrier();

  for (int32_t k = yoke_member(); k < private_count; k += yoke_team_size())
    if (own[k]) yoke_atomic_add_int64(&tallies[k], own[k]);
  if (team == 0 && yoke_member() == 0 && counter && (*counter < 0 || *counter > samples.rows))
    yoke_atomic_add_int64(&tallies[HISTOGRAM_BAD_COUNTERS], 1);
}
