// Stage 1: sorts each page of hits by tube, so that a run of tubes is a range of entries.
#ifndef TRACK_REFINED_INDEX_H
#define TRACK_REFINED_INDEX_H

#include <yoke/team.h>

#include "track/refined_shared.h"
#include "track/sum_up.h"

// A team for each page, with an int32_t of shared memory for each bin and one more.
YOKE_TEAM(refined_index, (refined_setup, setup), (int32_t, hit_count), (const int32_t *, ticks),
          (const int32_t *, hit_tubes), (uint16_t *, starts), (refined_entry *, entries),
          (int32_t *, owners), (int32_t *, leg_at), (int32_t *, tallies)) {
  int32_t *places = (int32_t *)yoke_shared_memory();
  const int32_t size = setup.bin_count + 1, first = (int32_t)yoke_team(0) * REFINED_HALF_PAGE;
  const int32_t end = yoke_min(first + REFINED_PAGE_HITS, hit_count);
  for (int32_t bin = yoke_member(); bin < size; bin += yoke_team_size()) places[bin] = 0;
  yoke_barrier();
  for (int32_t hit = first + yoke_member(); hit < end; hit += yoke_team_size())
    yoke_atomic_add_int32(&places[hit_tubes[hit] >> setup.bin_shift], 1);
  yoke_barrier();
  sum_up(places, size);
  for (int32_t bin = yoke_member(); bin < size; bin += yoke_team_size())
    starts[yoke_team(0) * size + bin] = (uint16_t)places[bin];
  yoke_barrier();
  for (int32_t hit = first + yoke_member(); hit < end; hit += yoke_team_size()) {
    const refined_entry entry = {ticks[hit], (uint16_t)hit_tubes[hit], (uint16_t)(hit - first)};
    entries[2 * first + yoke_atomic_add_int32(&places[entry.tube >> setup.bin_shift], 1)] = entry;
    if (hit >= first + REFINED_HALF_PAGE) continue;
    owners[hit] = REFINED_FREE;
    leg_at[hit] = -1;
    const int32_t far = hit - REFINED_FARTHEST;
    if (far >= 0 && entry.tick - ticks[far] <= yoke_max(setup.before, setup.after))
      yoke_atomic_max_int32(&tallies[REFINED_TALLY_CROWDED], 1);
  }
}

#endif
