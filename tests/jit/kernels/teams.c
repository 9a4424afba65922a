#include <yoke/team.h>

YOKE_FLAT(describe, (int32_t *, out)) {
  out[0] = YOKE_LANES;
  out[1] = YOKE_MAX_TEAM;
}

YOKE_TEAM(number_teams, (int32_t *, members), (int32_t *, sizes)) {
  const int64_t team =
      (yoke_team(2) * yoke_team_count(1) + yoke_team(1)) * yoke_team_count(0) + yoke_team(0);
  yoke_atomic_add_int32(&members[team], yoke_member() + 1);
  if (yoke_member() == 0) sizes[team] = yoke_team_size();
}

// Reverses each team's stretch through dynamic shared memory, with a static array beside it.
YOKE_TEAM(reverse, (int32_t, length), (const int32_t *, in), (int32_t *, out)) {
  YOKE_SHARED int32_t ones[YOKE_MAX_TEAM];
  int32_t *stretch = (int32_t *)yoke_shared_memory();
  const int64_t first = yoke_team(0) * length;
  ones[yoke_member()] = 1;
  for (int i = yoke_member(); i < length; i += yoke_team_size()) stretch[i] = in[first + i];
  yoke_barrier();
  for (int i = yoke_member(); i < length; i += yoke_team_size())
    out[first + i] = stretch[length - 1 - i] * ones[yoke_team_size() - 1 - yoke_member()];
}

// Counts the members that get a wrong answer from a lane operation.
YOKE_TEAM(use_lanes, (int32_t *, faults)) {
  const int lane = yoke_lane(), from = (lane + 3) % YOKE_LANES, peer = yoke_member() - lane + from;
  const int64_t wide = INT64_C(1) << 40;
  bool is_right = lane == yoke_member() % YOKE_LANES;
  is_right &= yoke_shuffle_int32(-yoke_member(), from) == -peer;
  is_right &= yoke_shuffle_int64(wide + yoke_member(), from) == wide + peer;
  is_right &= yoke_shuffle_float(0.5F * (float)yoke_member(), from) == 0.5F * (float)peer;
  is_right &= yoke_shuffle_double(1e10 + yoke_member(), from) == 1e10 + peer;
  uint64_t every_third = 0;
  for (int i = 0; i < YOKE_LANES; i += 3) every_third |= UINT64_C(1) << i;
  is_right &= yoke_ballot(lane % 3 == 0) == every_third;
  yoke_atomic_add_int32(&faults[is_right], 1);
}

// The last member reports, and the calls follow each other with no barrier between them.
YOKE_TEAM(reduce, (int32_t, length), (const double *, values), (double *, out)) {
  double sum = 0, largest = -INFINITY;
  for (int i = yoke_member(); i < length; i += yoke_team_size()) {
    sum += values[i];
    largest = yoke_max(largest, values[i]);
  }
  sum = yoke_team_sum(sum);
  largest = yoke_team_max(largest);
  const double spread = yoke_team_max(sum) + yoke_team_max(-sum);
  if (yoke_member() != yoke_team_size() - 1) return;
  out[0] = sum;
  out[1] = largest;
  out[2] = spread;
}

YOKE_TEAM(scan, (int32_t, length), (const int32_t *, values), (int32_t *, out)) {
  int32_t carried = 0;
  for (int first = 0; first < length; first += yoke_team_size()) {
    const int i = first + yoke_member();
    int32_t total;
    const int32_t before = yoke_team_scan(i < length ? values[i] : 0, &total);
    if (i < length) out[i] = carried + before;
    carried += total;
  }
}
