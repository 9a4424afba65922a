// The Triplet Finder's kernels: the same stages, under each strategy of running bunches.
#include "track/triplet_duplicates.h"
#include "track/triplet_report.h"
#include "track/triplet_seeds.h"

#ifndef STRATEGY // for editors and linters
#define STRATEGY TRIPLET_TEAM
#define IS_INDEX_SHARED 1
#endif

YOKE_FLAT(make_bunches, (int32_t, hits), (int32_t, length), (const int32_t *, tick),
          (triplet_span *, spans)) {
  spans[yoke_item(0)] =
      triplet_span_of(tick, hits, (int32_t)yoke_item(0), length, SETTINGS.lifetime);
}

// What every kernel takes after a first number of its own.
#define PARAMETERS                                                                                 \
  (track_chunk, chunk), (triplet_layout, layout), (const straw_tube *, tubes),                     \
      (const triplet_point *, wires), (const straw_sector_row *, sector_rows),                     \
      (const triplet_panel *, panels), (const straw_skewlet_bins *, bins),                         \
      (const int32_t *, neighbour_offsets), (const int32_t *, neighbours),                         \
      (const int32_t *, tick), (const int32_t *, tube), (const triplet_span *, spans),             \
      (uint8_t *, workspaces), (int32_t *, tallies), (track_found *, found),                       \
      (int32_t *, found_hits)
#define ARGUMENTS YOKE_EACH(YOKE_NAME_OF, PARAMETERS)

YOKE_FUNCTION void place_index(bunch *self, int32_t *words) {
  self->tube_starts = words;
  self->bin_starts = self->tube_starts + DETECTOR.tube_count + 1;
  self->entries = (uint32_t *)self->bin_starts + DETECTOR.skewlet_bin_count + 1;
}

// A bunch that is too long for its workspace is left empty.
YOKE_FUNCTION bunch open_bunch(int64_t number, int64_t slot, YOKE_EACH(YOKE_DECLARE, PARAMETERS)) {
  const triplet_span span = spans[number];
  bunch self;
  self.tubes = tubes;
  self.wires = wires;
  self.sector_rows = sector_rows;
  self.panels = panels;
  self.bins = bins;
  self.neighbour_offsets = neighbour_offsets;
  self.neighbours = neighbours;
  self.chunk = chunk;
  self.tallies = tallies;
  self.found = found;
  self.found_hits = found_hits;
  self.layout = layout;
  self.offset = span.begin;
  self.hits = has_room(&self, TRIPLET_ROOM_HITS, span.end - span.begin) ? span.end - span.begin : 0;
  self.core_begin = span.core_begin - span.begin;
  self.core_end = span.core_end - span.begin;
  self.tick = tick + span.begin;
  self.tube = tube + span.begin;
  self.counts = (triplet_counts *)(workspaces + slot * layout.bytes);
  place_index(&self, ARRAY(&self, int32_t, index));
  return self;
}

#if STRATEGY == TRIPLET_TEAM

#define RUN_STAGE(stage)                                                                           \
  stage(&self);                                                                                    \
  yoke_barrier();

// Each team takes bunch after bunch, and keeps their index in shared memory where it fits.
YOKE_WIDE_TEAM(run_bunches, (int64_t, count), PARAMETERS) {
  YOKE_SHARED int32_t taken[1];
  for (;;) {
    if (yoke_member() == 0) taken[0] = yoke_atomic_add_int32(&tallies[TRIPLET_TALLY_NEXT_BUNCH], 1);
    yoke_barrier();
    if (taken[0] >= count) return;
    bunch self = open_bunch(taken[0], yoke_team(0), ARGUMENTS);
    if (IS_INDEX_SHARED) place_index(&self, (int32_t *)yoke_shared_memory());
    TRIPLET_STAGES(RUN_STAGE)
  }
}

#else

// A kernel for each stage, which one team runs on one bunch.
#define DEFINE_KERNEL(stage)                                                                       \
  YOKE_TEAM(stage, (int64_t, number), PARAMETERS) {                                                \
    const bunch self = open_bunch(number, number % layout.slots, ARGUMENTS);                       \
    stage(&self);                                                                                  \
  }

TRIPLET_STAGES(DEFINE_KERNEL)

#endif

#if STRATEGY == TRIPLET_DEVICE

#define LAUNCH_STAGE(stage) yoke_launch_next(stage, 1, TRIPLET_TEAM_SIZE, number, ARGUMENTS);

// A grid of its own for each bunch, since the stages of one grid run one after another.
YOKE_TEAM(launch_stages, (int64_t, number), PARAMETERS){TRIPLET_STAGES(LAUNCH_STAGE)}

YOKE_FLAT(launch_bunches, (int64_t, first), PARAMETERS) {
  yoke_launch_now(launch_stages, 1, 1, first + yoke_item(0), ARGUMENTS);
}

#endif
