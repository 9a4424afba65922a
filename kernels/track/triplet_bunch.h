// A bunch as its team sees it, and the team's tools.
//
// A stage is a function that all members call, with a barrier or a launch between two of them.
// One that runs out of room notes its need and leaves nothing for the later ones to do.
#ifndef TRACK_TRIPLET_BUNCH_H
#define TRACK_TRIPLET_BUNCH_H

#include <yoke/team.h>

#include "track/sum_up.h"
#include "track/triplet_span.h"

YOKE_TABLE triplet_settings triplet_table[1]; // NOLINT(misc-definitions-in-headers)
#define SETTINGS (triplet_table[0])
#define DETECTOR (SETTINGS.detector)

typedef struct bunch {
  const straw_tube *tubes;
  const triplet_point *wires; // their x and y alone; NaN, which is on no road, for stereo tubes
  const straw_sector_row *sector_rows;
  const triplet_panel *panels;
  const straw_skewlet_bins *bins;
  const int32_t *neighbour_offsets, *neighbours;

  track_chunk chunk;
  int32_t *tallies;
  track_found *found;
  int32_t *found_hits;

  int32_t offset; // of its hits in the chunk
  int32_t hits, core_begin, core_end;
  const int32_t *tick, *tube;

  triplet_layout layout;
  triplet_counts *counts;
  int32_t *tube_starts; // the entries of tube t are from tube_starts[t] up to that of t + 1
  uint32_t *entries;
  int32_t *bin_starts; // the same for the skewlets of a bin
} bunch;

// An array of the workspace. NOLINTNEXTLINE(bugprone-macro-parentheses): a type and a member.
#define ARRAY(self, type, name) ((type *)((char *)(self)->counts + (self)->layout.name))

// Two 16-bit numbers in a word: a hit and its tube, or the two seeds of a pair.
YOKE_FUNCTION uint32_t pack(int32_t high, int32_t low) {
  return (uint32_t)high << 16 | ((uint32_t)low & 0xFFFF);
}

YOKE_FUNCTION int32_t high_of(uint32_t word) { return (int32_t)(word >> 16); }
YOKE_FUNCTION int32_t low_of(uint32_t word) { return (int32_t)(word & 0xFFFF); }

YOKE_FUNCTION int lowest_bit(uint64_t bits) { return yoke_popcount(~bits & (bits - 1)); }

// All of a wave call it. In a loop with atomics, a GPU lets lanes that have parted stay apart, and
// then runs the same code once for each group of them.
#define rejoin_wave() ((void)yoke_ballot(true))

// Most lists are no longer, and so are made only once: a longer one is made again in its place.
enum { USUAL_HITS = 48 };

typedef struct hit_list {
  uint32_t *entries;
  int32_t room, count; // those beyond the room are only counted
} hit_list;

// With the condition inside, a GPU needs no branch.
YOKE_FUNCTION void append_if(hit_list *list, bool is_wanted, uint32_t entry) {
  if (is_wanted & (list->count < list->room)) list->entries[list->count] = entry;
  list->count += is_wanted;
}

YOKE_FUNCTION bool has_room(const bunch *self, int room, int32_t need) {
  if (need <= self->layout.rooms[room]) return true;
  yoke_atomic_max_int32(&self->tallies[TRACK_TALLY_FINDER + room], need);
  return false;
}

// Picks items and keeps their order. Each wave counts what it keeps of its stretch, all open the
// sieve, and then each wave goes through its stretch again for the places.
typedef struct sieve {
  int32_t begin, end, next;
} sieve;

YOKE_FUNCTION sieve sieve_over(int32_t items) {
  const int32_t share = (items / yoke_team_size() + 1) * YOKE_LANES;
  const int32_t begin = yoke_member() / YOKE_LANES * share;
  const sieve made = {begin, yoke_min(begin + share, items), 0};
  return made;
}

// Returns how many the team keeps.
YOKE_FUNCTION int32_t sieve_open(sieve *self, int32_t kept_by_member) {
  int32_t total;
  const int32_t before = yoke_team_scan(kept_by_member, &total);
  self->next = yoke_shuffle_int32(before, 0);
  return total;
}

YOKE_FUNCTION int32_t sieve_place(sieve *self, bool is_kept) {
  const uint64_t kept = yoke_ballot(is_kept);
  const int32_t place = self->next + yoke_popcount(kept & ((UINT64_C(1) << yoke_lane()) - 1));
  self->next += yoke_popcount(kept);
  return place;
}

// The first stage. A tube's entries are in any order; nothing depends on it.
YOKE_FUNCTION void index_hits(const bunch *self) {
  int32_t *ends = self->tube_starts + 1;
  for (int32_t t = yoke_member(); t <= DETECTOR.tube_count; t += yoke_team_size())
    self->tube_starts[t] = 0;
  yoke_barrier();
  for (int32_t hit = yoke_member(); hit < self->hits; hit += yoke_team_size())
    yoke_atomic_add_int32(&ends[self->tube[hit]], 1);
  yoke_barrier();
  sum_up(ends, DETECTOR.tube_count);
  for (int32_t hit = yoke_member(); hit < self->hits; hit += yoke_team_size()) {
    const int32_t tube = self->tube[hit];
    ARRAY(self, int64_t, best_ranks)[hit] = 0;
    self->entries[yoke_atomic_add_int32(&ends[tube], 1)] = pack(hit, tube);
  }
}

#endif
