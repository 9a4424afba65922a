// From raw hits to a slice of the stream: order in time, dead time, and the published columns.
#include <yoke/kernel.h>

#include "straw-sim/sources.h"

// There are as many buckets as hits, of equal length in time.
YOKE_FUNCTION int64_t bucket_of(sim_window window, int64_t count, double time) {
  const double share = (time - window.opening) / (window.end - window.opening);
  return yoke_min((int64_t)(share * (double)count), count - 1);
}

YOKE_FLAT(sim_count_buckets, (sim_window, window), (sim_hit *, hits), (int32_t *, counts)) {
  sim_hit *hit = &hits[yoke_item(0)];
  hit->arrival =
      yoke_atomic_add_int32(&counts[bucket_of(window, yoke_item_count(0), hit->time)], 1);
}

YOKE_FLAT(sim_fill_buckets, (sim_window, window), (const sim_hit *, hits),
          (const int32_t *, starts), (sim_hit *, bucketed)) {
  const sim_hit hit = hits[yoke_item(0)];
  bucketed[starts[bucket_of(window, yoke_item_count(0), hit.time)] + hit.arrival] = hit;
}

// The arrival only parts hits that are alike in all else.
YOKE_FUNCTION bool precedes(const sim_hit *a, const sim_hit *b) {
  if (a->time != b->time) return a->time < b->time;
  if (a->tube != b->tube) return a->tube < b->tube;
  if (a->particle != b->particle) return a->particle < b->particle;
  if (a->particle >= 0 && a->radius != b->radius) return a->radius < b->radius;
  return a->arrival < b->arrival;
}

YOKE_FLAT(sim_order_buckets, (sim_window, window), (const sim_hit *, bucketed),
          (const int32_t *, starts), (const int32_t *, counts), (sim_hit *, ordered)) {
  const sim_hit hit = bucketed[yoke_item(0)];
  const int64_t bucket = bucket_of(window, yoke_item_count(0), hit.time);
  const int32_t start = starts[bucket], count = counts[bucket];
  int32_t place = start;
  for (int32_t other = start; other < start + count; other++)
    place += precedes(&bucketed[other], &hit);
  ordered[place] = hit;
}

// Chains each hit to its tube's next one, if that comes within the dead time; else to -1.
YOKE_FLAT(sim_chain_hits, (double, dead_time), (const sim_hit *, hits), (int32_t *, next),
          (int32_t *, follows)) {
  const int64_t own = yoke_item(0);
  const sim_hit hit = hits[own];
  next[own] = -1;
  for (int64_t k = own + 1; k < yoke_item_count(0) && hits[k].time - hit.time < dead_time; k++)
    if (hits[k].tube == hit.tube) {
      next[own] = (int32_t)k;
      follows[k] = 1;
      return;
    }
}

// A chain's first hit finds its tube alive, unless a hit from before the window is to blame.
// Hits that are lost do not prolong the dead time.
YOKE_FLAT(sim_walk_chains, (sim_window, window), (const sim_hit *, hits), (const int32_t *, next),
          (const int32_t *, follows), (int32_t *, is_kept), (int64_t *, tallies)) {
  const int32_t first = (int32_t)yoke_item(0);
  if (follows[first]) return;
  const bool is_sure =
      window.opening <= window.start || hits[first].time - window.opening >= window.dead_time;
  double fired = -INFINITY;
  for (int32_t k = first; k >= 0; k = next[k]) {
    const double time = hits[k].time;
    const bool fires = time - fired >= window.dead_time;
    if (fires) fired = time;
    is_kept[k] = fires && time >= window.begin;
    if (!is_sure && time >= window.begin) yoke_atomic_add_int64(&tallies[SIM_TALLY_UNDECIDED], 1);
  }
}

YOKE_FLAT(sim_count_kept, (int64_t, count), (const int32_t *, is_kept), (const int32_t *, rows),
          (int64_t *, tallies)) {
  tallies[SIM_TALLY_KEPT] = rows[count - 1] + is_kept[count - 1];
}

YOKE_FLAT(sim_list_hits, (int64_t, first_particle), (const sim_hit *, hits),
          (const int32_t *, is_kept), (const int32_t *, rows), (const straw_tube *, tubes),
          (int32_t *, ids), (double *, times), (int64_t *, particles), (float *, radii)) {
  if (!is_kept[yoke_item(0)]) return;
  const sim_hit hit = hits[yoke_item(0)];
  const int32_t row = rows[yoke_item(0)];
  ids[row] = tubes[hit.tube].id;
  times[row] = hit.time;
  particles[row] = hit.particle < 0 ? -1 : first_particle + hit.particle;
  radii[row] = hit.radius;
}
