// The exclusive prefix sum of 32-bit counts.
#include <yoke/team.h>

// A member takes this many neighbours at a time, which spares barriers and still reads whole lines.
enum { SCAN_RUN = 4 };

YOKE_FUNCTION int32_t total_between(const int32_t *counts, int64_t first, int64_t end) {
  int32_t own = 0, total = 0;
  YOKE_SUM_LOOP(own)
  for (int64_t i = first + yoke_member(); i < end; i += yoke_team_size()) own += counts[i];
  yoke_team_scan(own, &total);
  return total;
}

// The grid leaves out the last chunk, whose total nobody needs. So all chunks here are whole.
YOKE_TEAM(total_chunks, (int64_t, chunk), (const int32_t *, counts), (int32_t *, totals)) {
  const int32_t total = total_between(counts, yoke_team(0) * chunk, (yoke_team(0) + 1) * chunk);
  if (yoke_member() == 0) totals[yoke_team(0)] = total;
}

YOKE_TEAM(scan_chunks, (int64_t, chunk), (int64_t, count), (const int32_t *, counts),
          (const int32_t *, totals), (int32_t *, sums)) {
  const int64_t first = yoke_team(0) * chunk, end = yoke_min(first + chunk, count);
  int32_t before_tile = total_between(totals, 0, yoke_team(0));
  for (int64_t tile = first; tile < end; tile += SCAN_RUN * yoke_team_size()) {
    const int64_t own = tile + SCAN_RUN * yoke_member();
    int32_t within_run[SCAN_RUN], run_total = 0, tile_total = 0;
    YOKE_UNROLL
    for (int k = 0; k < SCAN_RUN; k++) {
      within_run[k] = run_total;
      if (own + k < end) run_total += counts[own + k];
    }
    const int32_t before_run = before_tile + yoke_team_scan(run_total, &tile_total);
    YOKE_UNROLL
    for (int k = 0; k < SCAN_RUN; k++)
      if (own + k < end) sums[own + k] = before_run + within_run[k];
    before_tile += tile_total;
  }
}
